import itertools

import numpy as np
import pytest

from lda_cli.models import chain as chain_module
from lda_cli.models.chain import Chain
from lda_cli.models.fit import fit
from lda_cli.models.splitting import split_topics
from tests.models.drawn import corpus_of, drawn, settings_of

OWN_WORDS, GENERAL_WORDS = 40, 300


def themed(shares, documents, seed=0):
    """Short documents: each has words of one theme, and general ones. Also each document's theme."""
    rng = np.random.default_rng(seed)
    themes = rng.choice(len(shares), documents, p=np.divide(shares, sum(shares)))

    def zipf(n, count):
        weights = 1 / (np.arange(n) + 3)
        return rng.choice(n, (documents, count), p=weights / weights.sum())

    own = GENERAL_WORDS + OWN_WORDS * themes[:, None] + zipf(OWN_WORDS, 7)
    return corpus_of(np.hstack([own, zipf(GENERAL_WORDS, 4)]).tolist()), themes


def test_merge_losses_are_those_of_a_plain_sum_over_tokens(monkeypatch):
    corpus, _ = drawn(3, 300, 20)
    chain = Chain(corpus, np.array([0.1, 0.2, 0.05, 0.3]), 0.05, seed=0, workers=1)
    for _ in range(30):
        chain.iterate()
    topics, expected = chain._parts.topics(), np.zeros((4, 4))
    for first, stop in itertools.pairwise(corpus.offsets):
        for word, a in zip(corpus.tokens[first:stop], topics[first:stop], strict=True):
            own = np.arange(4) == a
            held = np.bincount(topics[first:stop], minlength=4) - own + chain.alpha
            counts, sizes = chain.counts[word, :4] - own, chain.sizes[:4] - own
            apart = held * (counts + 0.05) / (sizes + 0.05 * len(corpus.vocabulary))
            merged = (held[a] + held) * (counts[a] + counts + 0.05) / (sizes[a] + sizes + 0.05 * len(corpus.vocabulary))
            expected[a] += np.log((apart[a] + apart) / merged)
    pairs = np.triu_indices(4, 1)
    assert chain.merge_losses()[pairs] == pytest.approx((expected + expected.T)[pairs], rel=0.03, abs=15)
    monkeypatch.setattr(chain_module, "JUDGED_TOKENS", 1500)
    monkeypatch.setattr(chain_module, "JUDGED_TOKENS_PER_TOPIC", 1)
    assert chain.merge_losses()[pairs] == pytest.approx((expected + expected.T)[pairs], rel=0.2, abs=50)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("smaller", [1, 0.08])
def test_a_split_frees_the_theme_that_shares_a_topic(seed, smaller):
    corpus, themes = themed([2, 1, 1, smaller], 4000, seed)
    topics = np.repeat(np.minimum(themes, 2), corpus.lengths).astype(np.uint16)
    sources = split_topics(corpus, topics, np.bincount(topics), np.array([3]), seed, workers=2)
    after = topics[corpus.offsets[:-1]]
    assert sources.tolist() == [2]
    assert np.array_equal(after[themes < 2], themes[themes < 2])
    freed = np.bincount(after[themes == 3]).argmax()
    assert (after[themes == 3] == freed).mean() > 0.95 and (themes[after == freed] == 3).mean() > 0.9


@pytest.mark.parametrize("seed", range(3))
def test_a_theme_in_one_document_of_200_gets_a_topic(seed):
    shares = [*(1 / (np.arange(11) + 3) / 1.68), 0.005]
    corpus, _ = themed(shares, 12_000, seed)
    topics = fit(corpus, len(shares) + 2, settings_of(random_state=seed)).topics
    leading_themes = (np.argsort(-topics.topic_word)[:, :5] - GENERAL_WORDS) // OWN_WORDS
    assert {row[0] for row in leading_themes if len(set(row)) == 1} >= set(range(len(shares)))


def test_a_few_huge_documents_do_not_take_the_topics_of_the_rest():
    corpus, _ = themed([1] * 6, 9000)
    rng, first = np.random.default_rng(0), len(corpus.vocabulary)
    huge = [(first + 50 * n + rng.integers(0, 50, 20_000)).tolist() for n in range(3)]
    corpus = corpus_of([*(corpus.document(row).tolist() for row in range(len(corpus))), *huge])
    topics = fit(corpus, 8, settings_of()).topics
    assert topics.sizes.sum() == pytest.approx(len(corpus.tokens), rel=0.01)
    themes = topics.topic_word[:, GENERAL_WORDS:first].reshape(8, 6, OWN_WORDS).sum(axis=2) * topics.sizes[:, None]
    assert len(set(themes.argmax(axis=0))) == 6
