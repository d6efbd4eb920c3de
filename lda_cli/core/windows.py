"""Cutting a run's times into consecutive windows of the calendar."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

import numpy as np

from lda_cli.core.arrays import scratch_array

Unit = Literal["hour", "day", "week", "month"]

MAX_WINDOWS = 10_000
_BLOCK_ROWS = 2**20
_DAY = np.timedelta64(1, "D")
_MONDAY = np.datetime64("1970-01-05T00:00:00")
_SECONDS = {"hour": 3600, "day": 86_400, "week": 604_800, "month": 2_629_746}  # an average month
_YEAR = 366 * 86_400


@dataclass(frozen=True)
class Windows:
    """`count` windows of `size` units each. Times are datetime64[s] on a local clock, NaT where there is none."""

    unit: Unit
    size: int
    first: int  # the unit with which window 0 starts, as `units_of` counts them
    count: int
    since: np.datetime64 | None = None  # these two may cut the first and the last window short
    before: np.datetime64 | None = None
    strays: int = 0  # rows left out for being dated far from all the rest
    overflow: int = 0  # rows left out because there would be too many windows

    @classmethod
    def covering(
        cls,
        times: np.ndarray,
        unit: Unit,
        size: int = 1,
        start: date | None = None,
        end: date | None = None,
        limit: int = MAX_WINDOWS,
    ) -> Windows:
        """Windows from `start` to the end of the day `end`, or as far as the times reach, if any is inside.

        Without `start` they follow the calendar (three months are a quarter), so that they do not shift when the
        oldest rows leave the input.
        """
        since = None if start is None else np.datetime64(start, "s")
        before = None if end is None else np.datetime64(end, "s") + _DAY
        origin = 0 if since is None else int(units_of(since, unit))
        grid = cls(unit, size, origin, 0, since, before)
        numbers, rows = tally(grid._numbers(block[grid._in_range(block)]) for block in blocks_of(times))
        if not len(numbers):
            return grid

        low, high = _without_strays(numbers, rows, size * _SECONDS[unit])
        kept = slice(low if since is None else 0, high if before is None else None)
        strays, numbers, rows = int(rows.sum() - rows[kept].sum()), numbers[kept], rows[kept]
        first = numbers[0] if since is None else 0
        last = numbers[-1] if before is None else grid._numbers(before - 1)
        overflow = 0
        if last - first >= limit:
            kept = _fullest_stretch(numbers, rows, limit)
            overflow, (first, last) = int(rows.sum() - rows[kept].sum()), numbers[kept][[0, -1]]
        count = int(last - first) + 1
        return replace(grid, first=origin + int(first) * size, count=count, strays=strays, overflow=overflow)

    def __len__(self) -> int:
        return self.count

    def locate(self, times: np.ndarray) -> np.ndarray:
        """Each time's window, or -1."""
        found = scratch_array(len(times), np.int16)
        found[:] = -1
        for block, answers in zip(blocks_of(times), blocks_of(found), strict=True):
            inside = self._in_range(block)
            numbers = self._numbers(block[inside])
            answers[inside] = np.where((numbers >= 0) & (numbers < self.count), numbers, -1)
        return found

    def labels(self) -> list[str]:
        """Each window's first month, day or hour: "2024-03", "2024-03-04" or "2024-03-04 13:00"."""
        precision = {"month": "M", "hour": "m"}.get(self.unit, "D")
        return [str(edge).replace("T", " ") for edge in self._edges()[:-1].astype(f"datetime64[{precision}]")]

    def spans(self) -> list[tuple[str, str]]:
        """Each window's first and last second, in ISO 8601."""
        edges = self._edges()
        edges = edges if self.since is None else np.maximum(edges, self.since)
        edges = edges if self.before is None else np.minimum(edges, self.before)
        return list(zip(edges[:-1].astype(str).tolist(), (edges[1:] - 1).astype(str).tolist(), strict=True))

    def _edges(self) -> np.ndarray:
        units = self.first + self.size * np.arange(self.count + 1)
        if self.unit == "month":
            return units.astype("datetime64[M]").astype("datetime64[s]")
        return _MONDAY + units * _SECONDS[self.unit]

    def _numbers(self, times: np.ndarray | np.datetime64) -> np.ndarray:
        return (units_of(times, self.unit) - self.first) // self.size

    def _in_range(self, times: np.ndarray) -> np.ndarray:
        inside = ~np.isnat(times)
        if self.since is not None:
            inside &= times >= self.since
        if self.before is not None:
            inside &= times < self.before
        return inside


def units_of(times: np.ndarray | np.datetime64, unit: Unit) -> np.ndarray:
    """Whole months since a certain January, or hours, days or weeks since the start of a certain Monday."""
    if unit == "month":
        return np.asarray(times).astype("datetime64[M]").astype(np.int64)
    return (np.asarray(times) - _MONDAY).astype(np.int64) // _SECONDS[unit]


def blocks_of(values: np.ndarray) -> Iterator[np.ndarray]:
    return (values[first : first + _BLOCK_ROWS] for first in range(0, len(values), _BLOCK_ROWS))


def tally(blocks: Iterator[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The distinct integers of all blocks, in order, and how often each occurs."""
    values, counts = np.zeros(0, np.int64), np.zeros(0, np.int64)
    for block in blocks:
        more_values, more_counts = np.unique(block, return_counts=True)
        values, places = np.unique(np.concatenate([values, more_values]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([counts, more_counts])).astype(np.int64)
    return values, counts


def _without_strays(numbers: np.ndarray, rows: np.ndarray, seconds: int) -> tuple[int, int]:
    """The bounds of the occupied windows that remain once slips and placeholders, such as 1970, are cut off."""
    earlier, total = np.cumsum(rows), rows.sum()
    lower, upper = np.searchsorted(earlier, [total / 4, 3 * total / 4])
    gaps = np.diff(numbers) - 1
    beyond = np.minimum(earlier, total - earlier)[:-1]
    long = gaps > max(3 * (numbers[upper] - numbers[lower]), min(100, _YEAR / seconds))
    cuts = np.flatnonzero(long & ((beyond <= max(3, total / 100)) | (gaps * seconds > 20 * _YEAR))) + 1
    return int(cuts[cuts <= lower].max(initial=0)), int(cuts[cuts > upper].min(initial=len(numbers)))


def _fullest_stretch(numbers: np.ndarray, rows: np.ndarray, limit: int) -> slice:
    """The occupied windows within `limit` of one another that hold the most rows; the latest, if several do."""
    starts = np.searchsorted(numbers, numbers - limit, side="right")
    held = np.cumsum(rows) - (np.cumsum(rows) - rows)[starts]
    last = len(held) - 1 - int(held[::-1].argmax())
    return slice(int(starts[last]), last + 1)
