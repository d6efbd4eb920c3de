"""A long table as Parquet. Unlike CSV it has types, so no cell needs an apostrophe."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pyarrow as pa


def stream_parquet(path: Path, batches: Iterator[pa.RecordBatch]) -> None:
    from pyarrow.parquet import ParquetWriter

    first = next(batches)
    with path.open("wb") as file, ParquetWriter(file, first.schema, compression="zstd") as writer:
        writer.write_batch(first)
        for batch in batches:
            writer.write_batch(batch)
