import numpy as np
import pytest

from lda_cli.analyze.trends.cycles import cycles_in
from tests.analyze.trends.simulated import TOPICS, chance_of, documents

MONDAY = np.datetime64("2024-01-01T00:00:00")
HOURS = np.arange(4 * 168)


def cycles_of(times):
    return cycles_in(times, np.zeros(len(times), np.int16), TOPICS)


def crests(history):
    shares, hours = documents(np.random.default_rng(0), history, 12)
    times, found = MONDAY + hours * 3600 + 1800, {}
    for cycle in cycles_of(times):
        cycle.add(times, shares, shares.argmax(axis=1))
        found[cycle.name] = [crest.slots for crest in cycle.crests(chance_of(shares), 100) if crest.column == 0]
    return found


def test_nights_and_weekends_are_found():
    assert crests(np.where((HOURS + 2) % 24 < 4, 0.3, 0.1)) == {"hour": [[22, 23, 0, 1]], "weekday": []}
    assert crests(np.where(HOURS % 168 >= 120, 0.2, 0.1)) == {"hour": [], "weekday": [[5, 6]]}


def test_a_single_event_is_no_pattern():
    assert crests(np.where((HOURS >= 200) & (HOURS < 214), 0.95, 0.1)) == {"hour": [], "weekday": []}


@pytest.mark.parametrize(
    ("times", "names"),
    [
        (MONDAY + HOURS * 3600, ["hour", "weekday"]),
        (MONDAY + HOURS[:72] * 3600, ["hour"]),
        (MONDAY + HOURS[:24] * 3600, []),
        (MONDAY + np.arange(60) * 86400, ["weekday"]),
        (MONDAY + np.arange(60) * 86400 + 8 * 3600, ["weekday"]),
        (MONDAY + np.arange(60) * 7 * 86400, []),
        (np.arange("2020-01", "2024-01", dtype="datetime64[M]").astype("datetime64[s]"), []),
    ],
)
def test_only_cycles_that_the_dates_can_show_are_counted(times, names):
    assert [cycle.name for cycle in cycles_of(times)] == names


def test_bare_dates_among_times_do_not_pile_up_at_midnight():
    times = np.concatenate([MONDAY + HOURS * 3600 + 60, np.repeat(MONDAY, 500)])
    by_hour = cycles_of(times)[0]
    by_hour.add(times, np.full((len(times), TOPICS), 1 / TOPICS), np.zeros(len(times), int))
    assert by_hour.totals().documents.tolist() == [28] * 24
