"""Taking up the last run again, for the commands that never retrain."""

from collections.abc import Iterator
from contextlib import contextmanager

from lda_cli.core.errors import InputError
from lda_cli.pipeline.stages.documents import Origin, load_documents, read_again_if_needed
from lda_cli.pipeline.stages.export import check_destinations
from lda_cli.pipeline.workspace import Workspace, hold_run
from lda_cli.settings.request import INPUT, Request
from lda_cli.settings.resume import recall, resume
from lda_cli.store.output import OutputFolder
from lda_cli.store.runs import StoredRun

NEVER_RETRAINING = ("postprocess", "report", "temporal", "lineage", "update", "runtime")


@contextmanager
def reopen(request: Request) -> Iterator[tuple[Workspace, StoredRun]]:
    """The last run as it stands, under its own settings but for those that only concern the reports."""
    refuse_retraining_flags(request)
    with hold_run(request.output_folder) as (output, last):
        space = continue_run(output, last, request)
        space.keeps_trained = True
        texts = Origin.of(load_documents(space)).texts
        read_again_if_needed(space)
        if Origin.of(load_documents(space)).texts != texts:
            raise InputError("These settings change the documents' text, which needs a new model. Use `lda run`.")
        yield space, last


def refuse_retraining_flags(request: Request) -> None:
    for key in request.overrides:
        if key.partition(".")[0] not in (*NEVER_RETRAINING, "data") or key in (INPUT, "data.stopwords_path"):
            raise InputError(f"This command works on the model as it is, so it cannot change {key}. Use `lda run`.")


def continue_run(output: OutputFolder, last: StoredRun, request: Request) -> Workspace:
    space = Workspace(output, resume(recall(last.record.request, output.path), request, NEVER_RETRAINING))
    if not space.last:
        raise InputError(f"The model in {output.model} is not that of the stored documents. Use `lda run` first.")
    check_destinations(space.settings)
    space.adopt(last)
    return space
