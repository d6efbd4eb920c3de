"""Rows of cells, from a sheet or a delimited file, to a table with a header."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from operator import itemgetter

from lda_cli.core.log import log
from lda_cli.sources.layout.header import find_header
from lda_cli.sources.layout.names import name_key
from lda_cli.sources.layout.prose import is_figure
from lda_cli.sources.table import SAMPLE_ROWS, Block, Row, Table, is_blank

_TOTALS = {"total", "totals", "grandtotal", "subtotal", "合计", "总计", "小计", "合計", "總計", "小計"}
_TOO_LONG = "have more cells than the header. The extra cells count as text; quote cells that hold the separator"
_TOO_SHORT = "have fewer cells than the header. The missing cells count as empty; quote cells that hold a line break"


def grid_table(
    blocks: Iterator[list[Row]],
    place: str,
    asked: Sequence[str],
    *,
    separator: str = " ",
    live: bool = False,
    sheet: str | None = None,
) -> Table:
    """A `live` pipe is not kept waiting for a full sample."""
    head: list[Row] = []
    for rows in blocks:
        head += rows
        if len(head) > (1 if live else SAMPLE_ROWS):
            break
    header = find_header(head[:SAMPLE_ROWS], asked)
    start = 0 if header is None else header + 1
    body = head[start:]
    widths = [len(row) for row in body[:SAMPLE_ROWS] if not is_blank(row)]
    names = [] if header is None else [" ".join(cell.split()) for cell in head[header]]
    if header is None or len(widths) >= 20:  # cells past the header's end are a column if every row has them
        names += [""] * (min(widths, default=0) - len(names) if len(names) != 1 else 0)
    names = [name or f"column {position}" for position, name in enumerate(names, 1)]
    if header is None and widths:
        log.info("%s has no header, so its first row is a document", place)
    if titles := sum(not is_blank(row) for row in head[: header or 0]):
        log.debug("%s: left out %d row(s) above the header", place, titles)
    grid = _Grid(place, len(names), head[:start], separator)
    sample = [
        [*row, *[""] * len(names)][: len(names)]
        for row in body[:SAMPLE_ROWS]
        if not is_blank(row) and not grid.is_heading(row)
    ]
    return Table(place, names, sample, partial(grid.read, chain([body], blocks)), sheet)


class _Grid:
    def __init__(self, place: str, width: int, headings: list[Row], separator: str) -> None:
        self._separator = separator
        self._place = place
        self._width = width
        self._headings = [row for row in headings if not is_blank(row)]  # the header and the titles above it
        self._heading_keys = set(map(_row_key, self._headings))
        self._count = 0
        self._uneven: Counter[str] = Counter()
        self._first_uneven: dict[str, int] = {}

    def is_heading(self, row: Row) -> bool:
        return max(map(len, row)) <= 500 and _row_key(row) in self._heading_keys

    def read(self, blocks: Iterator[list[Row]], positions: Sequence[int]) -> Iterator[Block]:
        text = positions[0]
        # Only a row whose text is one of these can be blank or a repeated heading.
        suspects = {"", *(row[text].strip().lower() for row in self._headings if text < len(row))}
        for rows in blocks:
            if set(map(len, rows)) == {self._width} and suspects.isdisjoint(
                [row[text][:500].strip().lower() for row in rows]
            ):
                numbers: Sequence[int] = range(self._count + 1, self._count + len(rows) + 1)
                self._count += len(rows)
            else:
                numbers, rows = self._tidy(rows, positions, suspects)
            yield Block(numbers, [list(map(itemgetter(position), rows)) for position in positions])
        for fault, count in self._uneven.items():
            log.warning("%s: %d row(s), starting with row %d, %s", self._place, count, self._first_uneven[fault], fault)

    def _note(self, fault: str) -> None:
        self._uneven[fault] += 1
        self._first_uneven.setdefault(fault, self._count)

    def _tidy(self, rows: list[Row], positions: Sequence[int], suspects: set[str]) -> tuple[list[int], list[Row]]:
        numbers, kept = [], []
        text, needed = positions[0], max(positions) + 1
        for row in rows:
            short = len(row) < needed
            row += [""] * (self._width - len(row))
            suspect = row[text][:500].strip().lower() in suspects
            blank = suspect and is_blank(row)
            if suspect and not blank and (self.is_heading(row) or _is_total(row, text)):
                continue
            self._count += 1
            if not blank:
                if short:
                    self._note(_TOO_SHORT)
                numbers.append(self._count)
                kept.append(row if len(row) == self._width else self._narrowed(row, text))
        return numbers, kept

    def _narrowed(self, row: Row, text: int) -> Row:
        """Surplus cells come from separators left unquoted, and only text is likely to hold those."""
        runs_on = row[text + 1].startswith(" ") and row[text + 1].strip()  # as a sentence does after a comma
        while len(row) > self._width and not row[-1].strip() and not runs_on:
            row.pop()
        if surplus := len(row) - self._width:
            if self._width > 1:
                self._note(_TOO_LONG)
            row[text : text + surplus + 1] = [self._separator.join(row[text : text + surplus + 1])]
        return row


def _is_total(row: Row, text: int) -> bool:
    label, *rest = _row_key(row) or ("",)
    return not row[text].strip() and label.rstrip(":") in _TOTALS and all(map(is_figure, rest))


def _row_key(row: Row) -> tuple[str, ...]:
    return tuple(filter(None, map(name_key, row)))
