"""Arrays that live in mapped files, so that a corpus never has to fit in memory."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import DTypeLike

IN_MEMORY_BYTES = 16 * 2**20

_scratch_folder: ContextVar[Path | None] = ContextVar("scratch_folder", default=None)


@contextmanager
def scratch_in(folder: Path) -> Iterator[None]:
    """Back large working arrays with nameless files in `folder`, which vanish however the process ends."""
    token = _scratch_folder.set(folder)
    try:
        yield
    finally:
        _scratch_folder.reset(token)


def scratch_array(length: int, dtype: DTypeLike) -> np.ndarray:
    """Zeros: in memory when small, else in a mapped file."""
    folder, size = _scratch_folder.get(), length * np.dtype(dtype).itemsize
    if folder is None or size <= IN_MEMORY_BYTES:
        return np.zeros(length, dtype)
    with tempfile.TemporaryFile(dir=folder) as file:
        # Written out, not sparse: a full disk is then an error here and not a crash on first touch.
        for _ in range(0, size, 2**20):
            file.write(bytes(2**20))
        file.flush()
        return np.asarray(np.memmap(file, dtype, "r+", shape=length))


def map_array(path: Path) -> np.ndarray:
    """Map a .npy file. Copy-on-write keeps the file safe and gives Numba one array type to compile for."""
    return np.asarray(np.load(path, mmap_mode="c"))


class ArrayWriter:
    """Writes a one-dimensional .npy file piece by piece, after the first `keep` values of one that was cut short."""

    def __init__(self, path: Path, dtype: DTypeLike, keep: int = 0) -> None:
        self.length = keep
        self._dtype = np.dtype(dtype)
        self._file = path.open("r+b" if keep else "wb")
        self._write_header()
        self._file.truncate(self._file.seek(keep * self._dtype.itemsize, os.SEEK_CUR))

    def append(self, values: np.ndarray) -> None:
        self._file.write(np.ascontiguousarray(values, self._dtype).data)
        self.length += len(values)

    def sync(self) -> None:
        self._file.flush()
        os.fsync(self._file.fileno())

    def _write_header(self) -> None:
        # NumPy pads the header so that the length can grow in place.
        header = {"descr": self._dtype.str, "fortran_order": False, "shape": (self.length,)}
        np.lib.format.write_array_header_1_0(self._file, header)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._file:
            self._file.seek(0)
            self._write_header()


def offsets_of(lengths: np.ndarray) -> np.ndarray:
    """Where each of several runs starts in one flat array, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def unit_rows(rows: np.ndarray) -> np.ndarray:
    """A vector, or each row of a matrix, scaled to length 1. Zeros stay zeros."""
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12)


def top_indices(values: np.ndarray, n: int) -> np.ndarray:
    """Positions of the n largest values, largest first; ties go to the earlier position."""
    if n >= len(values):
        return np.argsort(-values, kind="stable")
    candidates = np.flatnonzero(values >= np.partition(values, -n)[-n])
    return candidates[np.argsort(-values[candidates], kind="stable")[:n]]
