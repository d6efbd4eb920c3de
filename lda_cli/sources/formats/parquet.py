"""Parquet files."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

from lda_cli.core.errors import InputError
from lda_cli.sources.table import BLOCK_ROWS, SAMPLE_ROWS, Block, Table, cell_text, column_text, without_blank_rows


def parquet_table(file: IO[bytes], name: str) -> Table:
    import pyarrow.parquet as pq

    with _explained(name):
        parquet = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        empty = _flat(parquet.schema_arrow.empty_table())
        names = empty.column_names
        first = next(_batches(parquet, SAMPLE_ROWS), empty)
        sample = [list(row) for row in zip(*map(_cells, first.columns), strict=True)]

    def read(positions: Sequence[int]) -> Iterator[Block]:
        done = 0
        with _explained(name):
            for batch in _batches(parquet, BLOCK_ROWS):
                numbers = range(done + 1, done + len(batch) + 1)
                done += len(batch)
                yield without_blank_rows(Block(numbers, [_cells(batch[p]) for p in positions]), _blank_test(batch))

    return Table(name, names, sample, read)


def _batches(parquet: Any, size: int) -> Iterator[Any]:
    import pyarrow as pa

    return (_flat(pa.Table.from_batches([batch])) for batch in parquet.iter_batches(size))


def _flat(table: Any) -> Any:
    """Nested fields become columns named `outer.inner`, as in JSON."""
    while not (flatter := table.flatten()).schema.equals(table.schema):
        table = flatter
    return table


def _cells(column: Any) -> list[str]:
    import pyarrow as pa

    if pa.types.is_float32(column.type):  # by way of its digits, or 0.1 would be 0.100000001
        column = column.cast(pa.string()).cast(pa.float64())
    values = column.to_pylist()
    if pa.types.is_fixed_size_binary(column.type):  # a key such as a UUID
        values = [value and value.hex() for value in values]
    return column_text(values)


def _blank_test(batch: Any) -> Callable[[int], bool]:
    return lambda row: not any(cell_text(column[row].as_py()).strip() for column in batch.columns)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    import pyarrow as pa

    try:
        yield
    except (pa.ArrowException, OSError, UnicodeError, OverflowError) as error:
        raise InputError(
            f"{name} is a damaged or unfinished Parquet file ({error}). Copy or export it again."
        ) from None
