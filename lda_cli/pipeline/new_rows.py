"""Which rows of an update have not been seen before."""

from collections.abc import Callable, Iterable

import numpy as np

from lda_cli.core.documents import Documents, DocumentTable
from lda_cli.pipeline.stages.documents import hashes_of

BATCH = 10_000
TELLING_BYTES = 60  # this much text, seen only once before, does not come again by chance


class SeenRows:
    """Rows are known by id and text. Row numbers start again in each file, so there the text has to tell."""

    def __init__(self) -> None:
        self._by_id = self._by_content = np.empty(0, np.uint64)

    def add(self, table: DocumentTable, rows: np.ndarray | slice = slice(None)) -> None:
        self._by_id = np.sort(np.append(self._by_id, _per_row(table, _id_hashes)[rows]))
        self._by_content = np.sort(np.append(self._by_content, _per_row(table, _content_hashes)[rows]))

    def unseen(self, table: DocumentTable, has_ids: bool) -> np.ndarray:
        """A mask over the table's rows."""
        if has_ids:
            return _count_in(self._by_id, _per_row(table, _id_hashes)) == 0
        hashes = _per_row(table, _content_hashes)
        seen = _count_in(self._by_content, hashes)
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


def _per_row(table: DocumentTable, measure: Callable[[Documents], np.ndarray]) -> np.ndarray:
    return np.concatenate([measure(batch) for batch in table.batches(BATCH)])


def _id_hashes(batch: Documents) -> np.ndarray:
    return _joined(batch.ids, batch.texts)


def _content_hashes(batch: Documents) -> np.ndarray:
    hashes = _joined(batch.texts, *batch.columns.values())
    return hashes if batch.times is None else hashes ^ batch.times.view(np.uint64)


def _joined(*columns: Iterable[str]) -> np.ndarray:
    return hashes_of(map("\x1f".join, zip(*columns, strict=True)))


def _count_in(ordered: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.searchsorted(ordered, values, "right") - np.searchsorted(ordered, values, "left")
