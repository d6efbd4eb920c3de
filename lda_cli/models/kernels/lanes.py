"""Sixteen float32 values at a time: the vocabulary in which the kernels are written.

These NumPy versions define what each operation means, down to the order of additions. `intrinsics.py` gives Numba
the same operations as vector instructions, so a kernel returns the same bits compiled or run by Python.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from lda_cli.core.compiled import Kernel

LANES = 16  # one cache line; LLVM maps it onto whatever registers the processor has

Lanes = np.ndarray
Index = int | np.integer


def load(array: np.ndarray, at: Index) -> Lanes:
    return array[at : at + LANES].astype(np.float32)


def store(array: np.ndarray, at: Index, values: Lanes) -> None:
    array[at : at + LANES] = values


def add_whole(array: np.ndarray, at: Index, values: Lanes) -> None:
    """Add the values' whole parts to an int64 array. Integer sums do not depend on who adds what first."""
    array[at : at + LANES] += values.astype(np.int32)


def fill(value: float | np.floating) -> Lanes:
    return np.full(LANES, value, np.float32)


def larger(first: Lanes, second: Lanes) -> Lanes:
    return np.where(first > second, first, second)


def only(value: np.float32, lane: Index) -> Lanes:
    """The value in one lane, and zeros in the rest."""
    return np.where(np.arange(LANES) == lane, value, np.float32(0))


def total(values: Lanes) -> np.float32:
    for half in (8, 4, 2, 1):
        values = values[:half] + values[half:]
    return values[0]


def locate(values: Lanes, target: np.float32) -> tuple[int, np.float32]:
    """Lay the values end to end: the lane in which `target` falls, and how far into it."""
    ends = values
    for shift in (1, 2, 4, 8):
        ends = ends + np.concatenate([np.zeros(shift, np.float32), ends[:-shift]])
    lane = int((ends[:-1] <= target).sum())
    return lane, target - (ends[lane - 1] if lane else np.float32(0))


def prefetch(array: np.ndarray, at: Index) -> None:
    """Ask for the cache line that holds array[at]."""


def claim(array: np.ndarray, at: Index) -> None:
    """Ask for that line in order to write to it, which takes it from the other cores' caches."""


def padded(k: int) -> int:
    """The width of a row that holds k topics."""
    return -(-k // LANES) * LANES


def aligned_zeros(shape: tuple[int, ...], dtype: type) -> np.ndarray:
    """Zeros that start on a cache line, so that no load straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    spare = np.zeros(size + 64, np.uint8)
    start = -spare.ctypes.data % 64
    return spare[start : start + size].view(dtype).reshape(shape)


def pad(values: np.ndarray, dtype: type = np.float32) -> np.ndarray:
    """Widen the last axis, which runs over topics, with zeros."""
    k = values.shape[-1]
    wide = aligned_zeros((*values.shape[:-1], padded(k)), dtype)
    wide[..., :k] = values
    return wide


def lane_kernel(function: Callable[..., Any]) -> Kernel:
    """Mark a function as a kernel that uses these operations."""
    return Kernel(function, extension="lda_cli.models.kernels.intrinsics")
