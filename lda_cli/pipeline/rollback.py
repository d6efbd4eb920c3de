"""The way back to an earlier model."""

from dataclasses import replace

from lda_cli.analyze.review.decisions import Decisions
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.pipeline.stages.export import export
from lda_cli.pipeline.stages.verdict import Verdict
from lda_cli.pipeline.workspace import Workspace, hold_run
from lda_cli.settings.request import Request
from lda_cli.settings.resume import recall
from lda_cli.store.meta import DamagedModelError, Meta
from lda_cli.store.output import OutputFolder
from lda_cli.store.publish import DECISIONS
from lda_cli.store.runs import StoredRun


def rollback(request: Request, number: int | None = None) -> None:
    """Publish a stored run's model again, as a new run. The model that it replaces is kept in its turn."""
    with hold_run(request.output_folder) as (output, last):
        target = _choose(output, number)
        meta, current = Meta.verified(target.model_folder), Meta.verified(last.model_folder)
        log.info("Going back to run %d of %s.", target.number, target.record.trained)
        if meta.history.lineage == current.history.lineage:
            verdict = Verdict(Decisions.load(output.decisions), last.record.undo)
        else:
            decisions = Decisions.load(target.model_folder / DECISIONS)
            verdict = Verdict(decisions, target.record.undo, bool(decisions.topics) or output.decisions.exists())
        # Ids given out since then stay used.
        history = replace(meta.history, next_id=max(meta.history.next_id, current.history.next_id))
        space = Workspace(output, recall(target.record.request, output.path), fresh=True)
        space.adopt(target)
        export(space, target.record.tidy, verdict, replace(meta, history=history))


def _choose(output: OutputFolder, number: int | None) -> StoredRun:
    runs = output.runs()
    if number is not None:
        for run in runs:
            if run.number == number:
                return run
        raise InputError(f"Run {number} is not kept. These are: {', '.join(str(run.number) for run in runs)}.")
    try:
        Meta.verified(output.model)
    except DamagedModelError:
        return runs[-1]
    if len(runs) == 1:
        raise InputError(f"There is no earlier model in {output.path}.")
    return runs[-2]
