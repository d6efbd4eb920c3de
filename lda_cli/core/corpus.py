"""Documents as word ids."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path

import numpy as np

from lda_cli.core.arrays import map_array, offsets_of, scratch_array

BLOCK_TOKENS = 2**20
BLOCK_DOCUMENTS = 2**15


@dataclass(frozen=True)
class Vocabulary:
    """A word's id is its position. The commonest words come first, which keeps their rows together in cache."""

    words: list[str]  # as people see them ("delivery"); unique, and free of white space
    keys: list[str]  # what the words are matched by, from one run to the next ("deliveri"); unique

    def __len__(self) -> int:
        return len(self.words)

    def positions_in(self, other: Vocabulary) -> np.ndarray:
        """Each word's id in `other`, or -1."""
        index = {key: i for i, key in enumerate(other.keys)}
        return np.array([index.get(key, -1) for key in self.keys], np.int64)

    def save(self, folder: Path) -> None:
        for name, lines in (("words.txt", self.words), ("keys.txt", self.keys)):
            (folder / name).write_text("".join(line + "\n" for line in lines), encoding="utf-8", newline="\n")

    @classmethod
    def load(cls, folder: Path) -> Vocabulary:
        return cls(*((folder / name).read_text(encoding="utf-8").split() for name in ("words.txt", "keys.txt")))


@dataclass(frozen=True)
class Corpus:
    """Document d is tokens[offsets[d]:offsets[d + 1]], in reading order. It may be empty."""

    tokens: np.ndarray  # int32
    offsets: np.ndarray  # int64, from 0
    vocabulary: Vocabulary

    @classmethod
    def of(cls, documents: Sequence[Sequence[int]], vocabulary: Vocabulary) -> Corpus:
        lengths = np.array([len(document) for document in documents], np.int64)
        return cls(np.fromiter(chain.from_iterable(documents), np.int32), offsets_of(lengths), vocabulary)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    def document(self, row: int) -> np.ndarray:
        return self.tokens[self.offsets[row] : self.offsets[row + 1]]

    def slice(self, first: int, stop: int) -> Corpus:
        offsets = self.offsets[first : stop + 1]
        return Corpus(self.tokens[offsets[0] : offsets[-1]], offsets - offsets[0], self.vocabulary)

    def blocks(self, tokens: int = BLOCK_TOKENS) -> Iterator[tuple[int, Corpus]]:
        """Runs of documents of bounded size, each with the row at which it starts."""
        return ((first, self.slice(first, stop)) for first, stop in block_bounds(self.offsets, tokens))

    def split(self, n: int) -> list[Corpus]:
        """n runs of documents with about as many tokens each."""
        cuts = np.searchsorted(self.offsets, np.arange(n) * (len(self.tokens) // n))
        return [self.slice(first, stop) for first, stop in pairwise([*cuts, len(self)])]

    def sample(self, tokens: int, seed: int) -> Corpus:
        """Random documents that hold about this many tokens; all of them if they hold no more."""
        if len(self.tokens) <= tokens:
            return self
        count = max(1, len(self) * tokens // len(self.tokens))
        return self.take(np.sort(np.random.default_rng(seed).choice(len(self), count, replace=False, shuffle=False)))

    def take(self, rows: np.ndarray) -> Corpus:
        offsets = scratch_array(len(rows) + 1, np.int64)
        for first in range(0, len(rows), BLOCK_DOCUMENTS):
            some = rows[first : first + BLOCK_DOCUMENTS]
            offsets[first : first + len(some) + 1] = offsets[first] + offsets_of(
                self.offsets[some + 1] - self.offsets[some]
            )
        tokens = scratch_array(int(offsets[-1]), np.int32)
        for first, stop in block_bounds(offsets, BLOCK_TOKENS):
            shift = np.repeat(self.offsets[rows[first:stop]] - offsets[first:stop], np.diff(offsets[first : stop + 1]))
            tokens[offsets[first] : offsets[stop]] = self.tokens[np.arange(offsets[first], offsets[stop]) + shift]
        return Corpus(tokens, offsets, self.vocabulary)

    def word_counts(self) -> np.ndarray:
        counts = np.zeros(len(self.vocabulary), np.int64)
        for _, block in self.blocks():
            counts += np.bincount(block.tokens, minlength=len(counts))
        return counts

    @classmethod
    def load(cls, folder: Path) -> Corpus:
        """Map tokens.npy and offsets.npy, which lie beside the vocabulary's files."""
        return cls(map_array(folder / "tokens.npy"), map_array(folder / "offsets.npy"), Vocabulary.load(folder))


def block_bounds(offsets: np.ndarray, tokens: int) -> Iterator[tuple[int, int]]:
    """The first and the stop of each run of documents with about this many tokens."""
    count = len(offsets) - 1
    by_tokens = np.searchsorted(offsets, np.arange(0, offsets[-1], tokens))
    return pairwise(sorted({*by_tokens.tolist(), *range(0, count, BLOCK_DOCUMENTS), count}))
