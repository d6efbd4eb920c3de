from datetime import date, datetime, timedelta

import numpy as np
import pytest

from lda_cli.core.windows import Windows


def times(*texts):
    return np.array(texts, "datetime64[s]")


def year_of_times(count=1000):
    return np.datetime64("2024-01-01T00:00:00") + np.linspace(0, 366 * 86400 - 1, count).astype(int)


@pytest.mark.parametrize(
    ("unit", "size", "labels"),
    [
        ("month", 1, ["2024-02", "2024-03"]),
        ("month", 3, ["2024-01"]),
        ("week", 1, ["2024-02-26"]),
        ("day", 1, ["2024-02-29", "2024-03-01"]),
        ("hour", 1, ["2024-02-29 23:00", "2024-03-01 00:00"]),
        ("hour", 6, ["2024-02-29 18:00", "2024-03-01 00:00"]),
    ],
)
def test_windows_follow_the_calendar(unit, size, labels):
    assert Windows.covering(times("2024-02-29T23:59:59", "2024-03-01T00:00:00"), unit, size).labels() == labels


@pytest.mark.parametrize("seed", range(20))
def test_every_time_lies_within_the_span_of_its_window(seed):
    rng = np.random.default_rng(seed)
    unit, size = ("hour", "day", "week", "month")[seed % 4], int(rng.integers(1, 6))
    moments = np.datetime64("1969-10-01T00:00:00") + rng.integers(0, 200 * 86400, 300)
    start = date(1969, 10, 1) + timedelta(int(rng.integers(40))) if seed % 3 else None
    windows = Windows.covering(moments, unit, size, start)
    spans = [tuple(map(datetime.fromisoformat, span)) for span in windows.spans()]
    for moment, found in zip(moments.tolist(), windows.locate(moments).tolist(), strict=True):
        assert [place for place, (first, last) in enumerate(spans) if first <= moment <= last] == [found][: found >= 0]
        assert (found < 0) == (start is not None and moment.date() < start)


def test_the_range_includes_all_of_its_last_day_and_its_empty_windows():
    moments = times("2024-01-14T23:59:59", "2024-03-01", "2024-04-20T23:59:59", "2024-04-21", "NaT")
    windows = Windows.covering(moments, "month", 1, date(2024, 1, 15), date(2024, 4, 20))
    assert windows.locate(moments).tolist() == [-1, 2, 3, -1, -1]
    assert windows.spans()[0][0] == "2024-01-15T00:00:00"
    assert windows.spans()[-1][1] == "2024-04-20T23:59:59"


def test_windows_keep_their_labels_when_the_oldest_rows_leave():
    moments = year_of_times()
    later = Windows.covering(moments[37:], "day", 10).labels()
    assert Windows.covering(moments, "day", 10).labels()[-len(later) :] == later


@pytest.mark.parametrize(("unit", "count"), [("month", 12), ("day", 366), ("hour", 8784)])
@pytest.mark.parametrize("wild", [["1970-01-01"], ["2099-12-31", "0001-01-01", "2014-05-01"], ["1970-01-01"] * 200])
def test_wild_dates_add_no_windows(unit, count, wild):
    windows = Windows.covering(np.concatenate([year_of_times(), times(*wild)]), unit)
    assert (len(windows), windows.strays, windows.overflow) == (count, len(wild), 0)


def test_an_earlier_batch_and_dates_that_were_asked_for_are_no_strays():
    assert Windows.covering(np.append(year_of_times(), times(*["2020-01-05"] * 100)), "month").labels()[0] == "2020-01"
    asked = Windows.covering(np.append(year_of_times(), times("2014-05-01")), "month", start=date(2014, 1, 1))
    assert (len(asked), asked.strays) == (132, 0)


def test_past_the_limit_the_fullest_stretch_is_kept():
    moments = np.append(year_of_times(366), times(*["2024-06-15"] * 50))
    windows = Windows.covering(moments, "day", end=date(9999, 12, 31), limit=30)
    assert (windows.labels()[0], len(windows), windows.overflow) == ("2024-06-15", 30, 336)


@pytest.mark.parametrize("moments", [times(), times("NaT"), times("2020-01-01")])
def test_no_time_in_range_gives_no_windows(moments):
    windows = Windows.covering(moments, "week", start=date(2024, 1, 1))
    assert (windows.labels(), windows.spans()) == ([], [])
    assert (windows.locate(moments) == -1).all()
