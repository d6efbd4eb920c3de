"""How well each topic's top words hang together, and how much topics repeat each other."""

import numpy as np

from lda_cli.core.compiled import numba_has_started
from lda_cli.core.corpus import Corpus
from lda_cli.core.threads import run_all
from lda_cli.models.kernels.tallies import mark_documents

TOP_WORDS = 10
REFERENCE_TOKENS = 2_000_000


def reference_sample(corpus: Corpus) -> Corpus:
    return corpus.sample(REFERENCE_TOKENS, seed=0)


def npmi(corpus: Corpus, top_words: np.ndarray, workers: int = 1) -> np.ndarray:
    """Each topic's mean NPMI over pairs of its top words, by co-occurrence in documents: -1 to 1, higher is better.

    A pair that never occurs together scores -1. A large corpus is sampled.
    """
    if top_words.shape[1] < 2:
        return np.zeros(len(top_words))
    if len(corpus.tokens) > 1.5 * REFERENCE_TOKENS:
        corpus = reference_sample(corpus)
    words, rows = np.unique(top_words, return_inverse=True)
    rows = rows.reshape(top_words.shape)
    first, second = (rows[:, side] for side in np.triu_indices(top_words.shape[1], 1))
    pairs, pair_at = np.unique(first * len(words) + second, return_inverse=True)
    places = np.full(len(corpus.vocabulary), len(words), np.uint32)  # all other words share one spare row
    places[words] = np.arange(len(words))

    def count(part: Corpus) -> np.ndarray:
        bits = np.zeros((len(words) + 1, -(-len(part) // 64)), np.uint64)
        if numba_has_started():
            mark_documents(part.offsets, part.tokens, places, bits)
        else:  # for one call, NumPy is done before Numba would have started
            at = np.flatnonzero(places[part.tokens] < len(words))
            column, bit = np.divmod(np.searchsorted(part.offsets, at, "right") - 1, 64)
            np.bitwise_or.at(bits, (places[part.tokens[at]], column), 1 << bit.astype(np.uint64))
        batches = np.array_split(pairs, 1 + len(pairs) * bits.shape[1] // 2**16)
        both = (np.bitwise_count(bits[batch // len(words)] & bits[batch % len(words)]).sum(axis=1) for batch in batches)
        return np.concatenate([np.bitwise_count(bits[:-1]).sum(axis=1), *both])

    parts = corpus.split(min(workers, 1 + len(corpus.tokens) // 2**18))
    alone, together = np.split(np.sum(run_all(count, parts), axis=0) / len(corpus), [len(words)])
    together = together[pair_at.reshape(first.shape)]
    with np.errstate(divide="ignore", invalid="ignore"):
        scores = np.log(together / (alone[first] * alone[second])) / -np.log(together)
    return np.select([together == 0, together == 1], [-1, 1], scores).mean(axis=1)


def diversity(top_words: np.ndarray) -> float:
    """The share of distinct words among all topics' top words."""
    return len(np.unique(top_words)) / top_words.size
