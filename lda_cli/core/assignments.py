"""Every document's topic shares, stored sparsely in mapped files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lda_cli.core.arrays import ArrayWriter, map_array, offsets_of

BLOCK_CELLS = 2**21


@dataclass(frozen=True)
class Assignments:
    """Row d lists topic_ids[columns[i]] with shares[i] for i in offsets[d]:offsets[d + 1], largest first.

    A document with no known word lists nothing. Any other lists its main topic, and each share that is at least
    the floor given to `write`.
    """

    topic_ids: list[int]
    offsets: np.ndarray  # int64
    columns: np.ndarray  # int16
    shares: np.ndarray  # float32

    @staticmethod
    def floor_for(least_shown: float, k: int) -> float:
        """Small enough that what is left out hardly moves a mean share."""
        return min(least_shown, 0.2 / k)

    @classmethod
    def write(cls, folder: Path, topic_ids: list[int], blocks: Iterable[np.ndarray], floor: float) -> Assignments:
        """Store documents-by-topics blocks, whose rows sum to 1 or are all zero."""
        floor = cls.floor_for(floor, len(topic_ids))
        np.save(folder / "topic_ids.npy", np.array(topic_ids, np.int64))
        with (
            ArrayWriter(folder / "share_offsets.npy", np.int64) as offsets,
            ArrayWriter(folder / "share_columns.npy", np.int16) as columns,
            ArrayWriter(folder / "shares.npy", np.float32) as shares,
        ):
            offsets.append(np.zeros(1))
            for block in blocks:
                rows, kept = np.nonzero((block >= floor) & (block > 0))
                values = block[rows, kept]
                order = np.argsort(rows - values.astype(np.float64) / 2, kind="stable")
                offsets.append(offsets_of(np.bincount(rows, minlength=len(block)))[1:] + shares.length)
                columns.append(kept[order])
                shares.append(values[order])
        return cls.load(folder)

    @classmethod
    def load(cls, folder: Path) -> Assignments:
        arrays = (map_array(folder / f"{name}.npy") for name in ("share_offsets", "share_columns", "shares"))
        return cls(np.load(folder / "topic_ids.npy").tolist(), *arrays)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def main(self, first: int = 0, stop: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Each document's main column (-1 for none) and its share there."""
        offsets = self.offsets[first : None if stop is None else stop + 1]
        assigned = offsets[1:] > offsets[:-1]
        columns, shares = np.full(len(assigned), -1, np.int16), np.zeros(len(assigned), np.float32)
        leading = offsets[:-1][assigned]
        columns[assigned], shares[assigned] = self.columns[leading], self.shares[leading]
        return columns, shares

    def blocks(self) -> Iterator[tuple[int, np.ndarray]]:
        """Dense blocks, each with the row at which it starts. What was left out is spread evenly."""
        k = len(self.topic_ids)
        size = max(1, BLOCK_CELLS // k)
        for first in range(0, len(self), size):
            offsets = self.offsets[first : first + size + 1]
            listed, span = np.diff(offsets), slice(offsets[0], offsets[-1])
            rows = np.repeat(np.arange(len(listed)), listed)
            rest = np.maximum(1 - np.bincount(rows, self.shares[span], len(listed)), 0)
            block = np.empty((len(listed), k), np.float32)
            block[:] = np.where(listed > 0, rest / np.maximum(k - listed, 1), 0)[:, None]
            block[rows, self.columns[span]] = self.shares[span]
            yield first, block
