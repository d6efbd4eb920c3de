"""A column of dates to times on one clock."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cache, lru_cache, partial

import numpy as np

from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.core.masking import mask
from lda_cli.sources.cells.date_spellings import EPOCH, Order, parse_moment
from lda_cli.sources.table import EMPTY_MARKS

_PLAIN_ISO = re.compile(r"(?:(?:1[5-9]|2[01])\d\d-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?Z?\n)*+", re.ASCII)
_NO_DATE = EMPTY_MARKS | {"", "0", "-", "--", "nat", "none"}
_CLOCK = re.compile(r"(?<![-+\d:])(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)?(?![\d:])")
_NAT = np.iinfo(np.int64).min


class DateColumn:
    """Reads one file's dates, and keeps count of those it cannot."""

    def __init__(self, name: str, timezone: str, order: Callable[[], Order]) -> None:
        self._name = name
        self._timezone = timezone
        self._parse_hour = lru_cache(100_000)(partial(_seconds, order=cache(order)))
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
            # Dates repeat once their minutes are set aside, so few need parsing.
            hour, past = cell, 0
            if clock := _CLOCK.search(cell, 0, 80):
                hour = f"{cell[: clock.end(1)]}:00{cell[clock.end() :]}"
                past = 60 * int(clock[2]) + int(clock[3] or 0)
            if moment := self._parse_hour(hour[:100]):
                seconds[cell] = moment[0] + past
                if moment[1]:
                    in_utc.add(cell)
            elif cell.strip().lower() not in _NO_DATE and not cell.startswith("0000-00-00"):
                unreadable.add(cell)
        if rows := [row for row, cell in enumerate(cells) if cell in unreadable]:
            self.unreadable += len(rows)
            first = f"{place}, row {numbers[rows[0]]}: {mask(cells[rows[0]])[:60]!r}"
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


def _seconds(cell: str, order: Callable[[], Order]) -> tuple[int, bool] | None:
    moment = parse_moment(cell, order)
    if moment is None or not 1500 <= moment[0].year <= 2200:
        return None
    return (moment[0] - EPOCH) // timedelta(seconds=1), moment[1]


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
