"""Folding new documents into the published model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain
from pathlib import Path

import numpy as np

from lda_cli.core.cluster import despite_lost_workers
from lda_cli.core.documents import Documents, DocumentTable
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.models.fit import check_update, fold_in
from lda_cli.pipeline.last_run import continue_run, refuse_retraining_flags
from lda_cli.pipeline.new_rows import BATCH, SeenRows
from lda_cli.pipeline.predicted_groups import loader_for
from lda_cli.pipeline.stages.corpus import prepare, text_fingerprint
from lda_cli.pipeline.stages.documents import (
    Origin,
    describe,
    reading_fingerprint,
    relabel_if_needed,
    table_of,
    write_table,
)
from lda_cli.pipeline.stages.export import export
from lda_cli.pipeline.stages.inputs import allowed_mode, find_inputs, restrict_logs
from lda_cli.pipeline.stages.succession import Succession, changes_since, save_fit
from lda_cli.pipeline.stages.training import fit_inputs, sweep_inputs
from lda_cli.pipeline.workspace import Stage, Workspace, hold_run, stage_key
from lda_cli.settings.load import load_settings
from lda_cli.settings.request import INPUT, Request
from lda_cli.settings.schema import Settings
from lda_cli.sources.files import TEXT_SUFFIXES, Source
from lda_cli.store.model import StoredModel
from lda_cli.store.runs import StoredRun


@dataclass(frozen=True)
class _Addition:
    table: DocumentTable
    unseen: np.ndarray
    id_prefix: str  # sets row numbers apart from those of other files

    def batches(self) -> Iterator[Documents]:
        for first, batch in zip(range(0, len(self.table), BATCH), self.table.batches(BATCH), strict=True):
            rows = np.flatnonzero(self.unseen[first : first + BATCH]).tolist()
            yield Documents(
                [self.id_prefix + batch.ids[row] for row in rows],
                [batch.texts[row] for row in rows],
                None if batch.times is None else batch.times[rows],
                {name: [cells[row] for row in rows] for name, cells in batch.columns.items()},
            )


def update(request: Request, inputs: Sequence[Path]) -> int:
    """Returns the number of rows added."""
    refuse_retraining_flags(request)
    # How the new files are read says nothing about the stored rows, so those flags are not remembered.
    lasting = {key: value for key, value in request.overrides.items() if not key.startswith("data.")}
    with hold_run(request.output_folder) as (output, last):
        space = continue_run(output, last, replace(request, overrides=lasting))
        if space.earlier:
            check_update(space.earlier.topics)
            _refuse_edits(space, space.earlier)
        # What `for_input` said of the run's own files holds for these too, whatever their names.
        as_run = replace(space.request, values=space.request.merged())
        reading = load_settings(as_run.with_flags(request.overrides | {INPUT: list(inputs)}))
        with space.timing("load"):
            relabel_if_needed(space)
            added = _add_documents(space, reading)
        if added and space.earlier:
            _fold_in(space, space.earlier, last)
            export(space, last.record.tidy)
        return added


def _refuse_edits(space: Workspace, earlier: StoredModel) -> None:
    """New rows must be read and cleaned as the old ones were."""
    remedy = "since the last run. Undo that, or use `lda run` on the old and the new files."
    if text_fingerprint(space.settings) != earlier.meta.text_settings:
        raise InputError(f"A stopword list, dictionary or synonyms file has changed {remedy}")
    if reading_fingerprint(space.settings) != Origin.of(space.stages["documents"].folder).reading:
        raise InputError(f"temporal.time_field or temporal.timezone has changed {remedy}")


def _add_documents(space: Workspace, reading: Settings) -> int:
    stored = space.stages["documents"].folder
    table, origin = table_of(stored), Origin.of(stored)
    sources = find_inputs(reading.data.input_path, reading, space.output, space.new_folder("spool"))
    space.mode &= allowed_mode(sources, space.output)
    restrict_logs(space.mode)
    seen, additions, inputs, updates = SeenRows(table), [], list(origin.inputs), list(origin.updates)
    for place, group in enumerate(_read_together(sources)):
        loader = loader_for(group, reading)
        new = DocumentTable.write(space.output.work / f"new-{place}.arrow", (_shaped(rows, table) for rows in loader))
        has_ids = not loader.summary()["ids_are_row_numbers"]
        unseen = seen.unseen(new, has_ids)
        log.info("%s: %d new rows, %d seen before.", group[0].name, unseen.sum(), len(new) - unseen.sum())
        if unseen.any():
            seen.add(new, unseen)
            inputs += describe(group)
            updates.append(int(unseen.sum()))
            additions.append(_Addition(new, unseen, "" if has_ids else f"update{len(updates)}:"))
    if additions:
        folder = space.new_folder("documents")
        texts = write_table(folder, chain(table.batches(BATCH), *(addition.batches() for addition in additions)))
        replace(origin, inputs=inputs, updates=updates, texts=texts).save(folder)
        space.stages["documents"] = Stage(folder, stage_key((inputs, updates, origin.reading, origin.classifier)))
    return sum(updates) - sum(origin.updates)


def _read_together(sources: list[Source]) -> list[list[Source]]:
    """Each file on its own, since exports may overlap; but files that are one document each, as one."""
    tables = [[source] for source in sources if not (source.in_folder and source.suffix in TEXT_SUFFIXES)]
    documents = [source for source in sources if source.in_folder and source.suffix in TEXT_SUFFIXES]
    return [*tables, documents] if documents else tables


def _shaped(batch: Documents, like: DocumentTable) -> Documents:
    """With the stored table's columns, left empty where the new file has none."""
    times = np.full(len(batch), "NaT", "datetime64[s]") if batch.times is None else batch.times
    columns = {name: batch.columns.get(name, [""] * len(batch)) for name in like.column_names}
    return Documents(batch.ids, batch.texts, times if like.has_times else None, columns)


