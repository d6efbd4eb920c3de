"""Which rows of an update have not been seen before, and which of those a later run lacks."""

from collections.abc import Callable, Iterable
from functools import cache, partial

import numpy as np

from lda_cli.core.arrays import scratch_array
from lda_cli.core.documents import Documents, DocumentTable
from lda_cli.core.log import log
from lda_cli.pipeline.stages.documents import Origin, hashes_of, table_of
from lda_cli.pipeline.workspace import Workspace

Measure = Callable[[Documents], np.ndarray]

BATCH = 10_000
TELLING_BYTES = 60  # this much text, seen only once before, does not come again by chance


class SeenRows:
    """Rows are known by id and text. Row numbers start again in each file, so there the text has to tell."""

    def __init__(self, stored: DocumentTable) -> None:
        self._stored = cache(partial(_sorted, stored))  # most updates need only one kind of hash
        self._added: dict[Measure, np.ndarray] = dict.fromkeys((_id_hashes, _content_hashes), np.empty(0, np.uint64))

    def add(self, table: DocumentTable, rows: np.ndarray) -> None:
        for measure, hashes in self._added.items():
            self._added[measure] = np.sort(np.append(hashes, _per_row(table, measure)[rows]))

    def _count(self, measure: Measure, hashes: np.ndarray) -> np.ndarray:
        return _count_in(self._stored(measure), hashes) + _count_in(self._added[measure], hashes)

    def unseen(self, table: DocumentTable, has_ids: bool) -> np.ndarray:
        """A mask over the table's rows."""
        if has_ids:
            return self._count(_id_hashes, _per_row(table, _id_hashes)) == 0
        hashes = _per_row(table, _content_hashes)
        seen = self._count(_content_hashes, hashes)
        repeated = seen > 0
        if not repeated.all():
            # Another customer may write "very good" too. A stretch of known rows is a repeat only if it is telling.
            sizes = _per_row(table, lambda batch: np.array([len(text.encode()) for text in batch.texts]))
            stretch = np.cumsum(~repeated)
            repeated &= np.bincount(stretch, sizes * (seen == 1))[stretch] >= TELLING_BYTES
        # Each row seen accounts for one repeat at most.
        rows = np.flatnonzero(repeated)
        rows = rows[np.argsort(hashes[rows], kind="stable")]
        repeated[rows] = np.arange(len(rows)) - np.searchsorted(hashes[rows], hashes[rows]) < seen[rows]
        return ~repeated


def warn_of_rows_that_leave(space: Workspace) -> None:
    """The input is the truth, so rows that only `lda update` had brought are dropped."""
    now = space.stages["documents"].folder
    if not space.last or now == (before := space.last.folder / "documents"):
        return
    if not (added := sum(Origin.of(before).updates)):
        return
    table = table_of(before)
    hashes = hashes_of(table.texts_from(len(table) - added))
    if leaving := np.count_nonzero(_count_in(_sorted(table_of(now), lambda rows: hashes_of(rows.texts)), hashes) == 0):
        kept = " The earlier model is kept: `lda rollback` returns to it." * bool(space.settings.runtime.earlier_models)
        log.warning("%d rows that `lda update` added are not in this input, and leave.%s", leaving, kept)


def _per_row(table: DocumentTable, measure: Measure) -> np.ndarray:
    values = scratch_array(len(table), np.uint64)
    for number, batch in enumerate(table.batches(BATCH)):
        values[number * BATCH :][:BATCH] = measure(batch)
    return values


def _sorted(table: DocumentTable, measure: Measure) -> np.ndarray:
    values = _per_row(table, measure)
    values.sort()
    return values


def _id_hashes(batch: Documents) -> np.ndarray:
    return _joined(batch.ids, batch.texts)


def _content_hashes(batch: Documents) -> np.ndarray:
    hashes = _joined(batch.texts, *batch.columns.values())
    return hashes if batch.times is None else hashes ^ batch.times.view(np.uint64)


def _joined(*columns: Iterable[str]) -> np.ndarray:
    return hashes_of(map("\x1f".join, zip(*columns, strict=True)))


def _count_in(ordered: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.searchsorted(ordered, values, "right") - np.searchsorted(ordered, values, "left")
