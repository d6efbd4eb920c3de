"""JSON Lines and JSON."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

from lda_cli.core.errors import InputError
from lda_cli.sources import limits
from lda_cli.sources.formats.json_shapes import rows_as_records, rows_inside
from lda_cli.sources.layout.names import name_key
from lda_cli.sources.table import (
    BLOCK_ROWS,
    SAMPLE_ROWS,
    Block,
    Table,
    cell_text,
    column_text,
    is_blank,
    without_blank_rows,
)

Record = dict[str, Any]
KeyPath = tuple[str, ...]

_START = re.compile(r'\s*(?:\[\s*)?\{\s*(?:"(?:[^"\\\n]|\\.){0,500}"\s*:|\}|\Z)|\s*\[\s*"[^\n]{0,2000}?"\s*[,\]]')
_SPACE = re.compile(r"\s*")
_DEEPEST = 4  # levels of nested objects that become columns
# Exports hold NaN, raw control characters and ids of any length, all of which orjson refuses or rounds.
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_constant=lambda name: None)


def looks_like_json(head: str) -> bool:
    return bool(_START.match(head))


def json_table(blocks: Iterator[str], name: str, asked: Sequence[str], *, by_line: bool, live: bool) -> Table:
    """`by_line` says that the file's name promises JSON Lines."""
    head = next(blocks, "") + ("" if live else next(blocks, ""))
    blocks = chain([head], blocks)
    batches = _line_records(blocks, name) if _is_by_line(head, asked, by_line) else _whole_records(blocks, name, asked)
    first_records: list[Record] = []
    for records in batches:
        first_records += records
        if len(first_records) >= SAMPLE_ROWS or (live and any(first_records)):
            break
    filled = list(filter(None, first_records[:SAMPLE_ROWS]))
    shapes = dict.fromkeys(path for record in filled for path in _paths(record))
    paths = list({name_key(".".join(path)): path for path in reversed(shapes)}.values())
    paths.sort(key={path: place for place, path in enumerate(shapes)}.__getitem__)
    paths = paths[:1000]  # objects keyed by data have a new key in every row
    sample = [list(row) for row in zip(*(_column(filled, path) for path in paths), strict=True)]
    names = _storable([".".join(path) for path in paths])
    return Table(name, names, sample, partial(_read, chain([first_records], batches), paths))


def _is_by_line(head: str, asked: Sequence[str], promised: bool) -> bool:
    first, _, rest = head.lstrip().partition("\n")
    if not first.startswith("{"):
        return promised and not first.startswith("[")
    try:
        record = _DECODER.decode(first)
    except (ValueError, RecursionError):
        return promised and first.strip() != "{"
    return promised or bool(rest.strip()) or rows_inside(record, asked) is None


def _line_records(blocks: Iterable[str], name: str) -> Iterator[list[Record]]:
    done = 0
    for block in blocks:
        lines = block.removesuffix("\n").split("\n")
        try:
            values = _DECODER.decode(f"[{','.join(lines)}]")  # twice as fast as a call a line
        except (ValueError, RecursionError):
            values = []
        if len(values) != len(lines):  # one is blank, or must be named as faulty
            values = [_parse_line(line, name, number) for number, line in enumerate(lines, done + 1)]
        done += len(lines)
        yield _as_records(values)


def _parse_line(line: str, name: str, number: int) -> Any:
    try:
        return _DECODER.decode(line) if line.strip() else None
    except (ValueError, RecursionError) as error:
        raise _invalid(name, number, error) from None


def _invalid(name: str, line: int, error: Exception) -> InputError:
    cause = (
        f"{error.msg.removesuffix(' at')} at character {error.colno}"
        if isinstance(error, json.JSONDecodeError)
        else "nested too deeply"
    )
    return InputError(f"{name}, line {line}: not valid JSON ({cause}). Mend that line, or export the file again.")


def _storable(cells: list[str]) -> list[str]:
    """Half a surrogate pair, left where an emoji was cut short, is valid JSON but not valid text."""
    try:
        "".join(cells).encode("utf-16")
    except UnicodeError:
        return [cell.encode("utf-16", "surrogatepass").decode("utf-16", "replace") for cell in cells]
    return cells


def _whole_records(blocks: Iterable[str], name: str, asked: Sequence[str]) -> Iterator[list[Record]]:
    parts, size = [], 0
    for block in blocks:
        parts.append(block)
        size += len(block)
        limits.check_json_size(size, name)
    values = _parse_values("".join(parts), name)
    parts.clear()
    if len(values) == 1 and isinstance(values[0], dict):
        inside = rows_inside(values[0], asked)
        values = values if inside is None else inside
    else:
        values = [item for value in values for item in (value if isinstance(value, list) else [value])]
        values = rows_as_records(values, asked)
    for first in range(0, len(values), BLOCK_ROWS):
        yield _as_records(values[first : first + BLOCK_ROWS])


def _parse_values(text: str, name: str) -> list[Any]:
    """One value, or several in a row as jq prints them."""
    values, position = [], 0
    try:
        while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            value, position = _DECODER.raw_decode(text, position)
            values.append(value)
        return values
    except (ValueError, RecursionError) as error:
        raise _invalid(name, getattr(error, "lineno", 1), error) from None


def _as_records(values: list[Any]) -> list[Record]:
    if set(map(type, values)) == {dict}:
        return values
    return [value if isinstance(value, dict) else {"text": value} if value else {} for value in values]


def _paths(record: Record, above: KeyPath = ()) -> Iterator[KeyPath]:
    for key, value in record.items():
        if isinstance(value, dict) and len(above) < _DEEPEST:
            yield from _paths(value, (*above, key))
        else:
            yield (*above, key)


def _read(batches: Iterable[list[Record]], paths: list[KeyPath], positions: Sequence[int]) -> Iterator[Block]:
    done = 0
    for records in batches:
        numbers: Sequence[int] = range(done + 1, done + len(records) + 1)
        done += len(records)
        block = Block(numbers, [_column(records, paths[position]) for position in positions])
        yield without_blank_rows(block, lambda row: is_blank([cell_text(records[row])]))  # noqa: B023 - used at once


def _column(records: list[Record], path: KeyPath) -> list[str]:
    values: list[Any] = records
    for key in path:
        try:
            values = [value[key] for value in values]
        except (KeyError, TypeError):
            values = [_member(value, key) for value in values]
    return _storable(column_text(values))


def _member(value: Any, key: str) -> Any:
    if not isinstance(value, dict):
        return None
    if key in value:
        return value[key]
    return next((inner for other, inner in value.items() if name_key(other) == name_key(key)), None)
