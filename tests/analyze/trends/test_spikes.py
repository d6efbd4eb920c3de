import numpy as np
import pytest

from tests.analyze.trends.simulated import conclusions, documents

DAYS = np.arange(42)
NO_SPIKES = {
    "a rise": ("month", np.linspace(0.05, 0.3, 6)),
    "a fall": ("month", np.linspace(0.3, 0.05, 6)),
    "fast growth": ("month", 0.02 * 1.8 ** np.arange(6)),
    "a step down": ("week", np.repeat([0.24, 0.08], 12)),
    "working hours": ("hour", np.where(np.arange(72) % 24 // 8 == 1, 0.3, 0.1)),
    "weekends": ("day", np.where(DAYS % 7 > 4, 0.3, 0.1)),
    "two weekends": ("day", np.where(DAYS[:14] % 7 > 4, 0.3, 0.1)),
    "nights": ("hour", np.where(np.arange(72) % 24 == 3, 0.3, 0.1)),
    "Decembers": ("month", np.where(np.arange(36) % 12 == 11, 0.3, 0.1)),
}
SKEWED = {
    "uneven topics": lambda rng: rng.dirichlet(0.5 / np.arange(1, 31) ** 1.3, 1500),
    "repeated texts": lambda rng: rng.dirichlet(np.full(20, 0.02), 300)[rng.zipf(1.4, 1500) % 300],
    "many topics": lambda rng: rng.dirichlet(np.full(120, 0.01), 1500),
}


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize(("count", "window"), [(4, 0), (4, 3), (5, 2), (6, 0), (6, 5), (30, 11)])
def test_a_threefold_rise_is_found_among_few_small_windows(rng, count, window):
    history = np.where(np.arange(count) == window, 0.3, 0.1)
    runs = [conclusions(*documents(rng, history, rng.integers(100, 171, count)))[0] for _ in range(40)]
    assert sum(spikes == [(window, 0)] for spikes in runs) >= 32


@pytest.mark.parametrize("kind", SKEWED)
def test_shuffled_dates_seldom_give_a_spike_or_a_trend(rng, kind):
    shares = SKEWED[kind](rng).astype(np.float32)
    runs = [conclusions(shares, rng.integers(0, 12, len(shares))) for _ in range(100)]
    assert sum(bool(spikes) for spikes, _ in runs) <= 4
    assert sum(bool(slopes) for _, slopes in runs) <= 7


@pytest.mark.parametrize("kind", NO_SPIKES)
def test_steady_or_regular_change_is_no_spike(rng, kind):
    unit, history = NO_SPIKES[kind]
    assert conclusions(*documents(rng, history, 1500), unit)[0] == []


@pytest.mark.parametrize(("kind", "window"), [("weekends", 16), ("weekends", 19), ("a step down", 20), ("a rise", 1)])
def test_a_spike_is_found_on_top_of_such_change(rng, kind, window):
    unit, history = NO_SPIKES[kind]
    history = np.where(np.arange(len(history)) == window, 3 * history, history)
    assert (window, 0) in conclusions(*documents(rng, history, 1000), unit)[0]


def test_a_lasting_step_up_is_a_spike_only_where_it_happens(rng):
    assert conclusions(*documents(rng, np.repeat([0.08, 0.3], 12), 1000), "week")[0] == [(12, 0)]


def test_a_step_up_in_the_latest_windows_is_one_spike_and_then_a_rise(rng):
    spikes, slopes = conclusions(*documents(rng, np.repeat([0.08, 0.24], [9, 3]), 1000))
    assert spikes == [(9, 0)]
    assert slopes[0].column == 0


def test_two_small_windows_show_a_rise_that_one_alone_seldom_does(rng):
    def found(history):
        return sum((21, 0) in conclusions(*documents(rng, history, 130), "week")[0] for _ in range(60))

    assert found([0.05] * 21 + [0.16, 0.16]) >= found([0.05] * 21 + [0.16, 0.05]) + 8


def test_two_spikes_do_not_hide_each_other(rng):
    history = [0.1, 0.3, 0.1, 0.1, 0.1, 0.1, 0.3, 0.3, 0.1, 0.1]
    assert conclusions(*documents(rng, history, 500))[0] == [(1, 0), (6, 0), (7, 0)]


def test_three_times_the_documents_are_found_when_shares_are_diffuse(rng):
    shares, slots = documents(rng, [0.1, 0.1, 0.1, 0.27, 0.1], 600)
    assert conclusions(0.25 * shares + 0.075, slots)[0] == [(3, 0)]


def test_a_small_effect_in_millions_of_documents_is_no_spike(rng):
    assert conclusions(*documents(rng, [0.1, 0.1, 0.125, 0.1, 0.1], 5000), copies=1000)[0] == []


def test_a_restless_topic_has_to_leave_its_usual_range(rng):
    history = rng.uniform(0.05, 0.15, 60)
    history[30] = 0.5
    assert conclusions(*documents(rng, history, 1500), "week")[0] == [(30, 0)]


def test_a_thin_window_is_no_spike(rng):
    assert conclusions(*documents(rng, [0.1, 0.1, 0.9, 0.1, 0.1], [300, 300, 99, 300, 300]))[0] == []


def test_a_rise_is_measured_and_a_late_spike_is_not_taken_for_one(rng):
    rising = conclusions(*documents(rng, np.linspace(0.05, 0.3, 9), 400))[1][0]
    assert (rising.column, rising.early, rising.late) == (
        0,
        pytest.approx(0.085, abs=0.02),
        pytest.approx(0.23, abs=0.03),
    )
    spikes, slopes = conclusions(*documents(rng, [0.1] * 5 + [0.3], 1000))
    assert (spikes, slopes) == ([(5, 0)], [])
