"""Counts weighted by TF-IDF. A model that was trained on them keeps the weights as `word_weights`."""

import numpy as np

from lda_cli.core.arrays import offsets_of, scratch_array
from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.core.topics import Topics

HEAVIEST = 50  # the kernels' integer sums have room for no more


def word_weights(corpus: Corpus) -> np.ndarray:
    """Each word's IDF, scaled so that the mean token weighs 1 and the priors keep their meaning."""
    from lda_cli.models.tfidf import inverse_frequencies

    idf = inverse_frequencies(corpus)
    return np.minimum(idf / np.average(idf, weights=corpus.word_counts()), HEAVIEST).astype(np.float32)


def carried_weights(topics: Topics, vocabulary: Vocabulary) -> dict[str, np.ndarray]:
    """A model's weights, if it has any, for the words of `vocabulary`. A new word weighs as the rarest did."""
    if (weights := topics.parameters.get("word_weights")) is None:
        return {}
    if vocabulary is not topics.vocabulary:
        weights = np.append(weights, weights.max())[vocabulary.positions_in(topics.vocabulary)]
    return {"word_weights": weights}


def whole_counts(corpus: Corpus, weights: np.ndarray, seed: int) -> Corpus:
    """The sampler needs whole tokens, so each is repeated as often as it weighs, rounded up or down at random."""
    random, repeats = np.random.default_rng(seed), scratch_array(len(corpus.tokens), np.uint8)
    lengths = np.zeros(len(corpus), np.int64)
    for first, block in corpus.blocks():
        part = repeats[corpus.offsets[first] :][: len(block.tokens)]
        part[:] = weights[block.tokens] + random.random(len(part))
        lengths[first : first + len(block)] = np.diff(offsets_of(part)[block.offsets])
    offsets = offsets_of(lengths)
    tokens = scratch_array(int(offsets[-1]), np.int32)
    for first, block in corpus.blocks():
        part = repeats[corpus.offsets[first] :][: len(block.tokens)]
        tokens[offsets[first] : offsets[first + len(block)]] = np.repeat(block.tokens, part)
    return Corpus(tokens, offsets, corpus.vocabulary)


def word_probabilities(topics: Topics) -> np.ndarray:
    """Topics by words, as the words occur in text: with any weights divided out."""
    if (weights := topics.parameters.get("word_weights")) is None:
        return topics.topic_word
    plain = topics.topic_word / weights
    return plain / plain.sum(axis=1, keepdims=True)
