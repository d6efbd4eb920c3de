"""Adding up documents' shares by window, hour or weekday."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lda_cli.analyze.trends.evidence import Chance, Level


@dataclass(frozen=True)
class Totals:
    """Each is slots by topics. Documents without a topic count nowhere."""

    shares: np.ndarray
    leading: np.ndarray  # documents whose main topic it is

    @classmethod
    def empty(cls, slots: int, topics: int) -> Totals:
        return cls(np.zeros((slots, topics)), np.zeros((slots, topics), np.int64))

    @property
    def documents(self) -> np.ndarray:
        return self.leading.sum(axis=-1)

    @property
    def level(self) -> Level:
        return Level.of(self.shares, self.documents)

    def add(self, slots: np.ndarray, shares: np.ndarray, main: np.ndarray) -> None:
        """Count a block of documents, given each one's slot, shares and main column."""
        rows = np.argsort(slots, kind="stable")
        filled, starts = np.unique(slots[rows], return_index=True)
        self.shares[filled] += np.add.reduceat(shares[rows], starts, dtype=np.float64)
        np.add.at(self.leading, (slots, main), 1)


class Moments:
    """Running sums of each topic's shares, their squares and their cubes."""

    def __init__(self, topics: int) -> None:
        self._documents = 0
        self._sums = np.zeros((3, topics))

    def add(self, shares: np.ndarray) -> None:
        squares = shares * shares
        self._documents += len(shares)
        self._sums += [powers.sum(axis=0, dtype=np.float64) for powers in (shares, squares, squares * shares)]

    def chance(self) -> Chance:
        return Chance.from_moments(*self._sums / max(self._documents, 1))
