"""Corpora drawn from LDA's own story, with the topics that made them."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from lda_cli.core.arrays import offsets_of
from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.settings.schema import Settings


def vocabulary_of(size):
    words = [f"w{i}" for i in range(size)]
    return Vocabulary(words, words)


def corpus_of(documents, n_words=None):
    return Corpus.of(documents, vocabulary_of(n_words or 1 + max(max(d, default=0) for d in documents)))


def drawn(k, documents=400, length=30, *, n_words=None, alpha=0.1, beta=0.05, seed=0):
    """The corpus, and its true topics by words."""
    rng, n_words = np.random.default_rng(seed), n_words or 40 * k + 100
    truth = rng.dirichlet(np.full(n_words, beta), k)
    lengths = 1 + rng.poisson(length - 1, documents)
    held = rng.multinomial(lengths, rng.dirichlet(np.broadcast_to(alpha, k), documents))
    topics = np.repeat(np.tile(np.arange(k), documents), held.ravel())
    topics = topics[np.argsort(np.repeat(np.arange(documents), lengths) + rng.random(len(topics)))]
    tokens = np.empty(len(topics), np.int32)
    for t in range(k):
        tokens[topics == t] = rng.choice(n_words, (topics == t).sum(), p=truth[t])
    return Corpus(tokens, offsets_of(lengths), vocabulary_of(n_words)), truth


def match(truth, found):
    """For each true topic, the row that matches it and the probability mass that the two share."""
    shared = np.array([np.minimum(row, found).sum(axis=1) for row in truth])
    rows, columns = linear_sum_assignment(-shared)
    return columns, shared[rows, columns]


def settings_of(workers=1, sweep=None, **model):
    return Settings.model_validate({"model": model, "sweep": sweep or {}, "runtime": {"workers": workers}})
