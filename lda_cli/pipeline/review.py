"""Applying review sheets, and taking a review back."""

from collections.abc import Sequence
from pathlib import Path

from lda_cli.analyze.decisions import Decisions
from lda_cli.analyze.review import has_unapplied_review, read_review
from lda_cli.core.errors import InputError
from lda_cli.pipeline.commands import reopen
from lda_cli.pipeline.export import export
from lda_cli.pipeline.succession import load_fit
from lda_cli.pipeline.verdict import Verdict
from lda_cli.settings.request import Request
from lda_cli.store.files import file_digest

UNDO_STEPS = 20


def review(request: Request, sheets: Sequence[Path]) -> list[str]:
    """Returns the conflicts between the sheets."""
    with reopen(request) as (space, last):
        fit, succession = load_fit(last.folder / "fit")
        before = Decisions.load(space.output.decisions)
        decisions, conflicts = read_review(sheets, fit.topics.ids, before, succession.history.lineage)
        undo = last.record.undo
        if decisions != before:
            before.save(space.output.work / "before.yaml")
            undo = [*undo, (space.output.work / "before.yaml").read_text(encoding="utf-8")][-UNDO_STEPS:]
        taken_in = [space.output.decisions]
        if not has_unapplied_review(workbook := space.output.path / "topics.xlsx", decisions):
            taken_in.append(workbook)
        export(space, last.record.tidy, Verdict(decisions, undo, True, _checksums(taken_in)))
        return conflicts


def undo_review(request: Request) -> None:
    with reopen(request) as (space, last):
        if not last.record.undo:
            raise InputError(
                f"There is no review to undo. The decisions can also be edited in {space.output.decisions}."
            )
        *undo, text = last.record.undo
        (space.output.work / "before.yaml").write_text(text, encoding="utf-8")
        decisions = Decisions.load(space.output.work / "before.yaml")
        export(space, last.record.tidy, Verdict(decisions, undo, True, _checksums([space.output.decisions])))


def _checksums(paths: list[Path]) -> dict[str, str]:
    return {path.name: file_digest(path) for path in paths if path.is_file()}
