"""Runs of words and of characters, by hash. Unlike topic words, they keep negations, signs and emoji."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lda_cli.core.arrays import offsets_of
from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.models.tfidf import inverse_frequencies, tfidf
from lda_cli.text.cleaning.characters import DIGIT, KANA, LETTER, kinds_of, lower
from lda_cli.text.cleaning.page import Page
from lda_cli.text.hashing import HashIndex, hash_runs
from lda_cli.text.workers import chunks_of

Hashes = tuple[np.ndarray, np.ndarray]  # each run's hash, and the text that it is in

MOST_GRAMS = 400_000
SPELT_CHARACTERS = 300  # a longer text has words enough to go by
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def word_runs(texts: list[str]) -> Hashes:
    """Words and pairs of words. A sign, or a Chinese or Japanese character, counts as a word."""
    codes, kinds, rows = _characters(texts)
    shown = np.flatnonzero(codes != ord(" "))
    in_word = (kinds == LETTER) | (kinds == DIGIT)
    starts = np.flatnonzero(~(in_word[shown] & in_word[shown - 1]))
    words = hash_runs(codes.astype(np.uint64) * _MULTIPLIER, shown, np.append(starts, len(shown)))
    return _runs(words, rows[shown[starts]], 2)


def character_runs(texts: list[str]) -> Hashes:
    """Two to five characters; one or two where each is a syllable."""
    codes, kinds, rows = _characters([text[:SPELT_CHARACTERS] for text in texts])
    return _runs(codes.astype(np.uint64), rows, 5, np.where(kinds >= KANA, 7, 3))


def _characters(texts: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Cleaned, in small letters, with one space at each end of a text and between its words."""
    page = Page(texts)
    codes = np.maximum(lower(page.codes), ord(" "))
    for start, end, _ in page.noise:
        codes[start + 1 : end] = ord(" ")
    rows = np.repeat(np.arange(len(texts)), np.diff(page.bounds))
    codes = codes[page.bounds[0] : page.bounds[-1]]
    kept = np.ones(len(codes), bool)
    kept[1:] = (codes[1:] != ord(" ")) | (codes[:-1] != ord(" ")) | (rows[1:] != rows[:-1])
    return codes[kept], kinds_of(codes[kept]), rows[kept]


def _runs(units: np.ndarray, rows: np.ndarray, longest: int, widths: np.ndarray | None = None) -> Hashes:
    """Every run of up to `longest` units within a text. With `widths`, only those that are 6 to 15 wide."""
    hashes, width, found = np.zeros(len(units), np.uint64), np.zeros(len(units), np.int64), []
    for size in range(1, longest + 1):
        last = slice(size - 1, None)
        count = len(units[last])
        hashes = (hashes[:count] + units[last]) * _MULTIPLIER
        hashes ^= hashes >> np.uint64(29)
        whole = rows[:count] == rows[last]
        if widths is not None:
            width = width[:count] + widths[last]
            whole &= (width >= 6) & (width <= 15)
        found.append((hashes[whole], rows[:count][whole]))
    return np.concatenate([part[0] for part in found]), np.concatenate([part[1] for part in found])


RUNS: dict[str, Callable[[list[str]], Hashes]] = {"word_runs": word_runs, "character_runs": character_runs}


@dataclass(frozen=True)
class Grams:
    """The runs of one kind that training met."""

    kind: str
    index: HashIndex
    idf: np.ndarray

    @classmethod
    def learn(cls, kind: str, texts: list[str], fewest: int) -> Grams:
        """Runs that occur fewer than `fewest` times are left out."""
        runs = _find(kind, texts)
        hashes, counts = np.unique(runs[0], return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[: np.clip(np.count_nonzero(counts >= fewest), 1, MOST_GRAMS)]
        index = HashIndex.of(hashes[commonest])
        return cls(kind, index, inverse_frequencies(known_runs(runs, index, len(texts))))

    def __call__(self, texts: list[str]) -> sparse.csr_array:
        return tfidf(known_runs(_find(self.kind, texts), self.index, len(texts)), self.idf)


def _find(kind: str, texts: list[str]) -> Hashes:
    hashes, rows, first = [], [], 0
    for chunk in chunks_of(texts):
        found = RUNS[kind](chunk)
        hashes.append(found[0])
        rows.append((found[1] + first).astype(np.int32))
        first += len(chunk)
    return np.concatenate(hashes), np.concatenate(rows)


def known_runs(runs: Hashes, index: HashIndex, count: int) -> Corpus:
    """`count` texts as bags of places in the index."""
    ids = index.find(runs[0])
    ids, rows = ids[ids >= 0], runs[1][ids >= 0]
    in_order = np.sort(rows.astype(np.int64) << 32 | ids).astype(np.int32)
    return Corpus(in_order, offsets_of(np.bincount(rows, minlength=count)), Vocabulary([""] * len(index), []))
