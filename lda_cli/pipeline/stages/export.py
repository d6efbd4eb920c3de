"""The last stage: analyse the model, write every output into a run of its own, and publish that whole."""

import os
import shutil
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from lda_cli.analyze.findings import analyse
from lda_cli.analyze.run_data import RunData
from lda_cli.core.errors import InputError
from lda_cli.core.findings import Findings
from lda_cli.core.log import log
from lda_cli.core.topics import OTHER, Fit
from lda_cli.pipeline.stages.assignment import assign
from lda_cli.pipeline.stages.corpus import text_fingerprint
from lda_cli.pipeline.stages.documents import Origin, table_of
from lda_cli.pipeline.stages.lineage import find_lineage
from lda_cli.pipeline.stages.succession import Succession, load_fit
from lda_cli.pipeline.stages.summary import summarise
from lda_cli.pipeline.stages.training import automatic_grid, load_sweep, model_fingerprint
from lda_cli.pipeline.stages.verdict import Verdict, standing_verdict
from lda_cli.pipeline.workspace import Workspace
from lda_cli.report.files.parquet_file import stream_parquet
from lda_cli.report.files.vocabulary import write_vocabulary
from lda_cli.report.write import write_reports
from lda_cli.settings.resume import remember
from lda_cli.settings.schema import Settings
from lda_cli.store import publish
from lda_cli.store.files import digest, digests_in, link_tree, write_json
from lda_cli.store.meta import Meta
from lda_cli.store.runs import Record
from lda_cli.text.prepare import Prepared
from lda_cli.text.recipe import Recipe


def check_destinations(settings: Settings) -> None:
    """Before any work, as far as can be known then."""
    folder, vocabulary = settings.data.output_path.parent, settings.data.vocab_path
    publish.refuse_foreign(folder, ["topics.json", "topics.xlsx", "documents.csv", "report.html", publish.RUN_FILE])
    for name, path in (("model", folder / "model" / "any"), ("data.vocab_path", vocabulary)):
        nearest = path and next(parent for parent in path.parents if parent.exists())
        if path and nearest and (path.is_dir() or not nearest.is_dir() or not os.access(nearest, os.W_OK)):
            raise InputError(f"Cannot write {name} in {nearest}. Check that it is a folder and its permissions.")


def export(space: Workspace, tidy: bool = False, verdict: Verdict | None = None, meta: Meta | None = None) -> None:
    """`verdict` replaces the standing decisions. `meta` is that of the model, when it has been published before."""
    folder = space.stages["fit"].folder
    fit, succession = load_fit(folder)
    if not meta and space.last and space.earlier and folder == space.last.folder / "fit":
        log.info("The model is unchanged, so there is no training.")
        meta = space.earlier.meta
    if not meta:
        space.seconds["train"] = fit.seconds
    history = meta.history if meta else succession.history
    verdict = verdict or standing_verdict(space, history.lineage)
    _Export(space, fit, replace(succession, history=history), verdict, meta, tidy).publish()


