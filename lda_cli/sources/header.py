"""Finding the header among the first rows of a sheet or a delimited file."""

from collections import Counter
from collections.abc import Sequence

from lda_cli.sources.names import COMMON_NAMES, name_key
from lda_cli.sources.prose import is_figure, is_prose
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
    for position, cells in enumerate(filled[:_SEARCHED_ROWS]):
        if cells and (asked_keys or width) and _names_the_only_column(cells, position, filled, asked_keys):
            return position
    if not candidates:
        return None

    def familiarity(position: int) -> tuple[int, int]:
        keys = set(map(name_key, filled[position]))
        return len(keys & asked_keys), len(keys & COMMON_NAMES)

    header = candidates[0]
    for position in candidates[1:]:
        # Notes above a table, such as `Exported by, Support`, can pass for a header until the real one shows.
        after_gap = is_blank(rows[position - 1])
        wider = len(filled[position]) > max(map(len, filled[:position]))
        (asked_now, common_now), (asked_before, common_before) = familiarity(position), familiarity(header)
        if (
            asked_now > asked_before
            or (common_now > common_before and (after_gap or wider or common_now > 1))
            or (after_gap and wider and not common_before and not any(map(is_prose, filled[position])))
        ):
            header = position
    return header if any(familiarity(header)) or not _is_data(header, rows, filled, width) else None


def _usual_width(filled: list[Row]) -> int:
    widths = Counter(len(cells) for cells in filled if cells)
    return max(widths, key=lambda width: (widths[width] * width, width))


def _could_be_names(cells: Row) -> bool:
    return (
        max(map(len, cells)) <= _LONGEST_NAME
        and not is_figure(cells[0])
        and (sum(map(is_figure, cells)) < len(cells) / 2)
    )


def _names_the_only_column(cells: Row, position: int, filled: list[Row], asked_keys: set[str]) -> bool:
    """`text` alone in its row, over sentences that may hold unquoted commas."""
    return (
        len(cells) == 1
        and name_key(cells[0]) in asked_keys | COMMON_NAMES
        and position < 5
        and all(len(above) <= 1 and name_key("".join(above)) not in COMMON_NAMES for above in filled[:position])
        and not any(len(below) > 1 and is_familiar(below, ()) for below in filled[position + 1 : position + 6])
    )


def is_familiar(row: Row, asked: Sequence[str]) -> bool:
    keys = set(map(name_key, row))
    return not (keys.isdisjoint(COMMON_NAMES) and keys.isdisjoint(map(name_key, asked)))


def _is_data(position: int, rows: Sequence[Row], filled: list[Row], width: int) -> bool:
    """Whether a row of unfamiliar words is just like those below it."""
    row, below = rows[position], [other for other in rows[position + 1 :] if not is_blank(other)]
    if sum(len(cells) >= max(width, 2) and any(map(is_prose, cells)) for cells in filled[:position]) > 1:
        return True
    if heads_figures(row, below):
        return False
    return any(map(is_figure, row)) or any(is_prose(cell) and not _is_question(cell) for cell in row)


def _is_question(cell: str) -> bool:
    return cell.rstrip().endswith(("?", "？", ":", "："))


def heads_figures(row: Row, below: Sequence[Row]) -> bool:
    """Whether a word in this row stands over a column of numbers or dates."""
    for position, name in enumerate(row):
        cells = [other[position] for other in below[:_SEARCHED_ROWS] if position < len(other) and other[position]]
        if (
            cells
            and name.strip()
            and not any(map(str.isdigit, name[:1]))
            and sum(map(is_figure, cells)) > 0.8 * len(cells)
        ):
            return True
    return False
