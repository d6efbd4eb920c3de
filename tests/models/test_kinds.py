"""One contract over every kind of model, and the planted structure that each must find."""

import functools
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest

from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.core.errors import InputError
from lda_cli.models import em, random_walk, weighting
from lda_cli.models.contract import Job, kind_named
from lda_cli.models.drift import Drift
from lda_cli.models.fit import fit, fold_in, suggest_kind
from lda_cli.models.kinds import dtm
from lda_cli.models.shares import share_blocks, shares
from lda_cli.settings.schema import Settings
from tests.models.variants import VARIANTS

K, THEME_WORDS = 4, 25
WORDS = [f"w{n}" for n in range(K * THEME_WORDS)]
VOCABULARY = Vocabulary(WORDS, WORDS)
ZIPF = 1 / np.arange(3, THEME_WORDS + 3)
THEMES = np.kron(np.eye(K), ZIPF / ZIPF.sum())
every_kind = pytest.mark.parametrize("variant", VARIANTS)


def settings_for(variant, workers=1, temporal=(), **model):
    sections = {"model": VARIANTS[variant] | model, "runtime": {"workers": workers}}
    return Settings.model_validate(sections | {"temporal": {"time_field": "time", **dict(temporal)}})


def draw(probabilities, length, seed=0):
    """A document for each row of word probabilities."""
    random = np.random.default_rng(seed)
    return Corpus.of([random.choice(len(WORDS), length, p=row / row.sum()) for row in probabilities], VOCABULARY)


def months(numbers):
    return (np.datetime64("2020-01") + np.asarray(numbers)).astype("datetime64[s]")


def themes_of(topics):
    return topics.topic_word.reshape(len(topics), K, -1).sum(axis=2).argmax(axis=1)


