"""Finding two themes inside one topic, from which of its words share documents."""

import math

import numpy as np
from numpy import uint64

from lda_cli.core.compiled import kernel

MOST_WORDS = 30  # from one document, or a long one would be a theme by itself
DOUBT = 5.0  # imagined documents in which a word leans neither way


@kernel
def sort_by_topic(
    offsets: np.ndarray, topics: np.ndarray, next_free: np.ndarray, places: np.ndarray, documents: np.ndarray
) -> None:
    """List the tokens topic by topic: their places in the corpus, and their documents."""
    for d in range(len(offsets) - 1):
        for j in range(offsets[d], offsets[d + 1]):
            at = uint64(next_free[topics[uint64(j)]])
            places[at], documents[at] = j, d
            next_free[topics[uint64(j)]] += 1


@kernel
def group_words(
    words: np.ndarray, documents: np.ndarray, n_words: int, members: np.ndarray, ends: np.ndarray
) -> tuple[int, int]:
    """Renumber one topic's `words` from 0, and list the distinct ones of each document that has several.

    Return the numbers of words and of such groups. Group g is members[ends[g] : ends[g + 1]].
    """
    numbers, seen_in = np.full(n_words, -1, np.int32), np.full(n_words, -1, np.int32)
    n_numbered = n_groups = n = 0
    for j in range(len(words)):
        word = uint64(words[j])
        if numbers[word] < 0:
            numbers[word] = n_numbered
            n_numbered += 1
        words[j] = members[uint64(n)] = numbers[word]
        n += int((seen_in[word] != documents[j]) & (n - ends[n_groups] < MOST_WORDS))
        seen_in[word] = documents[j]
        if j + 1 == len(words) or documents[j + 1] != documents[j]:
            if n - ends[n_groups] > 1:
                n_groups += 1
                ends[n_groups] = n
            n = int(ends[n_groups])
    return n_numbered, n_groups


@kernel
def find_leanings(members: np.ndarray, ends: np.ndarray, leanings: np.ndarray, steps: int) -> tuple[float, float]:
    """Again and again, give each word the mean leaning of the words beside it: a power iteration.

    The leanings end with mean 0 and variance 1. Return how much of them survives a step, and their skewness.
    """
    uses, pulls = np.zeros(len(leanings)), np.zeros(len(leanings))
    for word in members:
        uses[uint64(word)] += 1
    agreement = skewness = 0.0
    for step in range(steps):
        mean = square = 0.0
        for word in range(len(leanings)):
            if step:
                leanings[word] = pulls[word] / (uses[word] + DOUBT)
            weighted = uses[word] * leanings[word]
            mean, square = mean + weighted, square + weighted * leanings[word]
        mean, square = mean / len(members), square / len(members)
        scale = 1 / math.sqrt(max(square - mean * mean, 1e-12))
        for word in range(len(leanings)):
            leanings[word], pulls[word] = (leanings[word] - mean) * scale, 0
        for g in range(len(ends) - 1):
            together, each = 0.0, 1 / (ends[g + 1] - ends[g] - 1)
            for j in range(ends[g], ends[g + 1]):
                together += leanings[uint64(members[uint64(j)])]
            for j in range(ends[g], ends[g + 1]):
                member = uint64(members[uint64(j)])
                pulls[member] += (together - leanings[member]) * each
    for word in range(len(leanings)):
        agreement += pulls[word] * leanings[word]
        skewness += uses[word] * leanings[word] * leanings[word] * leanings[word]
    return agreement / len(members), skewness / len(members)
