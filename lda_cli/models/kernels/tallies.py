"""Counts over a sampler's state. Spans and padded rows are as in `gibbs.py`."""

import math

import numpy as np
from numpy import uint64

from lda_cli.core.compiled import kernel


@kernel
def count_words(tokens: np.ndarray, topics: np.ndarray, counts: np.ndarray) -> None:
    for j in range(len(tokens)):
        counts[uint64(tokens[j]), topics[j]] += 1


@kernel
def apply_moves(moves: np.ndarray, counts: np.ndarray) -> None:
    for i in range(len(moves) // 2):
        counts[moves[2 * i]] -= 1
        counts[moves[2 * i + 1]] += 1


@kernel
def count_values(counts: np.ndarray, histogram: np.ndarray) -> None:
    """How many cells hold each value; the last bin takes the larger ones. Bin 0 is not kept."""
    top = len(histogram) - 1
    for i in range(len(counts)):
        if counts[i]:
            histogram[uint64(min(counts[i], top))] += 1


@kernel
def count_holdings(spans: np.ndarray, offsets: np.ndarray, topics: np.ndarray, histogram: np.ndarray) -> None:
    """histogram[t, n] counts the documents with n tokens in topic t. Bin 0 is meaningless."""
    held, top = np.zeros(len(histogram), np.int32), histogram.shape[1] - 1
    for s in range(len(spans)):
        for d in range(spans[s, 0], spans[s, 1]):
            for j in range(offsets[d], offsets[d + 1]):
                held[topics[uint64(j)]] += 1
            for j in range(offsets[d], offsets[d + 1]):
                t = topics[uint64(j)]
                histogram[t, uint64(min(held[t], top))] += 1
                held[t] = 0


@kernel
def add_overlaps(counts: np.ndarray, overlaps: np.ndarray) -> None:
    """For each pair of topics b < a, add how far the entropy of the words that both hold grows when they are pooled."""
    present, entropies = np.empty(len(overlaps), np.int64), np.empty(len(overlaps))
    for row in counts:
        n = 0
        for t in range(len(overlaps)):
            if row[t] > 0:
                present[n], entropies[n] = t, row[t] * math.log(row[t])
                n += 1
        for a in range(n):
            for b in range(a):
                pooled = row[present[a]] + row[present[b]]
                overlaps[present[a], present[b]] += int(pooled * math.log(pooled) - entropies[a] - entropies[b] + 0.5)
