"""The review decisions that a run is exported under."""

from dataclasses import dataclass, field

from lda_cli.analyze.review.decisions import Decisions
from lda_cli.pipeline.workspace import Workspace


@dataclass(frozen=True)
class Verdict:
    decisions: Decisions
    undo: list[list[str]]  # as in a run's record
    replaces_file: bool = False  # the file is saved aside first, unless it is expendable
    expendable: dict[str, str] = field(default_factory=dict)  # edited outputs that the decisions now cover


def standing_verdict(space: Workspace, lineage: str) -> Verdict:
    """Those in the output folder, unless they are about other topics."""
    if space.earlier and space.earlier.meta.history.lineage == lineage:
        return Verdict(Decisions.load(space.output.decisions), space.last.record.undo if space.last else [])
    return Verdict(Decisions(), [], replaces_file=space.output.decisions.exists())
