"""One cell to a moment: the ways that exports write dates and times."""

import re
import unicodedata
import warnings
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Literal

Order = Literal["day_first", "month_first", "year_first"]
Moment = tuple[datetime, bool]  # and whether it is on the clock of UTC, rather than the local one

_CLOCK = r"""
    (?:\s*\([^()]{1,9}\)|\s*(?:星期|周|週)[一二三四五六日天])?
    (?:[\sT,_]*(?P<before>上午|下午|中午|晚上|早上|凌晨|午前|午後)?\s*
       (?P<hour>\d{1,2})(?:\s?[:.时時点點]\s?(?:(?P<minute>\d{1,2})(?:\s?[:.分]\s?(?:(?P<second>\d{1,2})(?:[.,]\d+)?秒?)?)?)?)?
       \s*(?P<after>[AP]\.?M\.?|上午|下午|午前|午後)?
       \s*(?P<zone>Z|UTC|GMT)?\s*(?:(?P<sign>[-+])(?P<hours>\d{1,2}):?(?P<minutes>\d\d)?)?(?:\s*(?:UTC|\[[\w/]+\]))?
    )?"""
_FLAGS = re.VERBOSE | re.IGNORECASE
_YEAR_FIRST = re.compile(
    r"(?P<era>令和|平成|昭和|民國|民国|(?-i:[RHS]))?(?P<year>(?(era)(?:\d{1,3}|元)|(?:\d{4}|\d\d(?=年))))\s?[-/.年]\s?(?P<month>\d{1,2})"
    rf"(?!\d)(?:\s?[-/.月]\s?(?:(?P<day>\d{{1,2}})(?!\d)\s?[日号號]?{_CLOCK})?)?",
    _FLAGS,
)
_COMPACT = re.compile(
    r"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?:(?P<day>[0-3]\d)"
    r"(?:[\sT_]?(?P<hour>[0-2]\d):?(?P<minute>[0-5]\d)(?::?(?P<second>[0-5]\d))?(?P<zone>Z)?)?)?"
)
ANY_ORDER = re.compile(rf"(\d{{1,2}})([-/.])\s?(\d{{1,2}})\2\s?(\d{{4}}|\d\d)(?!\d){_CLOCK}", _FLAGS)
# CST is China's time and Chicago's, so a zone's initials are set aside and the time counts as local.
_ZONE_INITIALS = re.compile(r"(:\d\d(?: ?[AP]M)?(?: [-+]\d{4})?) (?!GMT)[A-Z]{2,4}T\b")
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_MONTH_NAME = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_HAS_YEAR = re.compile(r"(?<![\d+-])\d{4}(?!\d)|^\d{1,2}[- /][a-z]{3,9}[- /]\d\d|^\d{4}", re.IGNORECASE)
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "民國": 1911, "民国": 1911, "R": 2018, "H": 1988, "S": 1925}
EPOCH = datetime(1970, 1, 1)
_EXCEL_START = datetime(1899, 12, 30)
_LONGEST = 80


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell[: _LONGEST + 1]).strip().lstrip("'")


def looks_like_date(cell: str) -> bool:
    """A quick look. A bare number could be anything, so it does not count."""
    cell = tidy(cell)
    in_words = len(cell) <= 40 and _MONTH_NAME.search(cell) and _HAS_YEAR.search(cell)
    return not _NUMBER.fullmatch(cell) and bool(_YEAR_FIRST.match(cell) or ANY_ORDER.match(cell) or in_words)


def parse_moment(cell: str, order: Callable[[], Order]) -> Moment | None:
    """None if the cell is no date. `order` is called only for a date such as 01/02/2024."""
    cell = _ZONE_INITIALS.sub(r"\1", tidy(cell))
    try:
        if found := _YEAR_FIRST.fullmatch(cell) or _COMPACT.fullmatch(cell):
            parts = found.groupdict()
            era, year = parts.get("era"), parts["year"]
            full_year = _ERAS[era] + int(year.replace("元", "1")) if era else _full_year(year)
            return _moment(full_year, int(parts["month"]), int(parts["day"] or 1), parts)
        if found := ANY_ORDER.fullmatch(cell):
            return _moment(*arranged(found[1], found[3], found[4], order()), found.groupdict())
        if _NUMBER.fullmatch(cell):
            return _from_number(float(cell.replace(",", ".")))
        if _MONTH_NAME.search(cell) and _HAS_YEAR.search(cell):
            return _from_words(cell)
    except (ValueError, OverflowError):
        pass
    return None


def arranged(first: str, second: str, third: str, order: Order) -> tuple[int, int, int]:
    """Year, month and day."""
    if order == "year_first":
        return _full_year(first), int(second), int(third)
    day, month = (first, second) if order == "day_first" else (second, first)
    return _full_year(third), int(month), int(day)


def _full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 69 else 1900)


def _moment(year: int, month: int, day: int, clock: dict[str, str | None]) -> Moment:
    hour = int(clock["hour"] or 0)
    if half := (clock.get("before") or clock.get("after") or "").upper():
        afternoon = half.startswith(("P", "下午", "晚上", "午後")) or (half == "中午" and hour != 11)
        hour = hour % 12 + 12 * afternoon if hour <= 12 else hour
    if hour > 24:
        raise ValueError(hour)
    moment = datetime(year, month, day, hour % 24, int(clock["minute"] or 0), min(int(clock["second"] or 0), 59))
    if hour == 24:
        moment += timedelta(days=1)
    if sign := clock.get("sign"):
        offset = timedelta(hours=int(clock["hours"] or 0), minutes=int(clock["minutes"] or 0))
        return (moment - offset if sign == "+" else moment + offset), True
    return moment, bool(clock["zone"])


def _from_number(number: float) -> Moment | None:
    if 1500 <= number <= 2200 and number.is_integer():
        return datetime(int(number), 1, 1), False
    if 10_000 <= number < 80_000:  # Excel's count of days, 1927 to 2118
        return _EXCEL_START + timedelta(seconds=round(number * 86_400)), False
    for per_second in (1, 1e3, 1e6, 1e9):
        if 1e8 <= number / per_second < 5e9:  # 1973 to 2128
            return EPOCH + timedelta(seconds=number // per_second), True
    return None


def _from_words(cell: str) -> Moment:
    import pandas as pd

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        # The parser takes GMT+0800 in the POSIX sense, eight hours behind; people and browsers mean ahead.
        stamp = pd.Timestamp(re.sub(r"(?:GMT|UTC)(?=[-+])|\(.*|@ ", "", cell))
    return (stamp.tz_convert(None) if stamp.tz else stamp).to_pydatetime(warn=False), bool(stamp.tz)
