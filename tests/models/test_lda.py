import logging
import re

import numpy as np
import pytest

from lda_cli.core.log import log
from lda_cli.models.chain import Chain
from lda_cli.models.fit import fit
from lda_cli.models.sampler import Sampler
from lda_cli.models.shares import shares
from lda_cli.models.trace import Trace
from tests.models.drawn import corpus_of, drawn, match, settings_of

CORPUS, TRUTH = drawn(5, 500, 30)


def fitted(**model):
    return fit(CORPUS, 5, settings_of(**model))


def iterations_of(result, phase):
    return [step.iteration for step in result.steps if step.phase == phase]


@pytest.fixture
def draws(monkeypatch):
    """The priors that each iteration drew with, and the counts that it left."""
    seen, iterate = [], Chain.iterate

    def watched(chain):
        level = iterate(chain)
        seen.append({"alpha": chain.alpha.copy(), "beta": chain.beta, "counts": chain.counts[:, : chain.k].T.copy()})
        return level

    monkeypatch.setattr(Chain, "iterate", watched)
    return seen


@pytest.fixture
def logged(caplog, monkeypatch):
    monkeypatch.setattr(log, "handlers", [caplog.handler])
    monkeypatch.setattr(log, "propagate", False)
    caplog.set_level(logging.INFO, log.name)
    return caplog


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("k", "documents", "length"), [(3, 80, 30), (8, 2500, 7), (20, 1200, 50)])
def test_planted_topics_are_recovered(k, documents, length, seed):
    corpus, truth = drawn(k, documents, length, seed=seed)
    assert match(truth, fit(corpus, k, settings_of(random_state=seed)).topics.topic_word)[1].min() > 0.8


def test_a_corpus_too_large_to_search_is_still_fitted_whole(monkeypatch):
    monkeypatch.setattr("lda_cli.models.lda.SEARCH_TOKENS", 4000)
    monkeypatch.setattr("lda_cli.models.lda.SEARCH_TOKENS_PER_TOPIC", 0)
    topics = fitted().topics
    assert topics.sizes.sum() == pytest.approx(len(CORPUS.tokens), rel=0.01)
    assert match(TRUTH, topics.topic_word)[1].min() > 0.9


@pytest.mark.parametrize("init", ["gibbs", "random"])
def test_a_seed_gives_identical_arrays_on_any_number_of_workers(init):
    corpus, _ = drawn(6, 2000, 45)
    first, *others = (fit(corpus, 6, settings_of(workers, init=init, max_iter=3)) for workers in (1, 2, 5))
    for other in others:
        assert other.topics.topic_word.tobytes() == first.topics.topic_word.tobytes()
        np.testing.assert_equal(other.topics.parameters, first.topics.parameters)
        assert other.steps == first.steps


def test_another_seed_gives_other_draws():
    assert fitted(random_state=1).steps != fitted(random_state=2).steps


@pytest.mark.parametrize("iterations", [1, 2, 7, 60])
def test_the_sampler_runs_exactly_the_iterations_asked_for(draws, iterations):
    result = fitted(iterations=iterations)
    assert len(draws) == iterations_of(result, "sampler")[-1] == iterations
    assert len(result.topics) == 5


@pytest.mark.parametrize(("burn_in", "thinning"), [(30, 1), (30, 4), (0, 7), (39, 100)])
def test_topics_average_every_nth_draw_after_the_burn_in(draws, burn_in, thinning):
    topics = fitted(iterations=40, burn_in=burn_in, thinning=thinning, beta=0.1, max_iter=0).topics
    expected = np.mean([draw["counts"] for draw in draws[burn_in:][::-thinning]], axis=0) + 0.1
    np.testing.assert_allclose(topics.topic_word, expected / expected.sum(axis=1, keepdims=True), rtol=1e-4)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_wide_thinning_leaves_room_for_the_burn_in():
    result = fitted(thinning=250)
    assert "plateau" in result.stopped_because.en
    assert match(TRUTH, result.topics.topic_word)[1].min() > 0.9


@pytest.mark.parametrize("init", ["gibbs", "random"])
def test_fixed_priors_stay_fixed(draws, init):
    parameters = fitted(alpha=0.3, beta=0.02, init=init).topics.parameters
    for priors in (*draws, parameters):
        assert (set(priors["alpha"]), np.asarray(priors["beta"]).item()) == ({0.3}, 0.02)


