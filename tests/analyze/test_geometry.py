import numpy as np
from scipy.spatial.distance import jensenshannon, pdist, squareform

from lda_cli.analyze import geometry


def test_distances_match_scipy():
    topics = np.random.default_rng(0).dirichlet(np.full(300, 0.1), 6).astype(np.float32)
    expected = squareform(pdist(topics, lambda p, q: jensenshannon(p, q, base=2)))
    np.testing.assert_allclose(geometry.distances(topics), expected, atol=1e-4)


def test_cutting_many_topics_keeps_twins_close_and_strangers_far(monkeypatch):
    monkeypatch.setattr(geometry, "PAIR_WORDS", 1)
    topics = np.random.default_rng(0).dirichlet(np.full(3000, 0.01), 5).astype(np.float32)
    between = geometry.distances(topics[[0, 1, 2, 3, 4, 0]])
    assert between[0, 5] < 0.01
    np.testing.assert_allclose(between[1, 2], jensenshannon(*topics[1:3].astype(float), base=2), atol=0.01)


def test_the_map_keeps_distances_that_fit_in_a_plane():
    between = squareform(pdist(np.random.default_rng(1).random((7, 2))))
    ratios = pdist(geometry.positions(between)) / squareform(between)
    np.testing.assert_allclose(ratios, ratios[0])
    assert geometry.positions(np.zeros((1, 1))).tolist() == [[0, 0]]


def test_similar_topics_end_up_side_by_side():
    places = np.array([5.0, 1, 9, 2, 6, 0])
    order = geometry.neighbourly_order(np.abs(places[:, None] - places))
    assert places[order].tolist() in (sorted(places), sorted(places, reverse=True))
