"""Candidate words, as a segmenter finds them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np

UNWANTED = "\t"  # put before a piece whose part of speech is not wanted


def numbered(words: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """The distinct words, and each word's place among them. Given an iterator, it holds no repeated word."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, words), np.int32)
    return list(numbers), ids


@dataclass(frozen=True)
class Pieces:
    """Piece p is words[ids[p]], and lies at starts[p]:ends[p] on the page."""

    words: list[str]
    ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray

    @classmethod
    def of(cls, found: list[tuple[str, int, int]]) -> Pieces:
        """From each piece with its start and end."""
        places = np.array([(start, end) for _, start, end in found], np.int64).reshape(-1, 2)
        return cls(*numbered(word for word, _, _ in found), places[:, 0], places[:, 1])

    def where(self, mask: np.ndarray) -> Pieces:
        ids = self.ids[mask]
        used = np.bincount(ids, minlength=len(self.words)) > 0
        words = [self.words[i] for i in np.flatnonzero(used).tolist()]
        return Pieces(words, (np.cumsum(used, dtype=np.int32) - 1)[ids], self.starts[mask], self.ends[mask])

    @classmethod
    def interleaved(cls, parts: list[Pieces]) -> Pieces:
        """All parts in reading order, with their lists of words end to end."""
        if len(parts) == 1:
            return parts[0]
        words: list[str] = []
        columns = []
        for part in parts:
            columns.append((part.ids + len(words), part.starts, part.ends))
            words += part.words
        ids, starts, ends = map(np.concatenate, zip(*columns, strict=True))
        order = np.argsort(starts, kind="stable")
        return cls(words, ids[order], starts[order], ends[order])
