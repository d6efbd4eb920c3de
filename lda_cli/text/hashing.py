"""Words, phrases and sentences are known by 64-bit hashes, so that blocks need no shared dictionary."""

import numpy as np
from xxhash import xxh3_64_intdigest

from lda_cli.core.corpus import block_bounds

FIT_IN_CACHE = 2**17  # tokens; longer arrays are worked through in pieces
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_SPARE_BITS, _MOST_SLOT_BITS = 4, 22


hash_bytes = xxh3_64_intdigest


def hash_word(word: str) -> int:
    return hash_bytes(word.encode("utf-8", "replace"))


def is_stray(hashes: np.ndarray) -> np.ndarray:
    """A stray is a Chinese character that is no word, but may complete one. Its code point serves as its hash."""
    return hashes < 0x110000


def _mixed(values: np.ndarray) -> np.ndarray:
    values = values * _GOLDEN
    values ^= values >> np.uint64(32)
    return values


def hash_pairs(hashes: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """A hash of each hashes[first[i]] followed by hashes[second[i]]."""
    return (_mixed(hashes) * _GOLDEN).take(first) + hashes.take(second)


def hash_runs(values: np.ndarray, ids: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """A hash of each values[ids[offsets[i]:offsets[i + 1]]] that depends on its order; 0 for an empty one."""
    hashes = np.zeros(len(offsets) - 1, np.uint64)
    for first, stop in block_bounds(offsets, FIT_IN_CACHE):
        some, bounds = values.take(ids[offsets[first] : offsets[stop]]), offsets[first : stop + 1] - offsets[first]
        places = np.arange(len(some)) - np.repeat(bounds[:-1], np.diff(bounds))
        sums = np.zeros(len(some) + 1, np.uint64)
        np.cumsum(_mixed(some + places.view(np.uint64)), out=sums[1:])
        hashes[first:stop] = np.diff(sums.take(bounds))
    return hashes


def count_distinct(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted distinct values and their counts. Without counts, np.unique is slower here and imports numpy.ma."""
    return np.unique(values, return_counts=True)


class HashIndex:
    """Finds hashes in a sorted array of them."""

    def __init__(self, hashes: np.ndarray) -> None:
        self.hashes = hashes
        self._bits = min(len(hashes).bit_length() + _SPARE_BITS, _MOST_SLOT_BITS)
        # A table by leading bits turns most absent hashes away, and finds most present ones, without a search.
        self._guesses = np.full(2**self._bits, -1, np.int32)
        self._guesses[self._slots(hashes)] = np.arange(len(hashes))

    @classmethod
    def of(cls, hashes: np.ndarray | list[int]) -> "HashIndex":
        return cls(count_distinct(np.asarray(hashes, np.uint64))[0])

    def __len__(self) -> int:
        return len(self.hashes)

    def _slots(self, hashes: np.ndarray) -> np.ndarray:
        return (hashes >> np.uint64(64 - self._bits)).view(np.int64)

    def find(self, hashes: np.ndarray) -> np.ndarray:
        """The position of each, or -1."""
        positions = self._guesses.take(self._slots(hashes))
        guessed = np.flatnonzero(positions >= 0)
        wrong = guessed[self.hashes.take(positions.take(guessed)) != hashes.take(guessed)]
        nearest = np.searchsorted(self.hashes, hashes[wrong]).clip(max=len(self) - 1)
        positions[wrong] = np.where(self.hashes[nearest] == hashes[wrong], nearest, -1)
        return positions

    def holds(self, hashes: np.ndarray) -> np.ndarray:
        return self.find(hashes) >= 0