@pytest.mark.parametrize("model", [{}, {"iterations": 50, "burn_in": 30}])
def test_beta_follows_its_schedule(draws, model):
    topics = fitted(beta_schedule=(0.5, 0.01), **model).topics
    betas = [draw["beta"] for draw in draws]
    assert (betas[0], betas[-1], topics.parameters["beta"].item()) == (0.5, 0.01, 0.01)
    assert betas == sorted(betas, reverse=True)
    assert len(set(betas)) > 30


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("documents", "length"), [(500, 30), (3000, 6), (300, 200)])
def test_a_random_start_reaches_sensible_topics(documents, length, seed):
    corpus, truth = drawn(5, documents, length, seed=seed)
    result = fit(corpus, 5, settings_of(init="random", random_state=seed))
    assert not iterations_of(result, "sampler")
    assert len(result.steps) > 2
    assert np.median(match(truth, result.topics.topic_word)[1]) > 0.75


def test_a_random_start_does_not_take_its_slow_first_passes_for_convergence():
    corpus, _ = drawn(10, 2000, 20, alpha=0.3, beta=0.5)
    levels = [step.log_likelihood for step in fit(corpus, 10, settings_of(init="random", convergence_tol=0.01)).steps]
    assert len(levels) > 3
    assert levels[-1] > levels[0] + 0.02


def test_max_iter_and_convergence_tol_end_the_passes():
    capped = fitted(init="random", max_iter=3, convergence_tol=0)
    assert iterations_of(capped, "passes") == [1, 2, 3]
    assert "max_iter" in capped.stopped_because.en
    loose, tight = (fitted(init="random", max_iter=50, convergence_tol=tolerance) for tolerance in (3e-2, 1e-5))
    assert "convergence_tol" in loose.stopped_because.en
    assert len(loose.steps) < len(tight.steps)
    assert not iterations_of(fitted(max_iter=0), "passes")


def test_the_log_shows_each_step_and_why_training_stopped(logged):
    result = fitted()
    lines = [line for line in logged.messages if line.startswith("Iter")]
    assert len(lines) == len(result.steps)
    for line, step in zip(lines, result.steps, strict=True):
        number, of, level, _ = map(
            float, re.fullmatch(r"Iter (\d+)/(\d+) \| LogLik: (\S+) \| Delta: (\S+)", line).groups()
        )
        assert step.iteration == number <= of
        assert level == pytest.approx(step.log_likelihood, abs=1e-4)
    assert re.match(r"Iter \d+/20 ", lines[-1])
    assert logged.messages[-1] == f"Training stopped: {result.stopped_because.en}."
    assert "plateau" in result.stopped_because.en


def test_a_dead_topic_is_restarted(logged):
    sampler = Sampler(CORPUS, 5, settings_of(beta=1e-6).model, 1, Trace(), seed=0)
    sampler.explore()
    sampler.chain.relabel(np.array([0, 0, 2, 3, 4]), sampler.chain.alpha)
    sampler.settle()
    assert sampler.average().counts.sum(axis=1).min() > 0.05 * len(CORPUS.tokens)
    assert "Restarted" in logged.text


SMALL = drawn(3, 60, 20)[0]
ODD_CASES = {
    "one topic": (SMALL, 1, {}),
    "a topic for each document": (drawn(3, 12, 5)[0], 12, {}),
    "one word": (corpus_of([[0] * 5] * 8), 3, {}),
    "one token": (corpus_of([[0]]), 1, {}),
    "one-token documents": (corpus_of([[i % 7] for i in range(50)]), 4, {}),
    "a token for each topic": (corpus_of([[0], [1], [2]]), 3, {}),
    "one huge document": (corpus_of([np.arange(70_000) % 3, [3, 4], [4, 5, 0]]), 3, {}),
    "least priors": (SMALL, 6, {"alpha": 1e-6, "beta": 1e-6}),
    "least priors, one-token documents": (corpus_of([[i] for i in range(9)]), 9, {"alpha": 1e-6, "beta": 1e-6}),
    "greatest priors": (SMALL, 6, {"alpha": 1e4, "beta": 1e4}),
    "opposite priors": (SMALL, 6, {"alpha": 1e-6, "beta": 1e4}),
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("init", ["gibbs", "random"])
@pytest.mark.parametrize("case", ODD_CASES)
def test_odd_corpora_and_priors_give_proper_distributions(case, init):
    corpus, k, model = ODD_CASES[case]
    result = fit(corpus, k, settings_of(init=init, **model))
    for rows, count in ((result.topics.topic_word, k), (shares(result.topics, corpus), len(corpus))):
        assert rows.min() >= 0
        assert rows.sum(axis=1) == pytest.approx(np.ones(count), abs=1e-4)
    assert result.topics.sizes.sum() == pytest.approx(len(corpus.tokens), rel=0.02)
    assert all(-100 < step.log_likelihood < 0.1 for step in result.steps)


def test_short_titles_keep_clear_shares_among_500_topics():
    corpus, _ = drawn(100, 4000, 6, n_words=1500, alpha=0.003, beta=0.005)
    topics = fit(corpus, 500, settings_of()).topics
    assert np.isfinite(topics.topic_word).all()
    assert np.median(shares(topics, corpus.slice(0, 300)).max(axis=1)) > 0.25
