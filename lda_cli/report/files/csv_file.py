"""CSV that Excel opens correctly: a byte order mark for Chinese, and no cell that it would run as a formula."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pyarrow as pa

SHEET_ROWS = 1_048_576  # the most that Excel opens

# Both patterns read the same to Python and to Arrow.
_FORMULA = r"^(?:[ \t\r\n]*[-=+@－＝＋＠]|[\t\r])"
_HARMLESS = r"^-(?:[0-9]+(?:\.[0-9]+)?)?$"


def as_text(cell: str) -> str:
    """With an apostrophe before what a spreadsheet would take for a formula."""
    return "'" + cell if re.match(_FORMULA, cell) and not re.fullmatch(_HARMLESS, cell) else cell


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], separator: str = ",") -> None:
    """A small table. None is an empty cell."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator, lineterminator="\n")
        writer.writerow(map(as_text, header))
        writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def stream_csv(path: Path, batches: Iterator[pa.RecordBatch]) -> int:
    """A table of any length, of which one batch is written while the next is made. Returns the number of rows."""
    rows = 0
    with ThreadPoolExecutor(1) as maker:
        batch = next(batches)
        write_csv(path, batch.schema.names, [])
        with path.open("ab") as file:
            while batch is not None:
                following = maker.submit(next, batches, None)
                file.write(_render(batch))
                rows += len(batch)
                batch = following.result()
    return rows


def _render(batch: pa.RecordBatch) -> pa.Buffer:
    import pyarrow as pa
    import pyarrow.csv

    sink = pa.BufferOutputStream()
    guarded = pa.RecordBatch.from_arrays([_guard(column) for column in batch.columns], batch.schema.names)
    pyarrow.csv.write_csv(guarded, sink, pyarrow.csv.WriteOptions(include_header=False, batch_size=8192))
    return sink.getvalue()


def _guard(column: pa.Array) -> pa.Array:
    import pyarrow as pa
    import pyarrow.compute as pc

    if pa.types.is_dictionary(column.type):
        return _guard(column.dictionary).take(column.indices)
    if not pa.types.is_string(column.type):
        return column
    risky = pc.match_substring_regex(column, _FORMULA)
    if not risky.true_count:
        return column
    risky = pc.and_not(risky, pc.match_substring_regex(column, _HARMLESS))
    return pc.if_else(risky, pc.utf8_replace_slice(column, 0, 0, "'"), column)
