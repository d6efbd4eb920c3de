"""Words, phrases and sentences are known by 64-bit hashes, so that blocks need no shared dictionary."""

import numpy as np
from xxhash import xxh3_64_intdigest

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_SLOT_BITS = 20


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


def hash_runs(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """A hash of each values[offsets[i]:offsets[i + 1]] that depends on its order; 0 for an empty one."""
    places = np.arange(len(values)) - np.repeat(offsets[:-1], np.diff(offsets))
    sums = np.zeros(len(values) + 1, np.uint64)
    np.cumsum(_mixed(values + places.view(np.uint64)), out=sums[1:])
    return np.diff(sums[offsets])


def count_distinct(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct values in order, and how often each occurs."""
    return np.unique(values, return_counts=True)


class HashIndex:
    """Finds hashes in a sorted array of them."""

    def __init__(self, hashes: np.ndarray) -> None:
        self.hashes = hashes
        self._occupied = np.zeros(2**_SLOT_BITS, bool)  # turns most absent hashes away without a search
        self._occupied[self._slots(hashes)] = True

    @classmethod
    def of(cls, hashes: np.ndarray | list[int]) -> "HashIndex":
        return cls(count_distinct(np.asarray(hashes, np.uint64))[0])

    def __len__(self) -> int:
        return len(self.hashes)

    @staticmethod
    def _slots(hashes: np.ndarray) -> np.ndarray:
        return (hashes >> np.uint64(64 - _SLOT_BITS)).view(np.int64)

    def find(self, hashes: np.ndarray) -> np.ndarray:
        """The position of each, or -1."""
        positions = np.full(len(hashes), -1)
        likely = np.flatnonzero(self._occupied[self._slots(hashes)])
        nearest = np.searchsorted(self.hashes, hashes[likely]).clip(max=len(self) - 1)
        positions[likely] = np.where(self.hashes[nearest] == hashes[likely], nearest, -1)
        return positions

    def holds(self, hashes: np.ndarray) -> np.ndarray:
        return self.find(hashes) >= 0
