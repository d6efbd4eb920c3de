"""Splitting the topics that most clearly hold two themes.

Sampling seldom frees a small theme from the topic that swallowed it. But the two sets of words hardly share a document,
and the leading eigenvector of the topic's word graph tells them apart, however unequal they are.
"""

import math
from typing import NamedTuple

import numpy as np

from lda_cli.core.arrays import offsets_of, scratch_array
from lda_cli.core.corpus import Corpus
from lda_cli.core.threads import run_all
from lda_cli.models.kernels import splits
from lda_cli.models.parts import TOKENS_PER_THREAD

STEPS = 24
CLARITY = 4  # the power of the eigenvalue in a split's worth: every topic has a faint fault line


class _Fault(NamedTuple):
    worth: float
    leanings: np.ndarray  # by word, as `group_words` numbers them; positive for the smaller theme


def split_topics(
    corpus: Corpus, topics: np.ndarray, sizes: np.ndarray, targets: np.ndarray, seed: int, workers: int
) -> np.ndarray:
    """Hand each target the smaller theme of another topic, by changing `topics`. Return the topics that gave them."""
    bounds = offsets_of(sizes)
    places, documents, words = (scratch_array(len(topics), kind) for kind in (np.int64, np.int32, np.int32))
    splits.sort_by_topic(corpus.offsets, topics, bounds.copy(), places, documents)
    start = np.random.default_rng(seed).random(len(corpus.vocabulary))
    faults = [_Fault(0, np.zeros(0))] * len(sizes)

    def study(some: np.ndarray) -> None:
        for topic in some:
            own = slice(bounds[topic], bounds[topic + 1])
            words[own] = corpus.tokens[places[own]]
            faults[topic] = _fault_in(words[own], documents[own], start)

    threads, by_size = min(workers, 1 + len(topics) // TOKENS_PER_THREAD), np.argsort(sizes)
    run_all(study, [by_size[first::threads] for first in range(threads)])

    by_worth = np.argsort([-fault.worth for fault in faults], kind="stable")
    sources = by_worth[~np.isin(by_worth, targets)][: len(targets)]
    for source, target in zip(sources, targets, strict=True):
        own = slice(bounds[source], bounds[source + 1])
        leaves = np.bincount(documents[own], faults[source].leanings[words[own]]) > 0
        topics[places[own][leaves[documents[own]]]] = target
    return sources


def _fault_in(words: np.ndarray, documents: np.ndarray, start: np.ndarray) -> _Fault:
    members, ends = np.empty(len(words), np.int32), np.zeros(len(words) // 2 + 1, np.int64)
    n_words, n_groups = splits.group_words(words, documents, len(start), members, ends)
    if not n_groups:
        return _Fault(0, start[:n_words] - 0.5)
    leanings, n = start[:n_words].copy(), ends[n_groups]
    agreement, skewness = splits.find_leanings(members[:n], ends[: n_groups + 1], leanings, STEPS)
    # If the leanings took two values, this would be the share of the rarer one, and half the skewness lie between them.
    share = 0.5 - 0.5 * abs(skewness) / math.hypot(skewness, 2)
    entropy = -share * math.log(share) - (1 - share) * math.log1p(-share)
    leanings = (leanings - agreement * skewness / 2) * math.copysign(1, skewness)
    return _Fault(n * entropy * max(agreement, 0) ** CLARITY, leanings)
