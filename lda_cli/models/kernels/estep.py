"""Fits documents' topic shares against fixed topics. Rows are flat and padded, as in `gibbs.py`."""

import numpy as np
from numpy import float32, int64, uint64

from lda_cli.models.kernels.lanes import LANES, add_whole, fill, lane_kernel, larger, load, prefetch, store, total

ONE_TOKEN = 2**24  # expected counts are summed as integers in this unit


@lane_kernel
def fit_documents(
    offsets: np.ndarray,
    tokens: np.ndarray,
    word_topic: np.ndarray,
    alpha: np.ndarray,
    variational: bool,
    iterations: int,
    tolerance: float,
    gamma: np.ndarray,
    expected: np.ndarray,
) -> None:
    """Write alpha plus each document's expected tokens by topic to `gamma` (documents by width).

    A topic's weight in a document is its gamma, or exp(digamma(gamma)) when `variational`. A document is done when
    its gamma moves by less than `tolerance` for each of its tokens. Unless `expected` (words by topics) is empty,
    each token's distribution over topics is added to it.
    """
    width, longest = len(alpha), 0
    for d in range(len(offsets) - 1):
        longest = max(longest, offsets[d + 1] - offsets[d])
    slots = np.zeros(len(word_topic) // width, np.int32)  # 1 + a word's place among the document's distinct words
    most = min(longest, len(slots))
    rows, repeats, scales = np.empty(most, int64), np.empty(most, float32), np.empty(most, float32)
    weights, current = np.empty(width, float32), np.empty(width, float32)

    for d in range(len(offsets) - 1):
        n, length = 0, offsets[d + 1] - offsets[d]
        for j in range(offsets[d], offsets[d + 1]):
            word = uint64(tokens[j])
            if slots[word] == 0:
                rows[n], repeats[n] = int64(word) * width, 0
                for t in range(0, width, LANES):
                    prefetch(word_topic, rows[n] + t)
                n += 1
                slots[word] = n
            repeats[uint64(slots[word] - 1)] += float32(1)
        for j in range(offsets[d], offsets[d + 1]):
            slots[uint64(tokens[j])] = 0

        for t in range(0, width, LANES):
            store(weights, t, fill(1))
            store(current, t, fill(0))
        for iteration in range(iterations):
            for i in range(n):
                sums, t = fill(1e-30), 0
                while t < width:
                    sums, t = sums + load(weights, t) * load(word_topic, rows[i] + t), t + LANES
                scales[i] = repeats[i] / total(sums)
            moved = fill(0)
            for t in range(0, width, LANES):
                even, odd, i = fill(0), fill(0), 0  # two sums, so that each need not wait for the last
                while i + 1 < n:
                    even = even + fill(scales[uint64(i)]) * load(word_topic, rows[uint64(i)] + t)
                    odd = odd + fill(scales[uint64(i + 1)]) * load(word_topic, rows[uint64(i + 1)] + t)
                    i += 2
                if i < n:
                    even = even + fill(scales[uint64(i)]) * load(word_topic, rows[uint64(i)] + t)
                updated, before = load(alpha, t) + load(weights, t) * (even + odd), load(current, t)
                moved = moved + larger(updated - before, before - updated)
                store(current, t, updated)
            if iteration == iterations - 1 or total(moved) <= float32(tolerance * length):
                break
            for t in range(0, width, LANES):
                x = load(current, t)
                if variational:
                    # digamma(x) = digamma(x + 2) - 1/x - 1/(x + 1), and exp(digamma(z + 1/2)) is near z + 1/(24z).
                    x = larger(x, fill(0.03))  # below this the weight is under 1e-14 anyway
                    z, y = x + fill(1.5), (x + x + fill(1)) / (x * (x + fill(1)) * fill(64))
                    root = fill(1) / (fill(1) + y * (fill(1) + y * (fill(0.5) + y * (fill(1 / 6) + y * fill(1 / 24)))))
                    for _ in range(6):
                        root = root * root
                    x = root * (z + fill(1 / 24) / z)
                store(weights, t, x)

        for t in range(0, width, LANES):
            store(gamma, d * width + t, load(current, t))
        if len(expected):
            for i in range(n):
                each = fill(scales[i] / repeats[i] * float32(ONE_TOKEN))
                for _ in range(int64(repeats[i])):
                    for t in range(0, width, LANES):
                        add_whole(expected, rows[i] + t, load(weights, t) * load(word_topic, rows[i] + t) * each)
