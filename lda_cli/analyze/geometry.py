"""How far topics are from one another, and where that puts them on a map."""

import numpy as np

from lda_cli.core.arrays import top_indices
from lda_cli.core.comparison import Measure

PAIR_WORDS = 6_000_000  # the work allowed, in pairs of topics times words
CROSS_PAIR_WORDS = 100_000_000  # between two models, where the distances are the result itself
FEWEST_WORDS = 150
JACCARD_WORDS = 30
KL_SMOOTHING = 1e-4  # spread over all words, or one that a model lacks would make the divergence infinite


def distances(topic_word: np.ndarray) -> np.ndarray:
    """Jensen-Shannon distance in bits, from 0 to 1, between all pairs of topics.

    Exact for a few topics. With many, each topic is first cut to its heaviest words.
    """
    k = len(topic_word)
    cut, supports = _heaviest_words(topic_word, 2 * PAIR_WORDS // k**2)
    upper = np.zeros((k, k))
    for row, support in enumerate(supports[:-1]):
        upper[row, row + 1 :] = distance(cut[support, row][None], cut[support, row + 1 :].T)
    return upper + upper.T


def cross_distances(first: np.ndarray, second: np.ndarray, measure: Measure = "jensen-shannon") -> np.ndarray:
    """Each of some topics against each of some others, over the same words. KL is in bits; the rest run from 0 to 1."""
    if measure == "hellinger":
        return np.sqrt(np.clip(1 - (np.sqrt(first) @ np.sqrt(second).T).astype(np.float64), 0, 1))
    if measure == "kl":
        p, q = ((1 - KL_SMOOTHING) * side + KL_SMOOTHING / side.shape[1] for side in (first, second))
        return np.maximum(_x_log_x(p).sum(axis=1, dtype=np.float64)[:, None] - p @ np.log2(q).T, 0)
    if measure == "jaccard":
        p, q = _leading_words(first), _leading_words(second)
        shared = (p @ q.T).astype(np.float64)
        return 1 - shared / (p.sum(axis=1)[:, None] + q.sum(axis=1) - shared)
    k = len(first)
    cut, supports = _heaviest_words(np.concatenate([first, second]), CROSS_PAIR_WORDS // (k * len(second)))
    return np.array([distance(cut[words, row][None], cut[words, k:].T) for row, words in enumerate(supports[:k])])


def _heaviest_words(topic_word: np.ndarray, keep: int) -> tuple[np.ndarray, list[np.ndarray]]:
    """Words by topics, each topic a distribution over its own `keep` heaviest words; and where those are."""
    k, words = topic_word.shape
    keep = max(FEWEST_WORDS, keep)
    supports = [np.sort(top_indices(row, keep)) if keep < words else np.arange(words) for row in topic_word]
    used = np.flatnonzero(np.bincount(np.concatenate(supports)))
    supports = [np.searchsorted(used, support) for support in supports]
    cut = np.zeros((len(used), k), topic_word.dtype)
    for row, support in enumerate(supports):
        weights = topic_word[row, used[support]]
        cut[support, row] = weights / weights.sum()
    return cut, supports


def _leading_words(topic_word: np.ndarray) -> np.ndarray:
    """Ones at each topic's heaviest words. In a small vocabulary, those below the average weight would be chance."""
    marks = np.zeros(topic_word.shape, np.float32)
    for row, weights in enumerate(topic_word):
        words = top_indices(weights, JACCARD_WORDS)
        marks[row, words] = weights[words] >= min(weights.mean(), weights.max())
    return marks


def distance(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Between distributions along the last axis. Words that either one lacks may be left out of both."""
    shared = _x_log_x(first + second) - _x_log_x(first) - _x_log_x(second)
    return np.sqrt(np.clip(1 - shared.sum(axis=-1, dtype=np.float64) / 2, 0, 1))


def _x_log_x(values: np.ndarray) -> np.ndarray:
    return values * np.log2(np.maximum(values, 1e-30))


def positions(between: np.ndarray) -> np.ndarray:
    """Principal coordinates in two dimensions, scaled to lie within -1 to 1."""
    squared = between**2
    centred = squared - squared.mean(axis=0) - squared.mean(axis=1)[:, None] + squared.mean()
    values, vectors = np.linalg.eigh(-centred / 2)
    points = np.zeros((len(between), 2))
    for axis in range(min(2, len(between))):
        vector = vectors[:, -1 - axis]
        # An eigenvector's sign is arbitrary. Fixing it keeps the map from flipping between runs.
        points[:, axis] = vector * np.sign(vector[np.abs(vector).argmax()]) * np.sqrt(max(values[-1 - axis], 0))
    return points / max(np.abs(points).max(), 1e-6)


def neighbourly_order(between: np.ndarray) -> list[int]:
    """Topics in one line, made by joining the closest ends first, so that similar ones lie side by side."""
    k = len(between)
    chains = {topic: [topic] for topic in range(k)}  # by either end
    firsts, seconds = np.triu_indices(k, 1)
    order = np.argsort(between[firsts, seconds], kind="stable")
    for first, second in zip(firsts[order].tolist(), seconds[order].tolist(), strict=True):
        if first in chains and second in chains and chains[first] is not chains[second]:
            left, right = chains.pop(first), chains.pop(second)
            joined = (left if left[-1] == first else left[::-1]) + (right if right[0] == second else right[::-1])
            chains[joined[0]] = chains[joined[-1]] = joined
    return next(iter(chains.values()))
