import itertools
from collections import Counter

import numpy as np
import pytest
from scipy.special import gammaln

from lda_cli.core.compiled import kernel
from lda_cli.models.chain import Chain
from lda_cli.models.kernels import gibbs
from lda_cli.models.kernels.lanes import pad
from lda_cli.models.parts import EXACT_TOKENS, LIVE_TOKENS, Draw, Part
from tests.models.drawn import corpus_of, drawn, match


def counts_of(chain):
    return chain.counts[:, : chain.k].copy()


@pytest.mark.parametrize("stride", [gibbs.STRIDE, gibbs.PIECE])
@pytest.mark.parametrize("k", [2, 15, 16, 17, 31, 32, 33, 70])
def test_a_draw_follows_the_exact_conditional(k, stride):
    """Copies of one document, against frozen counts: each one's first token is a draw from the same distribution."""
    rng, copies, length, n_words, beta = np.random.default_rng(k), 30_000, gibbs.STRIDE, 6, 0.3
    words, topics = rng.integers(0, n_words, length), rng.integers(0, k, length)
    topics[:2] = k - 1 if stride == gibbs.PIECE else k // 3
    counts, alpha = rng.integers(0, 4, (n_words, k)), rng.uniform(0.2, 1, k)
    np.add.at(counts, (words, topics), 1)
    bounds = np.array([*range(0, copies, gibbs.SPAN_DOCUMENTS), copies])
    part = Part(
        np.column_stack([bounds[:-1], bounds[1:]]),
        np.arange(copies + 1) * length,
        np.tile(words, copies).astype(np.int32),
        np.tile(topics, copies).astype(np.uint16),
    )
    against = Draw(pad(counts, np.int32), pad(counts.sum(axis=0), np.int64), pad(alpha), beta, 1)
    part.draw(against, np.empty(2 * part.size, np.uint32), stride)

    counts[words[0], topics[0]] -= 1
    weights = np.bincount(topics[1:], minlength=k) + alpha
    weights *= (counts[words[0]] + beta) / (counts.sum(axis=0) + n_words * beta)
    expected, seen = copies * weights / weights.sum(), np.bincount(part.topics[::length], minlength=k)
    assert ((seen - expected) ** 2 / expected).sum() < k + 6 * np.sqrt(2 * k)


def test_a_tiny_corpus_is_sampled_from_the_exact_posterior():
    corpus, alpha, beta = corpus_of([[0, 1, 0], [1, 2], [2]]), np.array([0.3, 0.8]), 0.4
    exact = Counter()
    for topics in itertools.product(range(2), repeat=len(corpus.tokens)):
        counts, held = np.zeros((3, 2), np.int32), np.zeros((3, 2))
        np.add.at(counts, (corpus.tokens, topics), 1)
        np.add.at(held, (np.repeat(range(3), corpus.lengths), topics), 1)
        joint = gammaln(held + alpha).sum() + gammaln(counts + beta).sum() - gammaln(counts.sum(0) + 3 * beta).sum()
        exact[counts.tobytes()] += np.exp(joint)

    chain, seen = Chain(corpus, alpha, beta, seed=0, workers=1), Counter()
    for _ in range(12_000):
        chain.iterate()
        seen[counts_of(chain).tobytes()] += 1
    assert sum(abs(seen[state] / seen.total() - exact[state] / exact.total()) for state in exact) / 2 < 0.035


@kernel
def textbook_iteration(documents, tokens, topics, held, counts, sizes, alpha, beta, uniforms):
    """Return the summed logarithms of the draws' totals."""
    ends, logs = np.empty(len(sizes)), 0.0
    for j in range(len(tokens)):
        d, word, t, total = documents[j], tokens[j], topics[j], 0.0
        held[d, t], counts[word, t], sizes[t] = held[d, t] - 1, counts[word, t] - 1, sizes[t] - 1
        for t in range(len(sizes)):
            total += (held[d, t] + alpha) * (counts[word, t] + beta) / (sizes[t] + beta * len(counts))
            ends[t] = total
        t = 0
        while ends[t] < uniforms[j] * total:
            t += 1
        held[d, t], counts[word, t], sizes[t] = held[d, t] + 1, counts[word, t] + 1, sizes[t] + 1
        topics[j], logs = t, logs + np.log(total)
    return logs


