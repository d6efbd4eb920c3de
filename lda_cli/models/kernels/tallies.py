"""Counts over a sampler's state. Spans and padded rows are as in `gibbs.py`."""

import math

import numpy as np
from numpy import float32, int64, uint64

from lda_cli.core.compiled import kernel
from lda_cli.models.kernels.lanes import claim, lane_kernel

OVERLAP_UNIT = 256  # sums are kept as integers, which do not depend on who adds what first


@kernel
def count_words(tokens: np.ndarray, topics: np.ndarray, counts: np.ndarray, sizes: np.ndarray) -> None:
    for j in range(len(tokens)):
        counts[uint64(tokens[j]), topics[j]] += 1
        sizes[topics[j]] += 1


@kernel
def relabel(topics: np.ndarray, labels: np.ndarray) -> None:
    for j in range(len(topics)):
        topics[j] = labels[topics[j]]


@kernel
def pool_topics(counts: np.ndarray, pooled: np.ndarray, labels: np.ndarray) -> None:
    for word in range(len(counts)):
        for t in range(len(labels)):
            pooled[word, uint64(labels[t])] += counts[word, t]


@lane_kernel
def apply_moves(moves: np.ndarray, counts: np.ndarray) -> None:
    """One thread does this while the others wait, and every core has just read the counts."""
    last = len(moves) // 2 - 1
    for i in range(last + 1):
        soon = 2 * min(i + 32, last)
        claim(counts, int64(moves[soon]))
        claim(counts, int64(moves[soon + 1]))
        claim(moves, 2 * min(i + 256, last))
        counts[moves[2 * i]] -= 1
        counts[moves[2 * i + 1]] += 1


@kernel
def count_values(counts: np.ndarray, histogram: np.ndarray) -> None:
    """How many cells hold each value; the last bin takes the larger ones. Bin 0 is not kept."""
    top, found = len(histogram) - 1, np.empty(1024, np.int32)
    for first in range(0, len(counts), len(found)):
        n = 0
        for i in range(first, min(first + len(found), len(counts))):  # gathering first avoids a hard-to-guess branch
            found[uint64(n)] = counts[uint64(i)]
            n += counts[uint64(i)] > 0
        for i in range(n):
            histogram[uint64(min(found[i], top))] += 1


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
def add_overlaps(counts: np.ndarray, first: int, step: int, overlaps: np.ndarray) -> None:
    """Over every step-th word: for topics b < a, the entropy of the choice between them; on the diagonal, sizes."""
    present, entropies = np.empty(len(overlaps), np.int64), np.empty(len(overlaps))
    small = np.arange(256) * np.log(np.maximum(np.arange(256), 1))  # most counts are small, and logarithms are slow
    for word in range(first, len(counts), step):
        row, n = counts[word], 0
        for t in range(len(overlaps)):
            present[uint64(n)] = t
            n += row[t] > 0
        for a in range(n):
            count = row[present[a]]
            overlaps[present[a], present[a]] += count * OVERLAP_UNIT
            entropies[a] = small[count] if count < 256 else count * math.log(count)
            for b in range(a):
                pooled = count + row[present[b]]
                entropy = small[pooled] if pooled < 256 else pooled * math.log(pooled)
                overlaps[present[a], present[b]] += int((entropy - entropies[a] - entropies[b]) * OVERLAP_UNIT)


@kernel
def add_merge_losses(
    spans: np.ndarray,
    offsets: np.ndarray,
    tokens: np.ndarray,
    topics: np.ndarray,
    counts: np.ndarray,
    sizes: np.ndarray,
    alpha: np.ndarray,
    beta: float,
    start: int,
    step: int,
    losses: np.ndarray,
) -> None:
    """losses[a, b] sums how much likelier a token of topic a is with a and b apart than merged, given all the others.

    It takes every step-th place of the corpus. As in `gibbs.summed_logs`, a float's bits stand for its logarithm.
    """
    width, one, smoothing, all_smoothing = len(alpha), float32(1), float32(beta), float32(beta * len(counts))
    held, size = np.empty(width, float32), np.empty(width, float32)
    apart, merged = np.empty(width, float32), np.empty(width, float32)
    apart_bits, merged_bits = apart.view(np.int32), merged.view(np.int32)
    for t in range(width):
        size[t] = float32(sizes[t]) + all_smoothing
    for s in range(len(spans)):
        for d in range(spans[s, 0], spans[s, 1]):
            first = offsets[d] + -(start + offsets[d]) % step
            if first >= offsets[d + 1]:
                continue
            for t in range(width):
                held[t] = alpha[t]
            for j in range(offsets[d], offsets[d + 1]):
                held[topics[uint64(j)]] += one
            for j in range(first, offsets[d + 1], step):
                a, row = topics[uint64(j)], counts[uint64(tokens[uint64(j)])]
                own_held, own_count = held[a] - one, float32(row[a] - 1) + smoothing
                own = own_held * own_count / (float32(sizes[a] - 1) + all_smoothing)
                own_size = float32(sizes[a] - 1)
                for b in range(width):
                    apart[b] = (own + held[b] * (float32(row[b]) + smoothing) / size[b]) * (own_size + size[b])
                    merged[b] = (own_held + held[b]) * (own_count + float32(row[b]))
                for b in range(width):
                    losses[a, b] += apart_bits[b] - merged_bits[b]


@kernel
def leading_words(counts: np.ndarray, n: int) -> np.ndarray:
    """Each topic's n commonest words, in one pass over `counts` (words by topics)."""
    k = counts.shape[1]
    words, values, least = np.zeros((k, n), np.int64), np.full((k, n), -1, np.int32), np.full(k, -1, np.int32)
    for word in range(len(counts)):
        for t in range(k):
            if counts[word, t] > least[t]:
                at = n - 1
                while at > 0 and values[t, at - 1] < counts[word, t]:
                    words[t, at], values[t, at] = words[t, at - 1], values[t, at - 1]
                    at -= 1
                words[t, at], values[t, at] = word, counts[word, t]
                least[t] = values[t, n - 1]
    return words


@kernel
def mark_documents(offsets: np.ndarray, tokens: np.ndarray, places: np.ndarray, bits: np.ndarray) -> None:
    """Set bit d of row places[word] for each word of each document d."""
    for d in range(len(offsets) - 1):
        column, bit = uint64(d >> 6), uint64(1) << uint64(d & 63)
        for j in range(offsets[d], offsets[d + 1]):
            bits[places[uint64(tokens[uint64(j)])], column] |= bit