def _fold_in(space: Workspace, earlier: StoredModel, last: StoredRun) -> None:
    old_rows = len(table_of(last.folder / "documents"))
    del space.stages["corpus"]
    prepared = prepare(space, first_rows=Origin.of(last.folder / "documents"))
    new = prepared.corpus.take(prepared.training_rows[prepared.training_rows >= old_rows])
    keep = 1.0
    if half_life := space.settings.update.half_life_days:
        keep = 0.5 ** (_days_passed(table_of(space.stages["documents"].folder).times(), old_rows, last) / half_life)
        log.info("The earlier documents keep %.0f%% of their weight.", 100 * keep)
    fit = despite_lost_workers(lambda: fold_in(earlier.topics, new, space.settings, keep))
    folder = space.new_folder("fit")
    save_fit(folder, fit, Succession(earlier.meta.history, changes_since(earlier.meta, [], {})), prepared)
    # Under these keys, a later export finds nothing left to do.
    space.stages["fit"] = Stage(folder, stage_key(fit_inputs(space)))
    if "sweep" in space.stages:
        space.stages["sweep"] = Stage(space.stages["sweep"].folder, stage_key(sweep_inputs(space)))


def _days_passed(times: np.ndarray | None, old_rows: int, last: StoredRun) -> float:
    """From the newest old document to the newest new one or, without dates, since the last training."""
    if times is not None:
        old, new = (part[~np.isnat(part)] for part in (times[:old_rows], times[old_rows:]))
        if len(old) and len(new):
            return max(float((_newest(new) - _newest(old)) / np.timedelta64(1, "D")), 0)
    return max((datetime.now() - datetime.fromisoformat(last.record.trained)).total_seconds() / 86400, 0)


def _newest(times: np.ndarray) -> np.datetime64:
    """All but a hundredth are older, so that one mistyped year cannot fade everything."""
    place = (len(times) - 1) * 99 // 100
    return np.partition(times, place)[place]
