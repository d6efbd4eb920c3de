import numpy as np
import pytest

from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.models import lda
from lda_cli.models.chain import Chain
from lda_cli.models.estimate import Estimate
from lda_cli.models.fit import fit, fold_in
from lda_cli.models.folding import Folder
from lda_cli.models.renewal import _still_there
from lda_cli.settings.schema import Settings

THEMES, WORDS = 6, 30


def corpus_of(documents, seed, themes=range(THEMES)):
    """Each document mixes two themes. The vocabulary is in another order for every seed."""
    rng, weights = np.random.default_rng(seed), 1 / np.arange(3, WORDS + 3)
    pairs = rng.choice(list(themes), (documents, 2))[:, [0] * 14 + [1] * 6]
    order = rng.permutation(THEMES * WORDS)
    tokens = np.argsort(order)[pairs * WORDS + rng.choice(WORDS, pairs.shape, p=weights / weights.sum())]
    words = [f"w{word}" for word in order]
    return Corpus.of(tokens, Vocabulary(words, words))


def settings(workers=1, **model):
    return Settings(model=model, runtime={"workers": workers})


def themes_of(topics):
    return [int(topics.vocabulary.words[row.argmax()][1:]) // WORDS for row in topics.topic_word]


def perplexity(topics):
    test = corpus_of(300, seed=99)
    known = Estimate.of(topics, test.vocabulary).to_topics(test.vocabulary, 1)
    return np.exp(-Folder.of(known.topic_word, known.parameters["alpha"]).completion_log_likelihood(test, 1))


@pytest.fixture(scope="module")
def first():
    return fit(corpus_of(2000, seed=0), THEMES, settings())


def iterations(result):
    return max(step.iteration for step in result.steps if step.phase == "sampler")


def test_a_continued_fit_is_short_as_good_and_the_same_on_any_workers(first):
    one, two = (fit(corpus_of(2000, seed=1), THEMES, settings(workers), first.topics) for workers in (1, 2))
    assert themes_of(one.topics) == themes_of(first.topics)
    assert iterations(one) < iterations(first) / 4
    assert perplexity(one.topics) < 1.02 * perplexity(first.topics)
    assert np.array_equal(one.topics.topic_word, two.topics.topic_word)


def test_a_large_corpus_is_searched_on_a_sample_and_counted_whole(first, monkeypatch):
    monkeypatch.setattr(lda, "SEARCH_TOKENS", 10_000)
    monkeypatch.setattr(lda, "SEARCH_TOKENS_PER_TOPIC", 1)
    corpus = corpus_of(6000, seed=1)
    topics = fit(corpus, THEMES, settings(max_iter=0), first.topics).topics
    assert themes_of(topics) == themes_of(first.topics)
    assert Estimate.of(topics, corpus.vocabulary).counts.sum(axis=0) == pytest.approx(corpus.word_counts(), rel=1e-3)


def test_fixed_settings_hold():
    fixed = settings(alpha=0.3, beta=0.02, iterations=17)
    result = fit(corpus_of(500, seed=1), THEMES, fixed, fit(corpus_of(500, seed=0), THEMES, fixed).topics)
    assert iterations(result) == 17
    assert set(result.topics.parameters["alpha"]) == {0.3} and result.topics.parameters["beta"] == [0.02]


@pytest.mark.parametrize("k", [1, 4, 9, 13])
def test_k_may_change(first, k):
    topics = fit(corpus_of(1000, seed=1), k, settings(), first.topics).topics
    assert len(topics) == k and len(set(themes_of(topics))) == min(k, THEMES)


def test_a_theme_that_has_ended_leaves_no_ghost(first):
    topics = fit(corpus_of(1000, seed=1, themes=range(1, THEMES)), THEMES, settings(), first.topics).topics
    assert set(themes_of(topics)) == set(range(1, THEMES))


@pytest.mark.parametrize("documents", [1, 3])
def test_a_tiny_corpus_continues(first, documents):
    topics = fit(corpus_of(documents, seed=1), documents, settings(), first.topics).topics
    assert topics.topic_word.sum(axis=1) == pytest.approx(np.ones(documents), abs=1e-4)


def test_many_updates_add_their_tokens_and_wear_nothing_down(first):
    topics = first.topics
    for seed in range(1, 31):
        topics = fold_in(topics, corpus_of(1 + seed % 3 * 20, seed), settings()).topics
    assert themes_of(topics) == themes_of(first.topics) and topics.topic_word.min() > 0
    assert topics.sizes.sum() == pytest.approx(20 * (2000 + 630), rel=1e-3)
    assert np.array_equal(topics.parameters["alpha"], first.topics.parameters["alpha"])
    assert perplexity(topics) < 1.002 * perplexity(first.topics)


@pytest.mark.parametrize("keep", [0, 0.25])
def test_fading_keeps_the_topics_in_their_places(first, keep):
    topics = fold_in(first.topics, corpus_of(300, seed=1), settings(), keep).topics
    assert themes_of(topics) == themes_of(first.topics)
    assert topics.sizes.sum() == pytest.approx(20 * (keep * 2000 + 300), rel=1e-3)


def test_more_topics_are_sought_on_the_sample_of_a_large_corpus(first, monkeypatch):
    monkeypatch.setattr(lda, "SEARCH_TOKENS", 10_000)
    monkeypatch.setattr(lda, "SEARCH_TOKENS_PER_TOPIC", 1)
    corpus, iterate, sizes = corpus_of(6000, seed=1), Chain.iterate, []
    monkeypatch.setattr(Chain, "iterate", lambda chain: sizes.append(len(chain.corpus)) or iterate(chain))
    assert len(fit(corpus, THEMES + 3, settings(max_iter=0), first.topics).topics) == THEMES + 3
    assert 0 < sizes.count(len(corpus)) < 15


def test_a_topic_ends_when_its_own_words_leave_the_vocabulary():
    leftovers = np.array([[900, 100], [0, 100]], np.float32)  # of two topics that had 1,000 tokens each
    assert _still_there(leftovers, np.array([1000, 1000]), np.array([900, 200])).tolist() == [0]
