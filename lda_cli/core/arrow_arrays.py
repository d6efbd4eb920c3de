"""Arrow arrays made from buffers, because `pyarrow.array` and `to_numpy` import pandas, which is slow."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from lda_cli.core.arrays import offsets_of

if TYPE_CHECKING:
    import pyarrow as pa


def numbers(values: np.ndarray, present: np.ndarray | None = None) -> pa.Array:
    """Null wherever `present` is false."""
    import pyarrow as pa

    buffers = [None if present is None else _bits(present), pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def strings(texts: Iterable[str]) -> pa.Array:
    import pyarrow as pa

    encoded = [text.encode() for text in texts]
    offsets = offsets_of(np.fromiter(map(len, encoded), np.int64, len(encoded))).astype(np.int32)
    return pa.Array.from_buffers(
        pa.string(), len(encoded), [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    )


def lists(items: pa.Array, lengths: np.ndarray) -> pa.Array:
    """Runs of items. An empty run is null."""
    import pyarrow as pa

    buffers = [_bits(lengths > 0), pa.py_buffer(offsets_of(lengths).astype(np.int32))]
    return pa.Array.from_buffers(pa.list_(items.type), len(lengths), buffers, children=[items])


def _bits(flags: np.ndarray) -> pa.Buffer:
    import pyarrow as pa

    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def as_numpy(integers: pa.Array) -> np.ndarray:
    """Of signed integers with no nulls."""
    size = integers.type.byte_width
    return np.frombuffer(integers.buffers()[1], f"i{size}", len(integers), integers.offset * size)
