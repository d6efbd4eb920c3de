"""Merging the topics that are least worth telling apart."""

import numpy as np

from lda_cli.core.threads import run_all
from lda_cli.models.kernels import tallies


def merge_costs(counts: np.ndarray, workers: int) -> np.ndarray:
    """The log-likelihood that the words lose when two topics share one distribution. `counts` is words by topics."""
    k = counts.shape[1]

    def tally(first: int) -> np.ndarray:
        overlaps = np.zeros((k, k), np.int64)
        tallies.add_overlaps(counts[first::workers], overlaps)
        return overlaps

    overlaps = np.sum(run_all(tally, range(workers)), axis=0)
    sizes = np.maximum(counts.sum(axis=0), 1e-9)
    pooled, alone = sizes[:, None] + sizes, sizes * np.log(sizes)
    costs = pooled * np.log(pooled) - (alone[:, None] + alone) - overlaps - overlaps.T
    np.fill_diagonal(costs, np.inf)
    return costs


def cheapest_merges(costs: np.ndarray, n: int) -> np.ndarray:
    """New labels for the topics after merging n disjoint pairs. A pair takes the place of its earlier member."""
    labels, free = np.arange(len(costs)), np.ones(len(costs), bool)
    first, second = np.triu_indices(len(costs), 1)
    for pair in np.argsort(costs[first, second], kind="stable"):
        if n == 0:
            break
        if free[first[pair]] and free[second[pair]]:
            free[[first[pair], second[pair]]] = False
            labels[second[pair]], n = first[pair], n - 1
    return np.unique(labels, return_inverse=True)[1]
