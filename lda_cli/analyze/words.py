"""Which words describe a topic."""

from dataclasses import dataclass

import numpy as np

from lda_cli.analyze.run_data import RunData
from lda_cli.analyze.signs import shown_weights
from lda_cli.core.arrays import top_indices
from lda_cli.core.findings import Lexicon, Word

BLEND = 0.55  # the λ of relevance: 1 ranks by weight alone, 0 by distinctiveness alone
POOL = 1000  # only a topic's heaviest words compete, since among rare ones distinctiveness is chance
EXCLUSIVE_POOL = 200
SLIDER_DEPTH = 30
SLIDER_STEPS = np.linspace(0, 1, 51)[:, None]
_TINY = 1e-30


@dataclass(frozen=True)
class Ranking:
    """One topic's word ids, best first, in three orders."""

    blended: np.ndarray
    frequent: np.ndarray
    exclusive: np.ndarray


class WordUse:
    """How the topics divide the words among them."""

    def __init__(self, topic_word: np.ndarray, sizes: np.ndarray) -> None:
        self.topic_word = topic_word
        self.sizes = np.maximum(sizes, 1e-6)
        self.topic_shares = self.sizes / self.sizes.sum()
        self.overall = np.maximum(np.einsum("t,tw->w", self.topic_shares.astype(np.float32), topic_word), _TINY)

    def exclusivity(self, row: int, word_ids: np.ndarray) -> np.ndarray:
        return np.minimum(self.topic_word[row, word_ids] * self.topic_shares[row] / self.overall[word_ids], 1)

    def shares(self, word_ids: np.ndarray) -> np.ndarray:
        """Topics by words: the part of each word's uses in each topic."""
        return self.topic_word[:, word_ids] * self.topic_shares[:, None].astype(np.float32) / self.overall[word_ids]

    def relevance(self, row: int, word_ids: np.ndarray, blend: float | np.ndarray) -> np.ndarray:
        weights = np.maximum(self.topic_word[row, word_ids], _TINY)
        return np.log(weights) - (1 - blend) * np.log(self.overall[word_ids])

    def rank(self, row: int, count: int) -> Ranking:
        """At least `count` words in each order, if the vocabulary has so many."""
        frequent = top_indices(self.topic_word[row], max(POOL, count))
        used = np.count_nonzero(self.topic_word[row, frequent] * self.sizes[row] >= 0.5)
        frequent = frequent[: max(used, count)]
        common = frequent[: max(EXCLUSIVE_POOL, count)]
        # Shrunk by a few uses, so that a word seen twice does not outrank one seen a hundred times.
        uses = self.overall[common] * self.sizes.sum()
        return Ranking(
            frequent[top_indices(self.relevance(row, frequent, BLEND), count)],
            frequent,
            common[top_indices(self.exclusivity(row, common) * uses / (uses + 2), count)],
        )

    def salient(self, count: int) -> np.ndarray:
        """Frequent words that say most about the topic they came from (Chuang, Manning and Heer's saliency)."""
        common = top_indices(self.overall, 2 * POOL)
        shares = np.maximum(self.shares(common), _TINY)
        information = (shares * np.log(shares / self.topic_shares[:, None])).sum(axis=0)
        return common[top_indices(self.overall[common] * (information + 1e-6), count)]


def describe(run: RunData, use: WordUse, row: int, word_ids: np.ndarray) -> list[Word]:
    figures = zip(word_ids, shown_weights(run, row, word_ids), use.exclusivity(row, word_ids), strict=True)
    return [Word(run.word(word_id), float(weight), float(share)) for word_id, weight, share in figures]


def build_lexicon(run: RunData, use: WordUse, rankings: list[Ranking], order: list[int]) -> Lexicon:
    depth = min(SLIDER_DEPTH, max(10, 3000 // len(order)))
    candidates = []
    for row in order:
        pool = rankings[row].frequent
        if len(pool) > depth:
            best = np.argpartition(-use.relevance(row, pool, SLIDER_STEPS), depth, axis=1)[:, :depth]
            pool = pool[np.flatnonzero(np.bincount(best.ravel()))]
        candidates.append(pool)
    salient = use.salient(SLIDER_DEPTH)
    word_ids = np.flatnonzero(np.bincount(np.concatenate([salient, *candidates])))
    return Lexicon(
        words=[run.word(word_id) for word_id in word_ids.tolist()],
        frequency=run.corpus.word_counts()[word_ids],
        overall=use.overall[word_ids],
        weights=np.maximum(use.topic_word[:, word_ids][order], _TINY),
        shares=use.shares(word_ids)[order],
        candidates=[np.searchsorted(word_ids, pool).tolist() for pool in candidates],
        depth=depth,
        salient=np.searchsorted(word_ids, salient).tolist(),
    )
