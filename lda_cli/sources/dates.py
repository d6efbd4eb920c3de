"""A column of dates to times on one clock."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta

import numpy as np

from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.sources.date_spellings import ANY_ORDER, Order, arranged, parse_moment, tidy

_PLAIN_ISO = re.compile(r"(?:(?:1[5-9]|2[01])\d\d-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?Z?\n)*+", re.ASCII)
_NO_DATE = {
    "",
    "na",
    "n/a",
    "#n/a",
    "nan",
    "nat",
    "null",
    "none",
    "\\n",
    "-",
    "--",
    "0",
    "0000-00-00",
    "0000-00-00 00:00:00",
}
_NAT = np.iinfo(np.int64).min
_EPOCH = datetime(1970, 1, 1)
_SECOND = timedelta(seconds=1)

Spelled = tuple[str, str, str, str]  # three numbers in an order still to be found, and the mark between them


class DateColumn:
    """Reads one file's dates, and keeps count of those it cannot."""

    def __init__(self, name: str, timezone: str, order: Callable[[], Order]) -> None:
        self._name = name
        self._timezone = timezone
        self._order = order
        self._first_unreadable = ""
        self.readable = 0
        self.unreadable = 0

    def parse(self, cells: list[str], numbers: Sequence[int], place: str) -> np.ndarray:
        times, in_utc = _plain_iso(cells) or self._any_spelling(cells, numbers, place)
        if self._timezone != "UTC" and in_utc.any():
            import pandas as pd

            times[in_utc] = pd.DatetimeIndex(times[in_utc], tz="UTC").tz_convert(self._timezone).tz_localize(None)
        self.readable += int(np.count_nonzero(~np.isnat(times)))
        return times

    def _any_spelling(self, cells: list[str], numbers: Sequence[int], place: str) -> tuple[np.ndarray, np.ndarray]:
        seconds, in_utc, unreadable = dict.fromkeys(cells, _NAT), set(), set()
        for cell in seconds:
            moment = parse_moment(cell, self._order)
            if moment and 1500 <= moment[0].year <= 2200:
                seconds[cell] = (moment[0] - _EPOCH) // _SECOND
                if moment[1]:
                    in_utc.add(cell)
            elif cell.strip().lower() not in _NO_DATE:
                unreadable.add(cell)
        if rows := [row for row, cell in enumerate(cells) if cell in unreadable]:
            self.unreadable += len(rows)
            first = f"{place}, row {numbers[rows[0]]}: {cells[rows[0]][:60]!r}"
            self._first_unreadable = self._first_unreadable or first
        times = np.array([seconds[cell] for cell in cells], np.int64).view("datetime64[s]")
        return times, np.array([cell in in_utc for cell in cells], bool)

    def report(self, column: str) -> None:
        if self.unreadable > self.readable:
            raise InputError(
                f"Most cells of the column {column!r} are not dates ({self._first_unreadable}). "
                "Check temporal.time_field, or write dates as 2024-01-31 or 2024-01-31 09:30."
            )
        if self.unreadable:
            log.warning(
                "%d row(s) have no readable date and are left out of trends; the first is %s",
                *(self.unreadable, self._first_unreadable),
            )
        elif not self.readable:
            log.warning("%s: the column %r is empty, so its rows are left out of trends", self._name, column)


def _plain_iso(cells: list[str]) -> tuple[np.ndarray, np.ndarray] | None:
    """The usual case, which NumPy reads at once."""
    joined = "\n".join(cells) + "\n"
    if not _PLAIN_ISO.fullmatch(joined) or joined.count("\n") != len(cells):
        return None
    try:
        times = np.array(joined.replace("Z", "").splitlines(), "datetime64[s]")
    except ValueError:
        return None
    return times, np.array([cell[-1] == "Z" for cell in cells]) if "Z" in joined else np.zeros(len(cells), bool)


def unordered_dates(cells: Iterable[str]) -> set[Spelled]:
    """The distinct days among cells such as 01/02/2024."""
    starts = {tidy(cell).replace(". ", ".").partition(" ")[0] for cell in set(cells)}
    return {(found[1], found[3], found[4], found[2]) for found in map(ANY_ORDER.match, starts) if found}


def find_order(days: set[Spelled]) -> Order | None:
    """The one order that all these days agree with; None if they leave it open or contradict each other."""
    orders: list[Order] = ["day_first", "month_first", "year_first"]
    read = {order: {day for day in days if _is_date(day, order)} for order in orders}
    possible = set().union(*read.values())
    fitting = [order for order in orders if read[order] == possible]
    # With two-digit years, most dates also read as year first. Days vary more than years do.
    if len({day[2] for day in days}) <= len({day[0] for day in days}) and len(fitting) > 1:
        fitting = [order for order in fitting if order != "year_first"]
    if len({frozenset((day, arranged(*day[:3], order)) for day in possible) for order in fitting}) == 1:
        return fitting[0]
    if fitting == ["day_first", "month_first"] and all(day[3] == "." for day in days):
        return "day_first"  # no country writes the month first with dots
    return None


def unclear_order(days: set[Spelled], name: str) -> InputError:
    def only(order: Order, other: Order) -> list[str]:
        return sorted(day[3].join(day[:3]) for day in days if _is_date(day, order) and not _is_date(day, other))

    day_first, month_first = only("day_first", "month_first"), only("month_first", "day_first")
    if day_first and month_first:
        return InputError(
            f"{name} mixes dates with the day first ({day_first[0]}) and with the month first ({month_first[0]}). "
            "Write them all one way, best as 2024-01-31."
        )
    example = min(days, key=lambda day: (int(day[0]) == int(day[1]), day))
    choices = "day_first or month_first" if len(example[2]) == 4 else "day_first, month_first or year_first"
    return InputError(
        f"{name}: the date {example[3].join(example[:3])} is ambiguous, and no other date shows which number is the "
        f"day and which the month. Set data.date_order to {choices}."
    )


def _is_date(day: Spelled, order: Order) -> bool:
    try:
        date(*arranged(*day[:3], order))
    except ValueError:
        return False
    return True
