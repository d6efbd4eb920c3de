"""EM for documents' shares, with weighted words or a logistic-normal prior. Rows are padded, as in `gibbs.py`."""

import math

import numpy as np
from numpy import float32, float64, int64, uint64

from lda_cli.core.compiled import kernel
from lda_cli.models.kernels.estep import ONE_TOKEN
from lda_cli.models.kernels.lanes import LANES, add_whole, fill, lane_kernel, larger, load, store, total

NEWTON_SWEEPS = 2


@lane_kernel
def fit_mixtures(
    offsets: np.ndarray,
    tokens: np.ndarray,
    word_topic: np.ndarray,
    alpha: np.ndarray,
    word_weights: np.ndarray,
    mean: np.ndarray,
    precision: np.ndarray,
    iterations: int,
    tolerance: float,
    shares: np.ndarray,
    expected: np.ndarray,
    likelihoods: np.ndarray,
) -> None:
    """Move each row of `shares` (documents by width) on by EM. A row of zeros starts from even shares.

    If `mean` is empty, shares follow alpha plus the expected tokens by topic. Otherwise their logarithms have a normal
    prior with that mean and `precision` (topics by width), and go to their most probable value. Unless `expected`
    (words by topics) is empty, the last E-step is added to it, and its log-likelihood is written to `likelihoods`.
    """
    width, k, longest = len(alpha), len(mean), 0
    for d in range(len(offsets) - 1):
        longest = max(longest, offsets[d + 1] - offsets[d])
    scales, mix, held = np.empty(longest, float32), np.empty(width, float32), np.empty(width, float32)
    pull, logs, sizes = np.empty(width, float32), np.empty(k), np.empty(k)

    for d in range(len(offsets) - 1):
        begin, n, home = offsets[d], offsets[d + 1] - offsets[d], d * width
        if shares[home] == 0:
            for t in range(0, width, LANES):
                store(shares, home + t, load(alpha, t) / larger(load(alpha, t), fill(1e-30)))
        if k:
            level = 0.0
            for t in range(k):
                logs[t] = math.log(max(float64(shares[home + t]), 1e-30))
                level += logs[t] / k
            pull[:] = 0  # of the prior: precision times the distance from the mean
            for t in range(k):
                logs[t] -= level
                sizes[t] = math.exp(logs[t])
                for u in range(0, width, LANES):
                    store(pull, u, load(pull, u) + fill(logs[t] - mean[t]) * load(precision, t * width + u))

        for iteration in range(iterations if n else 0):
            for t in range(0, width, LANES):
                store(mix, t, load(shares, home + t))
            length = 0.0
            for i in range(n):
                word = uint64(tokens[uint64(begin + i)])
                row, sums, t = int64(word) * width, fill(1e-30), 0
                while t < width:
                    sums, t = sums + load(mix, t) * load(word_topic, row + t), t + LANES
                scales[uint64(i)] = word_weights[word] / total(sums)
                length += float64(word_weights[word])
            everything = fill(0)
            for t in range(0, width, LANES):
                sums = fill(0)
                for i in range(n):
                    row = int64(tokens[uint64(begin + i)]) * width
                    sums = sums + fill(scales[uint64(i)]) * load(word_topic, row + t)
                store(held, t, sums * load(mix, t) + load(alpha, t))
                everything = everything + load(held, t)
            whole = float(float64(total(everything)))

            if k:
                for _ in range(NEWTON_SWEEPS):
                    whole = 0.0
                    for t in range(k):
                        whole += sizes[t]
                    for t in range(k):
                        share = sizes[t] / whole
                        slope = float64(held[t]) - length * share - float64(pull[t])
                        step = slope / (length * share * (1 - share) + float64(precision[t * width + t]))
                        step = min(max(step, -1.0), 1.0)
                        logs[t] += step
                        whole -= sizes[t]
                        sizes[t] = math.exp(logs[t])
                        whole += sizes[t]
                        for u in range(0, width, LANES):
                            store(pull, u, load(pull, u) + fill(step) * load(precision, t * width + u))
                for t in range(k):
                    held[t] = sizes[t]

            moved = fill(0)
            for t in range(0, width, LANES):
                updated = load(held, t) / fill(whole)
                moved = moved + larger(updated - load(mix, t), load(mix, t) - updated)
                store(shares, home + t, updated)
            if iteration and total(moved) <= float32(tolerance):
                break

        if len(expected):
            for i in range(n):
                word = uint64(tokens[uint64(begin + i)])
                row, each = int64(word) * width, fill(scales[i] * float32(ONE_TOKEN))
                likelihoods[d] += word_weights[word] * math.log(word_weights[word] / scales[i])
                for t in range(0, width, LANES):
                    add_whole(expected, row + t, load(mix, t) * load(word_topic, row + t) * each)


@kernel
def draw_topics(
    offsets: np.ndarray, tokens: np.ndarray, word_topic: np.ndarray, sizes: np.ndarray, uniforms: np.ndarray
) -> np.ndarray:
    """Draw each token's topic, given shares in proportion to `sizes` (topics by documents), and count them likewise."""
    k = len(sizes)
    counts, own, ends = np.zeros(sizes.shape, float32), np.empty(k, float32), np.empty(k, float32)
    for d in range(len(offsets) - 1):
        for t in range(k):
            own[t] = sizes[t, d]
        for j in range(offsets[d], offsets[d + 1]):
            row, whole, topic = word_topic[tokens[j]], float32(0), 0
            for t in range(k):
                whole += own[t] * row[t]
                ends[t] = whole
            for t in range(k - 1):
                topic += ends[t] < uniforms[j] * whole
            counts[topic, d] += 1
    return counts
