"""How well each topic's top words hang together, and how much topics repeat each other."""

import numpy as np

from lda_cli.core.corpus import Corpus

REFERENCE_TOKENS = 2_000_000


def npmi(corpus: Corpus, top_words: np.ndarray) -> np.ndarray:
    """Each topic's mean NPMI over pairs of its top words, by co-occurrence in documents: -1 to 1, higher is better.

    A pair that never occurs together scores -1. A large corpus is sampled.
    """
    if top_words.shape[1] < 2:
        return np.zeros(len(top_words))
    corpus = corpus.sample(REFERENCE_TOKENS, seed=0)
    words, places = np.unique(top_words, return_inverse=True)
    present = _presence(corpus, words)
    first, second = np.triu_indices(top_words.shape[1], 1)
    scores = np.empty(len(top_words))
    for topic, rows in enumerate(places.reshape(top_words.shape)):
        bits = present[rows]
        alone = np.bitwise_count(bits).sum(axis=1) / len(corpus)
        together = np.bitwise_count(bits[first] & bits[second]).sum(axis=1) / len(corpus)
        with np.errstate(divide="ignore", invalid="ignore"):
            pairs = np.log(together / (alone[first] * alone[second])) / -np.log(together)
        scores[topic] = np.select([together == 0, together == 1], [-1, 1], pairs).mean()
    return scores


def diversity(top_words: np.ndarray) -> float:
    """The share of distinct words among all topics' top words."""
    return len(np.unique(top_words)) / top_words.size


def _presence(corpus: Corpus, words: np.ndarray) -> np.ndarray:
    """For each word, a bit for each document."""
    place = np.full(len(corpus.vocabulary), -1, np.int32)
    place[words] = np.arange(len(words))
    places = place.take(corpus.tokens)
    found = np.flatnonzero(places >= 0)
    documents = np.repeat(np.arange(len(corpus), dtype=np.int32), corpus.lengths)[found]
    bits = np.zeros((len(words), -(-len(corpus) // 64)), np.uint64)
    np.bitwise_or.at(bits, (places[found], documents >> 6), np.uint64(1) << (documents & 63).astype(np.uint64))
    return bits
