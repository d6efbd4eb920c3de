"""The examples in the docs are run, page by page, or at the least parsed."""

import json
import re
import shlex
import shutil
from contextlib import chdir

import click
import pytest
import yaml
from jsonschema import Draft7Validator

from docs.examples import FENCE, PAGES, ROOT, SAMPLE_PAGES, Block, blocks
from lda_cli.analyze.review.decisions import Decisions
from lda_cli.cli import lda as group
from lda_cli.pipeline.project import create_project
from lda_cli.settings.load import load_settings
from lda_cli.settings.request import SCHEMA_FILE, Request
from tests.shell import run_script
from tests.support import fill_review, planted_rows, write_csv, write_lines

SCHEMA = json.loads((ROOT / SCHEMA_FILE).read_bytes())
TABLES = ("tickets", "held_out", "labelled", "reviews", "posts", "titles", "survey", "exports/2024-01")


def pages_with(*languages):
    found = [page for page in PAGES if any(block.language in languages for block in blocks(page))]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


def tickets(ids, seed):
    return [
        {
            "id": f"T{number}",
            "text": row["text"],
            "create_time": row["time"],
            "region": row["region"],
            "rating": number % 5 + 1,
            "queue": row["theme"],
            "sentiment": "negative" if row["theme"] == "delivery" else "positive",
            "stance": {"delivery": "against", "billing": "none"}.get(row["theme"], "favor"),
            "subject": "the shop",
        }
        for number, row in zip(ids, planted_rows(len(ids), seed=seed, days=90), strict=True)
    ]


@pytest.fixture(scope="module")
def workplace(lda, tmp_path_factory):
    """The files that the examples name, and a run that was updated and reviewed."""
    import pandas

    folder = tmp_path_factory.mktemp("examples")
    (folder / "exports").mkdir()
    rows = tickets([*range(1, 400), 1042], seed=0)
    for name in TABLES:
        write_csv(folder / f"{name}.csv", rows)
    write_csv(folder / "survey.csv", [row | {"Liked": row["text"], "Disliked": row["queue"]} for row in rows])
    write_csv(folder / "today.csv", tickets(range(2000, 2040), seed=1))
    pandas.DataFrame(rows).to_excel(folder / "tickets.xlsx", index=False)
    write_lines(folder / "complaint.txt", ["The courier lost my parcel."])
    columns = ("--set", "temporal.time_field=create_time", "--set", "data.group_fields=region")
    lda("run", "tickets.csv", "-k", 4, *columns, cwd=folder).ok()
    for name in ("march", "april"):
        shutil.copytree(folder / "output", folder / name)
    lda("update", write_csv(folder / "yesterday.csv", tickets(range(3000, 3040), seed=2)), cwd=folder).ok()
    for topic, name in enumerate(("support", "product", "earlier")):
        fill_review(folder / "output/topics.xlsx", folder / f"{name}.xlsx", {topic: {"Name": name}})
    lda("review", "earlier.xlsx", cwd=folder).ok()
    return folder


@pages_with("sh", "console", "python")
def test_the_examples_run_and_print_what_is_shown(page, workplace, tmp_path):
    here = tmp_path / "project"
    if page in SAMPLE_PAGES:
        create_project(here)
    else:
        shutil.copytree(workplace, here)
    names, so_far = {}, ""
    for block in blocks(page):
        for script, shown in block.steps:
            if "jq " in script and not shutil.which("jq"):
                continue
            for name in ("tickets.csv", "tickets.xlsx", "today.csv"):  # the reader's own, in whatever folder they are
                shutil.copy(workplace / name, here)
            printed, here = run_script(script, here)
            so_far += printed  # another sampler may give an id to another of the topics listed before
            assert resembles(shown, so_far), f"{script}\n{printed}\nSee `python -m docs.generate --samples`"
        if block.language == "python":
            with chdir(here):
                exec(block.runnable, names)


def resembles(shown, printed):
    """Ids, figures, order and a few words may change with the sampler. A line `...` marks a mere illustration."""
    words = set(re.findall(r"[^\W\d]{2,}", shown))
    return "\n...\n" in shown or sum(word in printed for word in words) >= 0.75 * len(words)


def test_a_wrong_example_is_noticed(tmp_path):
    with pytest.raises(AssertionError, match="There are no topics"):
        run_script("lda topics | head -1\ntrue", tmp_path)
    with pytest.raises(AssertionError, match="uname: command not found"):
        run_script("uname", tmp_path)
    assert not resembles("0  parcel / courier  164  Good\n", "0  battery / charger  164  Good\n")
    assert Block("sh", "lda topics\ndask worker  # Needs a cluster\nlda run\n").steps == [("lda topics\n", "")]
    for wrong in ("lda run --frish", "lda rn", "lda classify guess", "lda run --set model.topics=3"):
        with pytest.raises((click.UsageError, AssertionError)):
            check_flags(shlex.split(wrong)[1:])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_lda_command_has_real_flags_and_keys(page):
    """Also those in running text, in --help, and in blocks that cannot be run."""
    text = page.read_text(encoding="utf-8")
    lines = [span.replace("\n", " ") for span in re.findall(r"`([^`]+)`", FENCE.sub("", text))]
    for block in blocks(page):
        if block.language in ("sh", "crontab"):
            lines += block.text.replace("\\\n", "").splitlines()
        elif block.language in ("console", "text"):
            lines += re.findall(r"(?m)^(?:\$ |    (?=lda ))(.*?)(?:   .*)?$", block.text)
    for line in lines:
        for arguments in re.findall(r"(?:^|[|&] |bin/)lda ((?:'[^']*'|\"[^\"]*\"|[^|&<>#'\"\\])+)", line):
            check_flags(shlex.split(arguments))


def check_flags(arguments, command=group):
    context = click.Context(command, **command.context_settings | {"help_option_names": ["-h", "--help"]})
    try:
        values, rest, _ = command.make_parser(context).parse_args(list(arguments))
    except click.BadOptionUsage:  # a sentence may name a flag without its value
        return
    for assignment in values.get("assignments", []):
        section, _, key = assignment.partition("=")[0].partition(".")
        assert section == "section" or key in SCHEMA["definitions"][section]["properties"], assignment
    if rest and isinstance(command, click.Group) and not rest[0].isupper():
        check_flags(rest[1:], command.resolve_command(context, rest)[1])


@pages_with("yaml")
def test_the_yaml_examples_are_valid(page, tmp_path):
    for block in (block for block in blocks(page) if block.language == "yaml"):
        file = write_lines(tmp_path / "example.yaml", [block.text])
        if block.text.startswith("topics:"):
            assert Decisions.load(file) != Decisions.load(tmp_path / "none.yaml")
        else:
            Draft7Validator(SCHEMA).validate(yaml.safe_load(block.text))
            load_settings(Request.read(file))
