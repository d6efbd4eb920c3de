import math

import numpy as np
import pytest

from lda_cli.evaluate import elbow
from lda_cli.evaluate.sweep import sweep
from tests.models.drawn import corpus_of, drawn, settings_of

GRID = [5, 10, 15, 20, 25]
SEVEN, _ = drawn(7, 700, 40)


@pytest.fixture(scope="module")
def seven():
    return sweep(SEVEN, settings_of())


@pytest.mark.parametrize(("k", "documents"), [(3, 400), (7, 700), (40, 2500)])
def test_auto_recovers_the_planted_number(k, documents):
    result = sweep(drawn(k, documents, 40, alpha=min(0.1, 2 / k), seed=1)[0], settings_of())
    assert result.chosen_k == k
    assert result.rule in ("elbow", "minimum")
    assert f"k={k}" in result.reason
    assert set(GRID) < {point.k for point in result.points}


def test_perplexity_is_better_at_the_true_k_and_the_reason_says_which_way_is_good(seven):
    points = {point.k: point for point in seven.points}
    assert points[7].perplexity < 0.9 * points[5].perplexity
    assert "lower is better" in seven.reason
    assert list(points) == sorted(points)
    assert all(-1 <= point.coherence <= 1 and 0 < point.diversity <= 1 for point in seven.points)


def test_a_sweep_is_the_same_on_any_number_of_workers():
    corpus, _ = drawn(4, 1200, 40)
    one, many = (sweep(corpus, settings_of(workers, {"k_values": [3, 6]}, n_topics=4)) for workers in (1, 5))
    assert one == many
    assert [point.k for point in one.points] == [3, 6]


def test_a_curve_that_keeps_falling_is_said_to_have_no_elbow():
    result = sweep(drawn(30, 900, 30, alpha=0.03)[0], settings_of(sweep={"k_values": [3, 6, 9, 12]}, n_topics=6))
    assert result.rule == "no_elbow"
    assert "no elbow" in result.reason


def test_the_last_k_is_kept_unless_another_is_clearly_better():
    kept, changed = (sweep(SEVEN, settings_of(), last_k) for last_k in (8, 4))
    assert (kept.chosen_k, kept.rule, changed.chosen_k) == (8, "kept", 7)


def test_a_small_growing_corpus_keeps_its_k():
    corpus, chosen = drawn(12, 600, 5, n_words=600, alpha=0.3)[0], [None]
    for documents in range(100, 601, 100):
        chosen.append(sweep(corpus.take(np.arange(documents)), settings_of(), chosen[-1]).chosen_k)
    assert chosen[1] <= 5
    assert len(set(chosen[1:])) <= 2


def test_with_too_little_text_k_follows_from_the_number_of_documents():
    result = sweep(drawn(2, 8, 6)[0], settings_of())
    assert (result.chosen_k, result.rule, result.points[0].perplexity) == (2, "too_little_text", None)


ODD_CORPORA = {
    "one document": corpus_of([[0, 1, 2]]),
    "one word": corpus_of([[0, 0, 0]] * 40),
    "one-token documents": corpus_of([[i % 9] for i in range(60)]),
    "no themes": corpus_of(np.random.default_rng(0).integers(0, 50, (60, 10)).tolist()),
}


@pytest.mark.parametrize("model", [{}, {"n_topics": 1}])
@pytest.mark.parametrize("grid", [GRID, [1], [100]])
@pytest.mark.parametrize("name", ODD_CORPORA)
def test_odd_corpora_and_grids_give_a_usable_k(name, grid, model):
    corpus = ODD_CORPORA[name]
    result = sweep(corpus, settings_of(sweep={"k_values": grid}, **model))
    assert 1 <= result.chosen_k <= len(corpus)
    assert result.chosen_k in [point.k for point in result.points]
    assert all(math.isfinite(point.coherence + (point.perplexity or 0)) for point in result.points)


@pytest.mark.parametrize(
    ("loss", "expected"),
    [
        (lambda k: -math.log(min(k, 15)), (15, "elbow")),
        (lambda k: abs(math.log(k / 10)), (10, "minimum")),
        (lambda k: -0.2 * math.log(k), (20, "no_elbow")),
    ],
)
def test_the_rule_on_known_curves(loss, expected):
    assert elbow.choose({k: 7 + loss(k) for k in (1, *GRID)}, 25) == expected


@pytest.mark.parametrize(("k", "documents"), [(2, 32), (3, 50)])
def test_auto_finds_few_themes_in_a_few_dozen_documents(k, documents):
    assert sweep(drawn(k, documents, 60, n_words=100)[0], settings_of()).chosen_k == k


def test_long_documents_are_not_sampled_down_to_too_few(monkeypatch):
    monkeypatch.setattr("lda_cli.evaluate.sweep.SAMPLE_TOKENS", 2000)
    assert sweep(drawn(4, 100, 200)[0], settings_of()).chosen_k == 4
