"""Whether 01/02/2024 is in January or February: the whole column decides."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cache

from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.sources.cells.date_spellings import ANY_ORDER, Order, arranged, tidy
from lda_cli.sources.files import Source
from lda_cli.sources.formats.opened import OpenedSource
from lda_cli.sources.layout.columns import Wanted

Spelled = tuple[str, str, str, str]  # three numbers in an order still to be found, and the mark between them


class DateOrders:
    """Reads a file ahead, but only once it turns out to hold such dates."""

    def __init__(self, sources: Sequence[Source], wanted: Wanted) -> None:
        self._sources = sources
        self._wanted = wanted
        self._days = cache(self._scan)

    def of(self, source: Source) -> Order:
        """A file of a few days may need the help of the other files."""
        if self._wanted.data.date_order != "auto":
            return self._wanted.data.date_order
        days = self._days(source)
        order = _find_order(days) or _find_order(set().union(*map(self._days, self._sources)))
        if order is None:
            raise _unclear_order(days, source.name)
        log.info("%s: dates are read with the %s", source.name, order.replace("_", " "))
        return order

    def _scan(self, source: Source) -> set[Spelled]:
        days: set[Spelled] = set()
        with _silenced():
            for table, columns in OpenedSource(source, self._wanted):
                for block in table.read([columns.text[0], columns.time or 0]):
                    days |= _unordered_dates(block.columns[1])
        return days


@contextmanager
def _silenced() -> Iterator[None]:
    """A second look at a file should not repeat its messages."""
    was_disabled, log.disabled = log.disabled, True
    try:
        yield
    finally:
        log.disabled = was_disabled


def _unordered_dates(cells: Iterable[str]) -> set[Spelled]:
    """The distinct days among cells such as 01/02/2024."""
    starts = map(tidy, {cell.strip()[:13] for cell in cells})
    return {(found[1], found[3], found[4], found[2]) for found in map(ANY_ORDER.match, starts) if found}


def _find_order(days: set[Spelled]) -> Order | None:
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


def _unclear_order(days: set[Spelled], name: str) -> InputError:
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
