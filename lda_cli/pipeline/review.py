"""Applying review sheets, and taking a review back."""

from collections.abc import Sequence
from pathlib import Path

from lda_cli.analyze.review.apply import has_unapplied_review, read_review
from lda_cli.analyze.review.decisions import Decisions
from lda_cli.core.errors import InputError
from lda_cli.pipeline.last_run import reopen
from lda_cli.pipeline.stages.export import export
from lda_cli.pipeline.stages.succession import load_fit
from lda_cli.pipeline.stages.verdict import Verdict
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
            undo = [*undo, [_as_text(state, space.output.work) for state in (before, decisions)]][-UNDO_STEPS:]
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
        *undo, (before, after) = last.record.undo
        file, work = space.output.decisions, space.output.work
        # What was typed into the file since that review is saved aside, not lost.
        expendable = _checksums([file]) if _as_text(Decisions.load(file), work) == after else {}
        (work / file.name).write_text(before, encoding="utf-8")
        export(space, last.record.tidy, Verdict(Decisions.load(work / file.name), undo, True, expendable))


def _as_text(decisions: Decisions, work: Path) -> str:
    decisions.save(work / "as-text.yaml")
    return (work / "as-text.yaml").read_text(encoding="utf-8")


def _checksums(paths: list[Path]) -> dict[str, str]:
    return {path.name: file_digest(path) for path in paths if path.is_file()}