LABELS = np.random.default_rng(0).choice(K, 3000, p=[0.4, 0.3, 0.2, 0.1])
CORPUS, TIMES = draw(THEMES[LABELS] + 0.0005, 12), months(np.arange(len(LABELS)) // 500)


@functools.cache
def fitted(variant):
    return fit(CORPUS, K, settings_for(variant), times=TIMES).topics


@every_kind
def test_finds_planted_themes(variant):
    topics = fitted(variant)
    assert (topics.kind, topics.ids) == (VARIANTS[variant]["kind"], list(range(K)))
    assert topics.topic_word.dtype == np.float32 and topics.topic_word.min() >= 0
    np.testing.assert_allclose(topics.topic_word.sum(axis=1), 1, rtol=1e-4)
    assert topics.sizes.sum() == pytest.approx(len(CORPUS.tokens), rel=0.02)
    assert np.mean(themes_of(topics)[shares(topics, CORPUS).argmax(axis=1)] == LABELS) > 0.98


@every_kind
def test_workers_change_nothing(variant):
    alone, shared = fitted(variant), fit(CORPUS, K, settings_for(variant, workers=3), times=TIMES).topics
    np.testing.assert_array_equal(alone.topic_word, shared.topic_word)
    np.testing.assert_equal(alone.parameters, shared.parameters)


@every_kind
def test_a_documents_shares_depend_on_its_words_alone(variant, monkeypatch):
    topics, documents = fitted(variant), [[3, 30, 4, 3], [], [77], list(range(0, 100, 2)), [5, 5]]
    together = np.concatenate(list(share_blocks(topics, Corpus.of(documents, VOCABULARY), 2)))
    assert together.dtype == np.float32
    np.testing.assert_allclose(together.sum(axis=1), [1, 0, 1, 1, 1], rtol=1e-5)
    monkeypatch.setattr("lda_cli.core.compiled.Kernel.is_loaded", False)  # as for one line in `lda infer`
    for document, row in zip(documents, together, strict=True):
        np.testing.assert_array_equal(shares(topics, Corpus.of([document], VOCABULARY))[0], row)


@every_kind
def test_fits_one_topic_to_next_to_nothing(variant):
    corpus = Corpus.of([[0], [1, 2], [0, 2, 2]], Vocabulary(WORDS[:3], WORDS[:3]))
    topics = fit(corpus, 1, settings_for(variant), times=months([0, 0, 5])).topics
    np.testing.assert_allclose(shares(topics, corpus), 1)
    assert all(np.isfinite(array).all() for array in topics.parameters.values() if array.dtype.kind == "f")


@every_kind
def test_takes_in_new_documents_with_new_words_or_says_why_not(variant):
    earlier, words = replace(fitted(variant), ids=[7, 3, 9, 1]), ["new", *WORDS]
    new = Corpus.of([[0, 1, 2, 3, 4, 5, 6]] * 200, Vocabulary(words, words))
    if variant in ("dtm", "lsa"):
        with pytest.raises(InputError, match="Use `lda run`"):
            fold_in(earlier, new, settings_for(variant))
        return
    topics = fold_in(earlier, new, settings_for(variant), keep=0.5).topics
    assert (topics.kind, topics.ids) == (earlier.kind, earlier.ids)
    assert themes_of(earlier)[topics.topic_word[:, 0].argmax()] == 0
    assert topics.sizes.sum() == pytest.approx(earlier.sizes.sum() / 2 + len(new.tokens), rel=0.03)
    assert shares(topics, new)[0].argmax() == topics.topic_word[:, 0].argmax()


@pytest.mark.parametrize("variant", ["btm", "ctm", "dtm", "plsa"])
def test_a_large_corpus_is_refined_on_a_sample(variant, monkeypatch):
    monkeypatch.setattr(em, "SAMPLE_CELLS", 16 * 600)
    topics = fit(CORPUS, K, settings_for(variant), times=TIMES).topics
    assert topics.sizes.sum() == pytest.approx(len(CORPUS.tokens), rel=0.01)
    assert sorted(themes_of(topics)) == list(range(K))


def test_biterms_match_a_plain_reference():
    topics, documents = fitted("btm"), [list(range(3, 100, 4)), [3, 30, 3], [60]]
    reader = kind_named("btm").reader(topics)
    prevalence, phi = reader.alpha[:K].astype(float), topics.topic_word.astype(float)
    counts, likelihood, means = np.zeros_like(phi), 0, []
    for document in documents:
        pairs = [[a, b] for (i, a), (j, b) in combinations(enumerate(document), 2) if j - i < 15] or [document]
        joint = np.array([prevalence * phi[:, pair].prod(axis=1) for pair in pairs])
        posterior, weight = joint / joint.sum(axis=1, keepdims=True), len(document) / np.size(pairs)
        for pair, row in zip(pairs, posterior, strict=True):
            np.add.at(counts.T, pair, weight * row)
        likelihood += weight * np.log(joint.sum(axis=1)).sum()
        means.append(posterior.mean(axis=0))
    corpus = Corpus.of(documents, VOCABULARY)
    found, per_token = reader.expect(corpus, 1)
    np.testing.assert_allclose(found, counts, atol=1e-5)
    np.testing.assert_allclose(shares(topics, corpus), means, atol=1e-5)
    assert per_token == pytest.approx(likelihood / len(corpus.tokens), rel=1e-5)


def test_btm_is_suggested_for_many_short_texts_only():
    lda, btm = settings_for("lda").model, settings_for("btm").model
    assert "model.kind=btm" in suggest_kind(CORPUS, lda)
    long = Corpus(np.tile(CORPUS.tokens, 5), CORPUS.offsets * 5, VOCABULARY)
    assert [suggest_kind(CORPUS, btm), suggest_kind(CORPUS.slice(0, 100), lda), suggest_kind(long, lda)] == [None] * 3


@pytest.mark.parametrize("variant", ["plsa", "plsa-tfidf"])
def test_plsa_is_em_and_its_likelihood_never_falls(variant):
    corpus, settings = CORPUS.slice(0, 300), settings_for(variant, init="random")
    job = Job(corpus, settings)
    start = em.LDA.fit(job.without_passes(), K, None).topics
    steps = kind_named("plsa").steps(job, start)
    found = [next(steps)[1] for _ in range(40)]

    counts = np.array([np.bincount(corpus.document(d), minlength=len(WORDS)) for d in range(len(corpus))])
    counts = counts * start.parameters.get("word_weights", 1)
    theta, phi, expected = np.full((len(corpus), K), 1 / K), start.topic_word.astype(float), []
    for _ in found:
        mixed = theta @ phi + 1e-300
        expected.append((counts * np.log(mixed)).sum() / len(corpus.tokens))
        theta, phi = theta * ((counts / mixed) @ phi.T), phi * (theta.T @ (counts / mixed))
        theta, phi = theta / theta.sum(axis=1, keepdims=True), phi / phi.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(found, expected, rtol=1e-3)
    assert all(after >= before - 1e-6 for before, after in pairwise(found)) and found[-1] > found[0] + 0.5


def test_weighting_rounds_without_bias_and_weighs_shares():
    weights = weighting.word_weights(CORPUS)
    rounded = weighting.whole_counts(CORPUS, weights, 1)
    np.testing.assert_allclose(rounded.word_counts(), CORPUS.word_counts() * weights, rtol=0.15)
    assert all(set(rounded.document(d)) <= set(CORPUS.document(d)) for d in range(100))
    common_and_rare = Corpus.of([[0, 99] * 10], VOCABULARY)
    for variant, expected in (("lda", 0.5), ("lda-tfidf", weights[99] / weights[[0, 99]].sum())):
        rare_theme = list(themes_of(fitted(variant))).index(3)
        assert shares(fitted(variant), common_and_rare)[0, rare_theme] == pytest.approx(expected, abs=0.04)


def test_ctm_recovers_correlations_and_infers_with_them():
    covariance = 4 * np.array([[1, 0.8, 0, 0], [0.8, 1, 0, 0], [0, 0, 1, -0.3], [0, 0, -0.3, 1]])
    logs = np.random.default_rng(1).multivariate_normal(np.zeros(K), covariance, 1500)
    topics = fit(draw(np.exp(logs) @ THEMES, 40), K, settings_for("ctm")).topics
    order, centre = np.argsort(themes_of(topics)), np.eye(K) - 1 / K
    found, planted = topics.parameters["covariance"][np.ix_(order, order)], centre @ covariance @ centre
    np.testing.assert_allclose(found.diagonal(), planted.diagonal(), atol=1.5)
    found, planted = (c / np.sqrt(np.outer(c.diagonal(), c.diagonal())) for c in (found, planted))
    np.testing.assert_allclose(found, planted, atol=0.15)

    document = Corpus.of([[0, 1, 2, 3]], VOCABULARY)
    found = shares(topics, document)[0].astype(float)
    assert found[order[1]] > 1.5 * found[order[2:]].max()  # no word of theme 1 is there, but it goes with theme 0
    reader = kind_named("ctm").reader(topics)
    held = (found[:, None] * topics.topic_word[:, :4] / (found @ topics.topic_word[:, :4])).sum(axis=1)
    pull = reader.precision[:, :K] @ (centre @ np.log(found) - reader.mean)
    np.testing.assert_allclose(held - 4 * found, pull, atol=0.02)  # the posterior has no slope there


def drifting(month_of, seed=0):
    """In theme 0, word 20 grows by half each month and word 0 shrinks as fast."""
    probabilities = THEMES[np.arange(len(month_of)) % K]
    probabilities[:, 20] *= 1.5 ** (month_of - 4.0)
    probabilities[:, 0] /= 1.5 ** (month_of - 4.0)
    return draw(probabilities, 20, seed), probabilities / probabilities.sum(axis=1, keepdims=True)


def test_dtm_follows_drift_across_empty_and_uneven_windows():
    month_of = np.repeat([0, 1, 2, 5, 6, 7, 8, 9], [400, 300, 4, 600, 200, 300, 400, 400])
    corpus, truth = drifting(month_of)
    times = months(month_of)
    times[1::50] = np.datetime64("NaT")
    topics = fit(corpus, K, settings_for("dtm"), times=times).topics
    drift, row = Drift.of(topics), list(themes_of(topics)).index(0)
    assert drift.window_labels.tolist() == [f"2020-{month:02}" for month in (1, 2, 3, 6, 7, 8, 9, 10, 11)]
    found, planted = drift.of_topic(row, np.arange(len(WORDS))), truth[np.unique(month_of, return_index=True)[1]]
    np.testing.assert_allclose(found.sum(axis=1), 1, rtol=1e-4)
    np.testing.assert_array_equal(found[3], drift.in_window(3, np.arange(len(WORDS)))[row])
    error, static_error = (np.abs(guess - planted).sum(axis=1) for guess in (found[:-1], topics.topic_word[row]))
    assert error.mean() < static_error.mean() / 2
    assert error[2] < 0.2  # a window with one document of the topic borrows from its neighbours
    assert found[-1, 20] > found[-2, 20] > 5 * found[0, 20]  # the forecast carries the rise on


def test_dtm_invents_no_drift():
    assert np.abs(Drift.of(fitted("dtm")).walks).max() < 0.25


def test_dtm_joins_windows_when_there_are_too_many(monkeypatch):
    monkeypatch.setattr(dtm, "MOST_WINDOWS", 2)
    drift = Drift.of(fit(CORPUS.slice(0, 600), K, settings_for("dtm"), times=TIMES[::5]).topics)
    assert drift.window_labels.tolist() == ["2020-01", "2020-04", "2020-07"]


def test_dtm_needs_a_date_in_range():
    with pytest.raises(InputError, match="start_date"):
        fit(CORPUS, K, settings_for("dtm", temporal={"start_date": "2031-01-01"}), times=TIMES)


def test_smoothed_walks_are_the_most_probable_ones(monkeypatch):
    monkeypatch.setattr(random_walk, "CLOSE_ENOUGH", 1e-5)
    random, steps = np.random.default_rng(0), np.array([0.1, 2, 0.5, 0.1])
    exposure = random.uniform(0, 20, (5, 30)).astype(np.float32)
    counts = random.poisson(exposure * random.lognormal(size=exposure.shape)).astype(np.float32)
    walks, imagined = random_walk.smooth(counts, exposure, steps), random_walk.IMAGINED_COUNT / 5
    tension = np.diff(np.diff(walks, axis=0) / steps[:, None], axis=0, prepend=0, append=0)
    np.testing.assert_allclose(counts + imagined - (exposure + imagined) * np.exp(walks) + tension, 0, atol=0.01)


def test_lsa_is_the_svd_of_tfidf():
    counts = np.array([np.bincount(CORPUS.document(d), minlength=len(WORDS)) for d in range(len(CORPUS))])
    idf = 1 + np.log((1 + len(counts)) / (1 + (counts > 0).sum(axis=0)))
    vectors = np.where(counts > 0, 1 + np.log(np.maximum(counts, 1)), 0) * idf
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    _, values, axes = np.linalg.svd(vectors, full_matrices=False)
    topics, squares = fitted("lsa"), (vectors @ axes[:K].T) ** 2
    np.testing.assert_allclose(topics.parameters["singular_values"], values[:K], rtol=1e-3)
    np.testing.assert_allclose(np.abs(topics.parameters["signed_weights"] @ axes[:K].T), np.eye(K), atol=1e-2)
    np.testing.assert_allclose(shares(topics, CORPUS), squares / squares.sum(axis=1, keepdims=True), atol=1e-2)


def test_lsa_refuses_more_axes_than_the_text_has():
    with pytest.raises(InputError, match="only 2 independent axes"):
        fit(Corpus.of([[0, 1], [2, 3]] * 40, VOCABULARY), 3, settings_for("lsa"))