@pytest.mark.parametrize("tokens", [LIVE_TOKENS // 2, 2 * LIVE_TOKENS])
def test_stale_counts_reach_what_a_sequential_sampler_does(tokens):
    k, alpha, beta, rng = 4, 0.3, 0.05, np.random.default_rng(0)
    corpus, _ = drawn(k, tokens // 40, 40, alpha=alpha, beta=0.2)
    documents, topics = np.repeat(np.arange(len(corpus)), corpus.lengths), rng.integers(0, k, len(corpus.tokens))
    held, counts = np.zeros((len(corpus), k), np.int64), np.zeros((len(corpus.vocabulary), k), np.int64)
    np.add.at(held, (documents, topics), 1)
    np.add.at(counts, (corpus.tokens, topics), 1)
    state = (documents, corpus.tokens, topics, held, counts, counts.sum(axis=0), alpha, beta)
    normaliser = np.log(corpus.lengths[documents] - 1 + k * alpha).mean()

    chain, history = Chain(corpus, np.full(k, alpha), beta, seed=0, workers=1), []
    for _ in range(200):
        plain = textbook_iteration(*state, rng.random(len(topics))) / len(topics) - normaliser
        history.append((chain.iterate(), plain, counts_of(chain), counts.copy()))
    level, plain_level, ours, theirs = (np.mean(column, axis=0) for column in zip(*history[100:], strict=True))
    assert level == pytest.approx(plain_level, abs=0.01)
    assert match((theirs / theirs.sum(axis=0)).T, (ours / ours.sum(axis=0)).T)[1].min() > 0.97


@pytest.mark.parametrize("tokens", [EXACT_TOKENS // 2, LIVE_TOKENS // 2, 2 * LIVE_TOKENS])
@pytest.mark.parametrize("k", [5, 16, 37])
def test_counts_always_equal_a_recount(tokens, k):
    corpus, _ = drawn(4, tokens // 20, 20)
    chain = Chain(corpus, np.full(k, 0.1), 0.05, seed=k, workers=3)
    steps = [chain.iterate] * 3 + [
        lambda: chain.relabel(np.arange(k) // 2, np.full((k + 1) // 2, 0.1)),
        chain.iterate,
        lambda: chain.split(np.array([1, chain.k])),
        lambda: chain.copy().iterate(),
        chain.iterate,
    ]
    for step in steps:
        step()
        recounted = chain.copy()
        recounted.recount(chain.alpha)
        assert np.array_equal(chain.counts, recounted.counts)
        assert np.array_equal(chain.sizes, chain.counts.sum(axis=0))
        assert np.array_equal(counts_of(chain).sum(axis=1), corpus.word_counts())


def test_learned_priors_are_the_ones_that_made_the_corpus():
    alpha = np.array([0.05, 0.1, 0.2, 0.4])
    corpus, truth = drawn(4, 1500, 40, n_words=1500, alpha=alpha, beta=0.1)
    chain = Chain(corpus, np.full(4, 0.5), 0.5, seed=0, workers=1)
    chain.recount(chain.alpha, np.rint(truth.T * 1e5))  # starts at the right mode, in the right order
    for iteration in range(100):
        chain.iterate()
        if iteration == 5:
            chain.recount(chain.alpha)
        if iteration > 5 and iteration % 3 == 0:
            chain.learn_alpha()
            chain.learn_beta()
    assert chain.alpha == pytest.approx(alpha, rel=0.2)
    assert chain.beta == pytest.approx(0.1, rel=0.2)
