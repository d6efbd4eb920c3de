"""Finding the header among the first rows of a sheet or a delimited file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from statistics import median_low

from lda_cli.sources.layout.names import COMMON_NAMES, TEXT_NAMES, name_key
from lda_cli.sources.layout.prose import is_figure, is_prose, word_count
from lda_cli.sources.table import Row, is_blank

_SEARCHED_ROWS = 50
_LONGEST_NAME = 500  # surveys use whole questions


def find_header(rows: Sequence[Row], asked: Sequence[str]) -> int | None:
    """The header's position, or None when the rows start without one. `asked` are names that the user expects."""
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    if not any(filled):
        return None
    width = _usual_width(filled)
    candidates = [
        position
        for position, cells in enumerate(filled[:_SEARCHED_ROWS])
        if len(cells) > width / 2 and _could_be_names(cells)
    ]
    asked_keys = set(map(name_key, asked))
    if (only := _only_column_header(filled, asked)) is not None:
        return only
    if not candidates:
        return None
    if width == 1 and (name := _name_after_title(filled)) is not None:
        return name

    def familiarity(position: int) -> tuple[int, int]:
        keys = set(map(name_key, filled[position]))
        return len(keys & asked_keys), len(keys & COMMON_NAMES)

    header = candidates[0]
    for position in candidates[1:]:
        # Notes above a table, such as `Exported by, Support`, can pass for a header until the real one shows.
        if width == 1 and position > 4:
            break
        after_gap = is_blank(rows[position - 1])
        wider = len(filled[position]) > max(map(len, filled[:position]))
        (asked_now, common_now), (asked_before, common_before) = familiarity(position), familiarity(header)
        # A row of data can hold such words too: `T-30, Complaint, User, ...`.
        rows_above = sum(len(cells) >= width for cells in filled[header:position])
        is_record = not wider and (any(map(_is_statement, filled[position])) or (rows_above > 4 and not after_gap))
        if (
            asked_now > asked_before
            or (common_now > common_before and (after_gap or wider or common_now > 1) and not is_record)
            or (after_gap and wider and not common_before and not any(map(is_prose, filled[position])))
        ):
            header = position
    if any(familiarity(header)):
        return header
    rows_above = sum(len(cells) >= max(width, 2) for cells in filled[:header])
    after_data = rows_above and not is_blank(rows[header - 1])
    return None if after_data or _is_data(rows[header], rows[header + 1 :]) else header


def _usual_width(filled: list[Row]) -> int:
    widths = Counter(len(cells) for cells in filled if cells)
    return max(widths, key=lambda width: (widths[width] * width, width))


def _could_be_names(cells: Row) -> bool:
    return (
        max(map(len, cells)) <= _LONGEST_NAME
        and not is_figure(cells[0])
        and (sum(map(is_figure, cells)) < len(cells) / 2)
    )


def _only_column_header(filled: list[Row], asked: Sequence[str]) -> int | None:
    """`text` alone in its row, over sentences that may hold unquoted commas. A title such as `Feedback` is not that."""
    keys = TEXT_NAMES | set(map(name_key, asked))
    top = takewhile(lambda cells: len(cells) <= 1, filled[:5])
    position = next((position for position, cells in enumerate(top) if name_key("".join(cells)) in keys), None)
    if position is None:
        return None
    below = list(filter(None, filled[position + 1 : position + _SEARCHED_ROWS]))
    for place, cells in enumerate(below[:5]):
        if len(cells) > 1 and is_familiar(cells, asked):
            return None
        plain_names = len(cells) > 1 and not any(cell[0] == " " or is_prose(cell) for cell in cells)
        if plain_names and sum(len(other) == len(cells) for other in below[place:]) > max(2, len(below) / 2):
            return None
    return position


def _name_after_title(filled: list[Row]) -> int | None:
    """In one column: a title and a gap, or `# ` notes; a word or two, and then unbroken sentences."""
    cells = ["".join(row) for row in filled[:25]]
    gaps = [position for position, cell in enumerate(cells[:-3]) if not cell or cell.startswith("# ")]
    if not gaps or not 0 < gaps[-1] < 5 or not (word_count(cells[0]) > 1 or _has_digit(cells[0]) or ":" in cells[0]):
        return None
    name, *below = cells[gaps[-1] + 1 :]
    return gaps[-1] + 1 if word_count(name) <= 2 and sum(map(is_prose, below)) > 0.8 * len(below) else None


def is_familiar(row: Row, asked: Sequence[str]) -> bool:
    keys = set(map(name_key, row))
    return not (keys.isdisjoint(COMMON_NAMES) and keys.isdisjoint(map(name_key, asked)))


def _is_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row of unfamiliar words is just like those below it."""
    if heads_figures(row, below):
        return False
    if len(row) == 1 and row in below:  # a canned text
        return True
    return any(map(is_figure, row)) or any(
        cell in cells or _is_like_prose_below(cell, cells) for cell, cells in _columns(row, below)
    )


def _is_statement(cell: str) -> bool:
    """Prose, but not a survey's question."""
    return is_prose(cell) and not cell.rstrip().endswith(("?", "？", ":", "："))


def _is_like_prose_below(cell: str, cells: list[str]) -> bool:
    if not _is_statement(cell):
        return False
    return sum(map(is_prose, cells)) > len(cells) / 3 and len(cell) >= median_low(map(len, cells)) / 3


def heads_figures(row: Row, below: Sequence[Row]) -> bool:
    """Whether a plain word in this row stands over a column of numbers, dates or codes."""
    return any(
        not _has_digit(name) and sum(len(cell) < 40 and _has_digit(cell) for cell in cells) > 0.8 * len(cells)
        for name, cells in _columns(row, below)
    )


def _columns(row: Row, below: Sequence[Row]) -> Iterator[tuple[str, list[str]]]:
    """Each filled cell of a row, with the filled cells under it."""
    others = [other for other in below[:_SEARCHED_ROWS] if other != row]
    for position, name in enumerate(row):
        cells = [other[position] for other in others if position < len(other) and other[position].strip()]
        if cells and name.strip():
            yield name, cells


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))
