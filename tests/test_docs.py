"""The docs agree with the code and with each other."""

import ast
import re

import pytest

from docs.examples import PAGES, ROOT, blocks
from docs.generate import FILES
from lda_cli.settings.schema import Settings

READMES = [ROOT / "README.md", ROOT / "README.zh-CN.md"]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", FILES)
def test_generated_files_match_the_code(name):
    assert read(ROOT / name) == FILES[name](), "run `python -m docs.generate`"


@pytest.mark.parametrize("readme", READMES, ids=lambda page: page.name)
def test_the_readme_lists_every_page(readme):
    others = [page.relative_to(ROOT).as_posix() for page in PAGES if page != readme]
    assert [name for name in others if f"({name})" not in read(readme)] == []


def test_the_readmes_give_the_same_figures_and_commands():
    def figures(page, heading):
        section = read(page).partition(f"## {heading}\n")[2].partition("\n## ")[0]
        return sorted(re.findall(r"\d(?:[\d,.]*\d)?", section))

    def installs(page):
        return re.findall(r"(?m)^python3 .*", read(page).replace("sample_zh", "sample_en"))

    assert figures(READMES[0], "Figures and limits") == figures(READMES[1], "性能与局限") != []
    assert installs(READMES[0]) == installs(READMES[1]) != []


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", read(path))
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], target


@each_page
def test_the_settings_that_are_named_exist(page):
    sections = Settings().model_dump()
    named = re.findall(rf"`({'|'.join(sections)})\.(\w+)[`:=]", read(page))
    file_types = ("html", "csv", "json", "py", "md", "onnx", "safetensors")
    assert [f"{section}.{key}" for section, key in named if key not in (*sections[section], *file_types)] == []


@each_page
def test_no_example_escapes_the_tests(page):
    assert {block.language for block in blocks(page)} <= {"sh", "console", "python", "yaml", "crontab", "json", "text"}
    assert not re.search(r"\n\n    lda ", read(page)), "put commands in a fenced block"


def test_troubleshooting_quotes_real_messages():
    trees = (ast.parse(read(path)) for path in (ROOT / "lda_cli").rglob("*.py"))
    constants = (node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    messages = "\n".join(text for text in constants if isinstance(text, str))
    first_cells = re.findall(r"(?m)^\| ([^|]*)", read(ROOT / "docs/troubleshooting.md"))
    parts = [part.strip() for quote in re.findall(r"“(.*?)”", " ".join(first_cells)) for part in quote.split("…")]
    assert len(parts) > 30
    assert [part for part in parts if part not in messages] == []
