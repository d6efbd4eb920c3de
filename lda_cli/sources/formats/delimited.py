"""CSV, TSV and their kin: finding the separator, and splitting lines into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import chain, islice
from statistics import mean
from typing import NamedTuple

from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.sources import limits
from lda_cli.sources.layout.header import find_header, heads_figures, is_familiar
from lda_cli.sources.layout.names import name_key
from lda_cli.sources.layout.prose import is_prose
from lda_cli.sources.table import Row, is_blank

_SEPARATORS = "\t,;|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)  # Excel's own hint
_SAMPLE_LINES = 200


class Layout(NamedTuple):
    """How the first lines of a file look when split at one separator. The greatest fits best."""

    familiar: bool  # the header has several names, and a common or expected one among them
    agreement: float  # share of rows as wide as the header; 0 for a single column
    width: int
    separator: str
    spaced: bool  # a space follows each separator, so a quotation mark may come after one
    certain: bool  # a table, even if the file's name does not say so


def find_layout(head: str, asked: Sequence[str]) -> Layout:
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_CHARACTERS))
    lines = _lines(head)[:_SAMPLE_LINES]
    if hint := _SEPARATOR_LINE.match(head):
        return _layout(lines[1:], hint[1], asked)._replace(certain=True)
    layouts = [_layout(lines, separator, asked) for separator in _SEPARATORS if separator in head or separator == ","]
    best = max(layouts, key=lambda layout: layout[:3])
    return best if best.width > 1 and (best.familiar or best.agreement > 0.5) else _layout(lines, ",", asked)


def _layout(lines: list[str], separator: str, asked: Sequence[str]) -> Layout:
    first = "".join(lines[:1])
    spaced = first.count(separator) == first.count(f"{separator} ") > 0 and f'{separator} "' in "".join(lines)
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=spaced))
    except csv.Error:
        rows = []
    if len(lines) == _SAMPLE_LINES:
        rows = rows[:-1] or rows  # the sample may end inside a quoted cell
    position = find_header(rows, asked)
    body = [row for row in rows[0 if position is None else position + 1 :] if not is_blank(row)]
    widths = Counter(map(len, body))
    header = [] if position is None else rows[position]
    width = len(header) or max(widths, key=widths.__getitem__, default=1)
    if width == 1:
        is_asked = position == 0 and name_key(header[0]) in {"text", *map(name_key, asked)}
        return Layout(False, 0, 1, separator, False, is_asked)
    agreement = mean(len(row) >= width and is_blank(row[width:]) for row in body) if body else 1
    regular = agreement > 0.9 and len(body) > 2
    if separator == "\t" and regular and mean(bool(row[0]) for row in body) > 0.5:  # tabs that only indent are prose
        certain = True
    else:
        certain = _is_surely_header(header, body, asked, regular, at_top=position == 0 or separator == "\t")
    return Layout(is_familiar(header, asked), round(agreement, 1), width, separator, spaced, certain)


def _is_surely_header(header: Row, body: list[Row], asked: Sequence[str], regular: bool, at_top: bool) -> bool:
    """Lines of plain text hold commas too, and `Great, review` is no header."""
    familiar = sum(is_familiar([name], asked) for name in header)
    terse = not any(map(is_prose, header))
    if familiar:
        unspaced = all(name == name.lstrip() for name in header)
        return regular or familiar > 1 or (terse and unspaced and at_top)
    return regular and terse and heads_figures(header, body)


def split_rows(blocks: Iterable[str], layout: Layout, name: str) -> Iterator[list[Row]]:
    """Quotes are honoured where they are well formed, and are ordinary characters elsewhere."""
    blocks = iter(blocks)
    head = next(blocks, "")
    hint = _SEPARATOR_LINE.match(head)
    splitter = _Splitter(layout, name)
    for block in chain([head[hint.end() if hint else 0 :]], blocks):
        yield splitter.split(_lines(block), last=False)
    yield splitter.split([], last=True)
    if splitter.stray_quotes and layout.separator != "\t":
        log.warning(
            "%s: %d line(s) have a quotation mark that is not closed or doubled, first line %d. "
            "Each was read as one row",
            *(name, splitter.stray_quotes, splitter.first_stray_quote),
        )


class _Splitter:
    def __init__(self, layout: Layout, name: str) -> None:
        self._separator = layout.separator
        self._width = layout.width
        self._spaced = layout.spaced
        self._name = name
        self._open: list[str] = []  # lines of a row whose quoted cell goes on in the next block
        self._done = 0
        self.stray_quotes = 0
        self.first_stray_quote = 0

    def split(self, lines: list[str], last: bool) -> list[Row]:
        lines = self._open + lines
        rows: list[Row] = []
        start = 0
        while start < len(lines):
            start, failure = self._read(lines, start, rows)
            if start == len(lines) or ("end of data" in failure and not last):
                break
            rows.append(self._unquoted(lines[start], self._done + start + 1))
            start += 1
        self._open = lines[start:]
        self._done += start
        return rows

    def _read(self, lines: list[str], first: int, rows: list[Row]) -> tuple[int, str]:
        """Add rows up to the first badly quoted one; return its line and the parser's complaint."""
        reader = csv.reader(
            map(lines.__getitem__, range(first, len(lines))),
            delimiter=self._separator,
            skipinitialspace=self._spaced,
            strict=True,
        )
        done = 0
        try:
            for row in reader:
                if reader.line_num > done + 1 and self._are_rows(lines[first + done : first + reader.line_num]):
                    break
                rows.append(row)
                done = reader.line_num
        except csv.Error as error:
            return first + done, str(error)
        return first + done, ""

    def _are_rows(self, lines: list[str]) -> bool:
        """Whether lines that two stray quotes would join are each a whole row of an unquoted file."""
        separators = {line.count(self._separator) for line in islice(lines, 20)}
        return self._separator == "\t" and self._width > 1 and separators == {self._width - 1}

    def _unquoted(self, line: str, number: int) -> Row:
        cells = line.removesuffix("\n").split(self._separator)
        if len(line) > limits.DOCUMENT_CHARACTERS:
            raise limits.too_long(f"{self._name}, line {number}")
        if len(cells) < self._width:
            raise InputError(
                f"{self._name}, line {number}: a quotation mark opens a cell and is not closed properly. "
                'Close it, and write a quotation mark inside a cell as "".'
            )
        self.stray_quotes += 1
        self.first_stray_quote = self.first_stray_quote or number
        return cells if self._separator == "\t" else [cell.strip('"') for cell in cells]


def _lines(block: str) -> list[str]:
    return list(StringIO(block, newline="\n"))
