"""Which words and phrases make the vocabulary."""

from dataclasses import dataclass

import numpy as np

from lda_cli.core.errors import InputError
from lda_cli.settings.text import DictionarySettings
from lda_cli.text.hashing import HashIndex, is_stray

ALL, DISTINCT, CANNED = range(3)
"""Columns of the counts: a word's texts among all, among the distinct ones, and among repeated or all-stock ones."""

NO_WORDS = (
    "No words are left after cleaning: the texts are empty, or hold only numbers, signs and stopwords. "
    "Check data.text_field; `lda tokens --explain` shows why each word is dropped."
)

_MIN_DF_FROM = ((5000, 5), (1000, 3), (50, 2), (0, 1))  # distinct texts, and the automatic min_df from there on
_MAX_DF, _MAX_DF_FROM = 0.7, 100
_FEWEST_WORDS = 20  # automatic limits that leave fewer are lifted
_FEWEST_CANNED = 5
_MERGE_AT = 2**21


class Tally:
    """Sums rows of counts by hash, in memory proportional to the number of different hashes."""

    def __init__(self) -> None:
        self._hashes = [np.zeros(0, np.uint64)]
        self._counts = [np.zeros((0, 3), np.int32)]
        self._waiting = 0

    def add(self, hashes: np.ndarray, counts: np.ndarray) -> None:
        self._hashes.append(hashes)
        self._counts.append(counts.astype(np.int32))
        self._waiting += len(hashes)
        if self._waiting > max(_MERGE_AT, len(self._hashes[0]) // 2):
            self.totals()

    def totals(self) -> tuple[np.ndarray, np.ndarray]:
        hashes = np.concatenate(self._hashes)
        if len(hashes):
            order = np.argsort(hashes, kind="stable")  # each part is sorted already
            hashes = hashes[order]
            starts = np.flatnonzero(np.append(True, hashes[1:] != hashes[:-1]))
            counts = np.add.reduceat(np.concatenate(self._counts).take(order, axis=0), starts, dtype=np.int32)
            self._hashes, self._counts, self._waiting = [hashes[starts]], [counts], 0
        return self._hashes[0], self._counts[0]


@dataclass(frozen=True)
class Selection:
    words: HashIndex
    too_common: HashIndex
    summary: dict[str, int]


def select_words(
    tally: Tally, distinct: int, rows: int, settings: DictionarySettings, kept: HashIndex, stopped: HashIndex
) -> Selection:
    """Limits that the user set count all rows. Automatic ones count distinct texts, so repeats change nothing."""
    hashes, counts = tally.totals()
    present = counts.any(axis=1) & ~stopped.holds(hashes) & ~is_stray(hashes)
    hashes, counts = hashes[present], counts[present]
    if not len(hashes):
        raise InputError(NO_WORDS)
    rare, common = np.zeros((2, len(hashes)), bool)
    if settings.min_df != "auto":
        rare = counts[:, [ALL, CANNED]].max(axis=1) < _documents(settings.min_df, rows)
    if settings.max_df != "auto":
        common = counts[:, ALL] > _documents(settings.max_df, rows)

    if settings.min_df == "auto":
        least = next(least for size, least in _MIN_DF_FROM if distinct >= size)
        # A canned text keeps its words, so that its rows get a topic.
        seldom = (counts[:, DISTINCT] < least) & (counts[:, CANNED] < min(_FEWEST_CANNED, 2 * least - 1))
        rare = seldom if np.count_nonzero(~seldom & ~common) >= _FEWEST_WORDS else rare
    if settings.max_df == "auto" and distinct >= _MAX_DF_FROM:
        everywhere = counts[:, DISTINCT] > _MAX_DF * distinct
        common = everywhere if np.count_nonzero(~rare & ~everywhere) >= _FEWEST_WORDS else common

    is_kept = kept.holds(hashes)
    rare, common = rare & ~is_kept, common & ~is_kept
    chosen = np.flatnonzero(~rare & ~common)
    if not len(chosen):
        raise InputError(
            f"None of the {len(hashes):,} words is within dictionary.min_df ({settings.min_df}) and "
            f"dictionary.max_df ({settings.max_df}). Widen them, or set both to auto."
        )
    ranked = chosen[np.lexsort((-counts[chosen, ALL], -counts[chosen, DISTINCT], ~is_kept[chosen]))]
    room = max(settings.max_features, int(is_kept.sum()))
    summary = {
        "too_rare": int(rare.sum()),
        "too_common": int(common.sum()),
        "over_max_features": max(len(chosen) - room, 0),
    }
    return Selection(HashIndex.of(hashes[ranked[:room]]), HashIndex.of(hashes[common]), summary)


def _documents(limit: int | float, rows: int) -> float:
    return limit if isinstance(limit, int) else round(limit * rows, 6)
