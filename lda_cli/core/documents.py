"""Rows of input: one batch in memory, or all of a run's in a mapped file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lda_cli.core.arrays import scratch_array
from lda_cli.core.arrow_arrays import as_numpy, numbers, strings

if TYPE_CHECKING:
    import pyarrow as pa

_COLUMN_PREFIX = "column:"


@dataclass(frozen=True)
class Documents:
    """One batch of rows."""

    ids: list[str]
    texts: list[str]
    times: np.ndarray | None = None  # datetime64[s] on the clock of temporal.timezone; NaT where a row has no date
    columns: dict[str, list[str]] = field(default_factory=dict)  # "" where a cell is empty

    def __len__(self) -> int:
        return len(self.ids)

    def to_arrow(self) -> pa.RecordBatch:
        import pyarrow as pa

        arrays = {"id": strings(self.ids), "text": strings(self.texts)}
        if self.times is not None:
            arrays["time"] = numbers(self.times.view(np.int64))  # seconds; NaT is the smallest integer
        arrays |= {_COLUMN_PREFIX + name: strings(cells) for name, cells in self.columns.items()}
        return pa.record_batch(arrays)


class DocumentTable:
    """Every row of a run, in order, mapped from an Arrow file."""

    def __init__(self, path: Path) -> None:
        import pyarrow as pa

        self.path = path
        self.arrow: pa.Table = pa.ipc.open_file(pa.memory_map(str(path))).read_all()

    @classmethod
    def write(cls, path: Path, batches: Iterable[Documents]) -> DocumentTable:
        """Store batches that all have the same columns."""
        import pyarrow as pa

        records = (batch.to_arrow() for batch in batches)
        first = next(records, Documents([], []).to_arrow())
        with path.open("wb") as file, pa.ipc.new_file(file, first.schema) as writer:
            writer.write_batch(first)
            for record in records:
                writer.write_batch(record)
        return cls(path)

    def __len__(self) -> int:
        return self.arrow.num_rows

    @property
    def column_names(self) -> list[str]:
        """The columns kept besides id, text and time."""
        names = self.arrow.column_names
        return [name.removeprefix(_COLUMN_PREFIX) for name in names if name.startswith(_COLUMN_PREFIX)]

    def column(self, name: str) -> pa.ChunkedArray:
        return self.arrow[_COLUMN_PREFIX + name]

    @property
    def has_times(self) -> bool:
        return "time" in self.arrow.column_names

    def times(self, first: int = 0, stop: int | None = None) -> np.ndarray | None:
        """Many are copied into a scratch file, and not into memory."""
        return _times(self.arrow[first:stop])

    def batches(self, size: int) -> Iterator[Documents]:
        return (self._documents(self.arrow.slice(first, size)) for first in range(0, len(self), size))

    def texts_from(self, row: int) -> Iterator[str]:
        """Read and not mapped, so that the texts do not pile up in the process's memory."""
        import pyarrow as pa

        with pa.OSFile(str(self.path)) as file:
            reader = pa.ipc.open_file(file, memory_pool=pa.system_memory_pool())
            for number in range(reader.num_record_batches):
                texts = reader.get_batch(number).column("text")
                yield from texts[row:].to_pylist()
                row = max(row - len(texts), 0)

    def take(self, rows: Sequence[int] | np.ndarray) -> Documents:
        """A few rows. Slices, because Arrow's own `take` first copies a chunked column whole."""
        import pyarrow as pa

        return self._documents(pa.concat_tables([self.arrow[:0], *(self.arrow.slice(int(row), 1) for row in rows)]))

    def _documents(self, rows: pa.Table) -> Documents:
        return Documents(
            rows["id"].to_pylist(),
            rows["text"].to_pylist(),
            _times(rows),
            {name: rows[_COLUMN_PREFIX + name].to_pylist() for name in self.column_names},
        )


def _times(rows: pa.Table) -> np.ndarray | None:
    if "time" not in rows.column_names:
        return None
    chunks = [np.zeros(0, np.int64), *map(as_numpy, rows["time"].chunks)]
    return np.concatenate(chunks, out=scratch_array(len(rows), np.int64)).view("datetime64[s]")
