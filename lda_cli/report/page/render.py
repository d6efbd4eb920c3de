"""report.html: one file that holds its own styles, scripts and data, and may load nothing else."""

import base64
import hashlib
from contextlib import suppress
from pathlib import Path

import jinja2
import orjson
from markupsafe import Markup
from platformdirs import user_cache_path

from lda_cli.core import labels
from lda_cli.core.findings import Findings
from lda_cli.core.version import __version__
from lda_cli.core.wording import Language, Phrase
from lda_cli.report.page.filters import FILTERS, bounded
from lda_cli.report.page.lineage import Diagram
from lda_cli.report.page.sections import SECTIONS, Section, topic_data
from lda_cli.report.page.view import View

MAX_BYTES = 4_900_000
TEMPLATES = Path(__file__).parent / "templates"
LIBRARY = "vendor/echarts/echarts.min.js"
STYLES = ("styles/base.css", "styles/parts.css")
SCRIPTS = (
    "scripts/base.js",
    "scripts/lexicon.js",
    "scripts/charts.js",
    "scripts/placement.js",
    "scripts/navigation.js",
)


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Compiling the templates takes longer than filling them in. A cache that cannot be used only costs that time."""

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=bounded,
    bytecode_cache=_CompiledTemplates(str(user_cache_path("lda-cli") / f"templates-{jinja2.__version__}")),
)
_ENVIRONMENT.filters.update({function.__name__: function for function in FILTERS})
_ENVIRONMENT.globals.update(lineage_diagram=Diagram, labels=labels)


def write_page(findings: Findings, path: Path) -> None:
    """Write the page with as much detail as fits in MAX_BYTES."""
    view = View(findings)
    while len(page := _render(view)) > MAX_BYTES and len(view.topics) > 1:
        view = view.halved()
    path.write_bytes(page)


def _render(view: View) -> bytes:
    findings = view.findings
    sections = [section for section in SECTIONS if section.applies(findings)]
    data = {section.name: section.data(view) for section in sections if section.data}
    styles, scripts = _companions(sections, "css"), _companions(sections, "js")
    context = {"findings": findings, "view": view, "sections": sections}
    return render_page("page", findings.language, styles, scripts, {"topics": topic_data(view), **data}, **context)


def render_page(
    name: str, language: Language, styles: list[str], scripts: list[str], data: object, /, **context: object
) -> bytes:
    """Fill in templates/NAME.html, with the shared styles and scripts and then these."""
    # A block for each script keeps its names to itself.
    blocks = [f"{{\n{_read(script)}}}" for script in scripts]
    embedded = [_read(LIBRARY), "\n".join(['"use strict";', *map(_read, SCRIPTS), *blocks])]
    page = _ENVIRONMENT.get_template(f"{name}.html").render(
        context,
        page=name,
        language=language,
        version=__version__,
        t=lambda en, zh, **values: Phrase(en, zh)(language, **values),
        style=Markup("\n".join(map(_read, [*STYLES, *styles, "styles/print.css"]))),
        data=_embedded_json(data),
        scripts=[Markup(script) for script in embedded],
        script_hashes=Markup(" ".join(map(_policy_hash, embedded))),
    )
    return page.encode(errors="replace")  # a file's name may not be valid Unicode


def _companions(sections: list[Section], suffix: str) -> list[str]:
    names = (f"sections/{section.name}.{suffix}" for section in sections)
    return [name for name in names if (TEMPLATES / name).exists()]


def _read(name: str) -> str:
    return (TEMPLATES / name).read_text(encoding="utf-8")


def _embedded_json(data: object) -> Markup:
    """With no "<" in it, no text can end the script element that holds it."""
    return Markup(orjson.dumps(data, option=orjson.OPT_SERIALIZE_NUMPY).replace(b"<", b"\\u003c").decode())


def _policy_hash(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
