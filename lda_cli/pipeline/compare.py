"""Comparing the models of two folders."""

from pathlib import Path

from lda_cli.analyze import compare
from lda_cli.core.comparison import Comparison, Measure
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.core.masking import mask
from lda_cli.core.wording import report_language
from lda_cli.pipeline.inference import open_model
from lda_cli.settings.report import ReportSettings
from lda_cli.store.files import read_json
from lda_cli.store.meta import META
from lda_cli.store.output import OutputFolder


def compare_folders(a: Path, b: Path, measure: Measure, report: ReportSettings) -> Comparison:
    sides = []
    for folder, label in zip((a, b), _labels(a, b), strict=True):
        if not _meta_file(folder).exists():
            raise InputError(f"There is no model in {folder}. Name the output folder of a run, or a model folder.")
        model = open_model(folder)
        sides.append(compare.NamedModel(label, model.topics, model.names, model.top_words))
    language = report_language(report.language, _reported_language(b))
    return compare.compare(sides[0], sides[1], measure, language, mask if report.mask else str)


def save_page(comparison: Comparison, a: Path, b: Path, path: Path) -> None:
    """No more readable than either model, and never in place of another kind of file."""
    from lda_cli.report.page.comparison import is_comparison_page, render_comparison

    mode = _meta_file(a).stat().st_mode & _meta_file(b).stat().st_mode & 0o666
    try:
        if path.exists() and not is_comparison_page(path):
            raise InputError(f"--html: {path} exists and is not an earlier comparison. Choose another name.")
        page = render_comparison(comparison)
        path.unlink(missing_ok=True)
        path.touch(mode)
        path.write_bytes(page)
    except OSError as error:
        raise InputError(f"--html: cannot write {path}: {error.strerror}. Choose another place.") from None
    log.info("Wrote %s.", path)


def _meta_file(folder: Path) -> Path:
    inside = OutputFolder(folder).model
    return (inside if inside.is_dir() else folder) / META


def _reported_language(folder: Path) -> str:
    try:
        return read_json(folder / "topics.json")[0]["report_language"]
    except (OSError, ValueError, LookupError, TypeError):  # a model folder on its own
        return "en"


def _labels(a: Path, b: Path) -> list[str]:
    """The ends of the paths, just long enough to differ: a page that is passed on should not show more."""
    parts = [path.resolve().parts for path in (a, b)]
    depth = next((n for n in range(1, min(map(len, parts)) + 1) if parts[0][-n] != parts[1][-n]), 1)
    return ["/".join(path[-depth:]) for path in parts]