@dataclass(frozen=True)
class _Export:
    space: Workspace
    fit: Fit
    succession: Succession
    verdict: Verdict
    published: Meta | None
    tidy: bool

    def publish(self) -> None:
        space, settings = self.space, self.space.settings
        run = space.new_folder("run")
        out = run / publish.STAGED
        out.mkdir()
        origin, prepared = Origin.of(space.stages["documents"].folder), Prepared.load(space.stages["corpus"].folder)
        model_id = digest(digests_in(space.stages["fit"].folder / "model"))  # the same at every export of this model
        with space.timing("analyse"):
            data = self._run_data(origin, prepared, model_id)
            findings = analyse(data)
            findings = replace(findings, lineage=find_lineage(space, data, findings.trends))
        with space.timing("export"):
            write_reports(findings, out, self.tidy)
            if settings.report.parquet:
                stream_parquet(out / "documents.parquet", findings.tables.documents())
            elsewhere = _write_named_files(out, settings, prepared)
            self._write_model(run / "model", findings)
            shutil.copytree(run / "model", out / "model")  # a copy, since people may edit what is published
            kept = {name: stage for name, stage in space.stages.items() if name != "tokens"}
            for name, stage in kept.items():
                link_tree(stage.folder, run / name)
        files = {name: checksum for name, checksum in digests_in(out).items() if name not in elsewhere}
        summary = summarise(space, origin, prepared, self.fit, self.succession.history, findings)
        write_json(out / publish.RUN_FILE, summary | {"files": files})
        if self.verdict.replaces_file:
            shutil.copyfile(run / "model" / publish.DECISIONS, out / publish.DECISIONS)
        for path in out.rglob("*"):
            if path.is_file():
                path.chmod(path.stat().st_mode & space.mode)

        same_model = (stored.record.trained for stored in space.output.runs() if stored.record.model == model_id)
        trained = next(same_model, f"{datetime.now():%Y-%m-%d %H:%M:%S}")
        keys = {name: stage.key for name, stage in kept.items()}
        Record(
            trained, remember(space.request, settings), keys, model_id, space.mode, self.tidy, self.verdict.undo
        ).save(run)
        publish.plan(run, space.output.path, elsewhere, self.verdict.expendable)
        if not space.keeps_trained:
            space.output.forget_trained()
        space.output.commit(run, settings.runtime.earlier_models)
        space.cache.forget_checkpoints()
        for diagnosis in findings.diagnoses:
            log.info("%s %s", diagnosis.problem, diagnosis.remedy)
        totals = findings.totals
        unassigned = f", {totals.unassigned:,} of them unassigned" if totals.unassigned else ""
        log.info(
            "Wrote %s: %d topics in %s documents%s.",
            space.output.path,
            sum(topic.id != OTHER for topic in findings.topics),
            f"{totals.documents:,}",
            unassigned,
        )

    def _run_data(self, origin: Origin, prepared: Prepared, model_id: str) -> RunData:
        space, reviewed = self.space, self.verdict.decisions.apply(self.fit.topics)
        named = self.published or (space.earlier.meta if space.earlier and self.succession.changes else None)
        return RunData(
            documents=table_of(space.stages["documents"].folder),
            corpus=prepared.corpus,
            topics=reviewed,
            assignments=assign(space, prepared.corpus, reviewed, model_id),
            settings=space.settings,
            language=prepared.language,
            spans=Recipe.load(space.stages["fit"].folder / "model").spans,
            steps=self.fit.steps,
            sweep=load_sweep(space.stages["sweep"].folder) if "sweep" in space.stages else None,
            sources=[source["name"] for source in origin.inputs],
            details={"stopped_because": self.fit.stopped_because},
            too_common_words=prepared.summary["too_common_words"],
            earlier_names={topic["topic_id"]: topic["automatic_name"] for topic in named.topics} if named else {},
            lineage=self.succession.history.lineage,
            changes=self.succession.changes,
        )

    def _write_model(self, folder: Path, findings: Findings) -> None:
        settings = self.space.settings
        link_tree(self.space.stages["fit"].folder / "model", folder)
        self.verdict.decisions.save(folder / publish.DECISIONS)
        reported = [
            {
                "topic_id": topic.id,
                "name": topic.name,
                "automatic_name": topic.automatic_name,
                "share": topic.share,
                "top_words": [word.word for word in topic.top_words],
            }
            for topic in findings.topics
        ]
        Meta(
            history=self.succession.history,
            text_settings=self.published.text_settings if self.published else text_fingerprint(settings),
            model_settings=self.published.model_settings if self.published else model_fingerprint(settings),
            columns={"data.text_field": settings.data.text_field, "data.id_field": settings.data.id_field},
            documents=findings.totals.documents,
            topics=reported,
            k_chosen_from=self.published.k_chosen_from if self.published else automatic_grid(settings),
        ).seal(folder)


def _write_named_files(out: Path, settings: Settings, prepared: Prepared) -> dict[str, Path]:
    """The outputs whose paths are settings. Returns where those that have been set are to go."""
    data, elsewhere = settings.data, {}
    vocabulary = f"vocab{data.vocab_path.suffix}" if data.vocab_path else "vocab.tsv"
    write_vocabulary(out / vocabulary, prepared.corpus, prepared.document_frequency, settings.report.mask)
    if data.vocab_path:
        elsewhere[vocabulary] = data.vocab_path
    if data.output_path.name != "topics.json":  # other commands still find it under its usual name
        shutil.copyfile(out / "topics.json", out / "topics.copy")
        elsewhere["topics.copy"] = data.output_path
    return elsewhere
