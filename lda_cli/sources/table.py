"""What every format is read into: named columns of strings, a block of rows at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

SAMPLE_ROWS = 1000
BLOCK_ROWS = 5000
EMPTY_MARKS = {"na", "n/a", "#n/a", "nan", "null", "\\n"}  # as R, pandas, Excel and databases write an empty cell

Row = list[str]


class Block(NamedTuple):
    numbers: Sequence[int]  # of the rows, from 1 below the header; blank rows leave gaps
    columns: list[list[str]]


@dataclass(frozen=True)
class Table:
    place: str  # the file, and sheet if any, for messages
    names: list[str]
    sample: list[Row]  # the first rows, each as wide as `names`
    read: Callable[[Sequence[int]], Iterator[Block]]  # takes the positions wanted, a text column first; works once
    sheet: str | None = None
    plain: bool = False  # bare text, whose columns the user could not have named


def cell_text(value: Any) -> str:
    """A typed cell as a CSV of the same table would hold it."""
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        exact = value.is_integer() and abs(value) < 2**53
        return str(int(value)) if exact else f"{value:.15G}"  # an exponent shows that a long id has lost digits
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, list):
        return "\n".join(filter(None, map(cell_text, value)))
    if isinstance(value, dict):
        return cell_text(list(value.values()))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return str(value)


def column_text(values: list[Any]) -> list[str]:
    kinds = set(map(type, values))
    return values if kinds == {str} else list(map(str if kinds == {int} else cell_text, values))


def is_blank(row: Sequence[str]) -> bool:
    return not "".join(row).strip()


def without_blank_rows(block: Block, is_blank_row: Callable[[int], bool]) -> Block:
    """`is_blank_row` is asked only about rows with no text."""
    texts = block.columns[0]
    if all(texts) and not any(map(str.isspace, texts)):
        return block
    kept = [row for row, text in enumerate(texts) if text.strip() or not is_blank_row(row)]
    return Block([block.numbers[row] for row in kept], [[cells[row] for row in kept] for cells in block.columns])
