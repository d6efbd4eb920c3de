"""Running the stages in order, up to the one that a command names."""

from pathlib import Path
from typing import Any

from lda_cli.analyze.review.decisions import Decisions
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.core.sweep import Sweep
from lda_cli.core.topics import Topics
from lda_cli.pipeline.last_run import reopen
from lda_cli.pipeline.new_rows import warn_of_rows_that_leave
from lda_cli.pipeline.stages import corpus
from lda_cli.pipeline.stages.documents import load_documents, read_again_if_needed
from lda_cli.pipeline.stages.export import check_destinations, export
from lda_cli.pipeline.stages.succession import load_fit
from lda_cli.pipeline.stages.training import Training
from lda_cli.pipeline.workspace import Stage, Workspace, hold
from lda_cli.settings.request import INPUT, Request
from lda_cli.settings.resume import names_other_input, recall, remember, resume
from lda_cli.store import publish
from lda_cli.store.files import commit, link_tree, move, read_json, write_json
from lda_cli.store.model import load_topics
from lda_cli.store.output import OutputFolder
from lda_cli.text.prepare import Prepared

_NOTE = "note.json"


def run(request: Request, fresh: bool = False, tidy: bool = False) -> None:
    with hold(request.output_folder) as output:
        space = Workspace(output, request, fresh)
        if fresh:
            space.cache.clear()
        _train_and_export(space, tidy)


def prepare(request: Request) -> Prepared:
    with hold(request.output_folder) as output:
        return corpus.prepare(Workspace(output, request), to_train=False)


def sweep(request: Request) -> Sweep:
    from lda_cli.report.write import write_sweep

    with hold(request.output_folder) as output:
        result = Training(Workspace(output, request)).sweep()
        write_sweep(result, output.work / "sweep.csv")
        publish.add(output.work / "sweep.csv", output.path)
        return result


def train(request: Request) -> Topics:
    """Train, and leave the documents and the settings for `export_trained`."""
    with hold(request.output_folder) as output:
        space = Workspace(output, request)
        fit, _ = load_fit(Training(space).fit())
        trained, documents = space.new_folder("trained"), space.stages["documents"]
        link_tree(documents.folder, trained / "documents")
        write_json(
            trained / _NOTE, {"request": remember(request, space.settings), "key": documents.key, "mode": space.mode}
        )
        output.forget_trained()
        commit(trained, output.trained)
        return fit.topics


def export_trained(request: Request, tidy: bool = False, gensim: Path | None = None) -> None:
    """Continue from the last training, with its documents and flags, and whatever settings were edited since."""
    if gensim and gensim.exists() and not Path(f"{gensim}.state").exists():
        raise InputError(f"--gensim: {gensim} exists and is not a gensim model. Choose another name.")
    with hold(request.output_folder) as output:
        space, last = _after_last_training(output, request), output.last_run()
        _train_and_export(space, tidy or bool(last and last.record.tidy))
        if gensim:
            _export_gensim(space, gensim.absolute())


def export_again(request: Request) -> None:
    """Write the reports of the published model anew. This never trains."""
    with reopen(request) as (space, last):
        export(space, last.record.tidy)


def _train_and_export(space: Workspace, tidy: bool) -> None:
    check_destinations(space.settings)
    if space.earlier:
        Decisions.load(space.output.decisions)  # a slip in this file should show before the training, not after
    load_documents(space)
    warn_of_rows_that_leave(space)
    Training(space).fit()
    export(space, tidy)


def _after_last_training(output: OutputFolder, request: Request) -> Workspace:
    last = output.last_run()
    if INPUT in request.overrides or not (last or output.trained.exists()):
        return Workspace(output, request)
    note: dict[str, Any]
    if last and not output.trained.exists():
        folder, record = last.folder, last.record
        note = {"request": record.request, "key": record.stages["documents"], "mode": record.mode}
    else:
        folder, note = output.trained, read_json(output.trained / _NOTE)
    then = recall(note["request"], output.path)
    space = Workspace(output, resume(then, request), mode=note["mode"])
    if not names_other_input(then, space.request):
        space.stages["documents"] = Stage(folder / "documents", note["key"])
        read_again_if_needed(space)
    return space


def _export_gensim(space: Workspace, path: Path) -> None:
    from lda_cli.models.gensim_export import save_lda_model

    folder = space.new_folder("gensim")
    save_lda_model(load_topics(space.output.model), folder / path.name)
    for file in sorted(folder.iterdir(), reverse=True):
        file.chmod(file.stat().st_mode & space.mode)
        move(file, path.with_name(file.name))
    log.info("Wrote %s for gensim.models.LdaModel.load.", path)
