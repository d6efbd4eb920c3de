"""The biterm model's E-step. Rows are flat and padded, as in `gibbs.py`."""

import math

import numpy as np
from numpy import float32, int64, uint64

from lda_cli.models.kernels.estep import ONE_TOKEN
from lda_cli.models.kernels.lanes import LANES, add_whole, fill, lane_kernel, load, store, total

REACH = 14  # a biterm is two words within a window of 15


@lane_kernel
def explain_biterms(
    offsets: np.ndarray,
    tokens: np.ndarray,
    word_topic: np.ndarray,
    prevalence: np.ndarray,
    shares: np.ndarray,
    expected: np.ndarray,
    likelihoods: np.ndarray,
) -> None:
    """Add to `shares` (documents by width) the mean over each document's biterms of their distribution over topics.

    Unless `expected` (words by topics) is empty, each biterm adds its distribution to both its words, and half its
    log-probability for each to the document's likelihood, weighted so that a document counts as much as its tokens.
    A document of one word is explained by that word alone.
    """
    width = len(prevalence)
    own, scales = np.empty(width, float32), np.empty(2 * REACH + 1, float32)
    for d in range(len(offsets) - 1):
        begin, end = offsets[d], offsets[d + 1]
        reach = min(REACH, end - begin - 1)
        weight = float32((end - begin) / max(1, reach * (2 * (end - begin) - reach - 1)))
        likelihood = 0.0
        for i in range(begin, end):
            row, alone = int64(tokens[uint64(i)]) * width, fill(1e-36)
            for t in range(0, width, LANES):
                store(own, t, load(prevalence, t) * load(word_topic, row + t))
                alone = alone + load(own, t)
            first, stop = max(begin, i - REACH), min(end, i + REACH + 1)
            product = 1.0  # of scaled probabilities, since logarithms are slow
            for j in range(first, stop):
                other, sums, t = int64(tokens[uint64(j)]) * width, fill(1e-24), 0
                while t < width:
                    sums, t = sums + load(own, t) * load(word_topic, other + t), t + LANES
                probability = total(sums)
                scales[uint64(j - first)] = weight / probability
                if j > i:
                    product *= float(probability) * 1e10
            scales[uint64(i - first)] = 0
            if len(expected):
                likelihood += float(weight) * (math.log(product) - (stop - i - 1) * math.log(1e10))
                likelihood += math.log(total(alone)) if reach == 0 else 0.0
            for t in range(0, width, LANES):
                sums = fill(float32(1) / total(alone) if reach == 0 else float32(0))
                for j in range(first, stop):
                    other = int64(tokens[uint64(j)]) * width
                    sums = sums + fill(scales[uint64(j - first)]) * load(word_topic, other + t)
                sums = sums * load(own, t)
                store(shares, d * width + t, load(shares, d * width + t) + sums / fill(end - begin))
                if len(expected):
                    add_whole(expected, row + t, sums * fill(ONE_TOKEN))
        likelihoods[d] = likelihood
