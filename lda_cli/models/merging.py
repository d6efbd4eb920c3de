"""Merging the topics that are least worth telling apart."""

import numpy as np

from lda_cli.core.arrays import top_indices
from lda_cli.core.corpus import Corpus
from lda_cli.core.threads import run_all
from lda_cli.models.coherence import TOP_WORDS, npmi
from lda_cli.models.kernels import tallies

NEIGHBOURS = 4
COHERENCE_WEIGHT = 1.5  # giving up 0.46 of NPMI doubles the cost of a merge; more would cost perplexity


def merge_costs(
    counts: np.ndarray, sizes: np.ndarray, losses: np.ndarray, reference: Corpus, workers: int
) -> np.ndarray:
    """Weigh the log-likelihood that each merge would lose. `counts` is words by topics.

    By that loss alone, small sharp topics would go first and large vague ones would stay. So it is scaled by how
    distinct the two are, which is its share of what wholly separate topics would lose, and by the coherence lost.
    """
    k, losses = len(losses), np.maximum(losses, 0)
    losses *= losses / np.maximum(_entropies_of_choice(sizes), 1)
    np.fill_diagonal(losses, np.inf)
    nearest = np.argsort(losses, axis=1, kind="stable")[:, : min(NEIGHBOURS, k - 1)]
    pairs = np.column_stack([np.repeat(np.arange(k), nearest.shape[1]), nearest.ravel()])
    first, second = np.unique(np.sort(pairs, axis=1), axis=0).T
    coherence = npmi(reference, _top_words(counts, first, second), workers)
    lost = np.full((k, k), 3.0)
    lost[first, second] = lost[second, first] = coherence[first] + coherence[second] - coherence[k:]
    return losses * np.exp(COHERENCE_WEIGHT * lost)


def cheapest_merges(costs: np.ndarray, n: int) -> np.ndarray:
    """New labels for the topics after n merges. A group takes the place of its first member."""
    labels, costs = np.arange(len(costs)), costs.copy()
    for _ in range(n):
        kept, gone = sorted(np.unravel_index(costs.argmin(), costs.shape))
        labels[labels == gone] = kept
        # What a second merge would cost is only a guess, so it must be clearly cheap.
        costs[kept] = costs[:, kept] = 2 * np.maximum(costs[kept], costs[gone])
        costs[gone] = costs[:, gone] = np.inf
    return np.unique(labels, return_inverse=True)[1]


def likelihood_losses(counts: np.ndarray, workers: int) -> np.ndarray:
    """What the words lose when a pair of topics shares one distribution. It needs no documents."""
    k = counts.shape[1]
    workers = min(workers, 1 + counts.size // 2**17)

    def tally(first: int) -> np.ndarray:
        overlaps = np.zeros((k, k), np.int64)
        tallies.add_overlaps(counts, first, workers, overlaps)
        return overlaps

    overlaps = np.sum(run_all(tally, range(workers)), axis=0) / tallies.OVERLAP_UNIT
    losses = _entropies_of_choice(overlaps.diagonal()) - (overlaps + overlaps.T)
    np.fill_diagonal(losses, np.inf)
    return losses


def _entropies_of_choice(sizes: np.ndarray) -> np.ndarray:
    """For each pair of topics, the information needed to say which of the two each of their tokens is in."""
    sizes = np.maximum(sizes, 1e-9)
    pooled, alone = sizes[:, None] + sizes, sizes * np.log(sizes)
    return pooled * np.log(pooled) - (alone[:, None] + alone)


def _top_words(counts: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Each topic's top words, then each pair's, which are sought among its members' leading ones."""
    leading = tallies.leading_words(counts, min(3 * TOP_WORDS, len(counts)))
    n = min(TOP_WORDS, len(counts))
    pooled = []
    for a, b in zip(first, second, strict=True):
        words = np.union1d(leading[a], leading[b])
        pooled.append(words[top_indices(counts[words, a] + counts[words, b], n)])
    return np.concatenate([leading[:, :n], pooled])
