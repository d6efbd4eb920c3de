"""JSON Lines and JSON."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

import orjson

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
_SURROGATE = re.compile("[\ud800-\udfff]")
_DEEPEST = 4  # levels of nested objects that become columns
# Unlike orjson, this takes NaN, raw control characters and half an emoji, and keeps every digit of a number.
_LENIENT = json.JSONDecoder(strict=False, parse_int=str, parse_constant=lambda name: None)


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
    return Table(
        name, [".".join(path) for path in paths], sample, partial(_read, chain([first_records], batches), paths)
    )


def _is_by_line(head: str, asked: Sequence[str], promised: bool) -> bool:
    first, _, rest = head.lstrip().partition("\n")
    if not first.startswith("{"):
        return promised and not first.startswith("[")
    try:
        record = _LENIENT.decode(first)
    except (ValueError, RecursionError):
        return promised and first.strip() != "{"
    return promised or bool(rest.strip()) or rows_inside(record, asked) is None


def _line_records(blocks: Iterable[str], name: str) -> Iterator[list[Record]]:
    done = 0
    for block in blocks:
        lines = block.removesuffix("\n").split("\n")
        try:
            values = list(map(orjson.loads, lines))
            exact = not _has_rounded_id(values)
        except orjson.JSONDecodeError:
            exact = False
        if not exact:
            values = [_parse_line(line, name, number) for number, line in enumerate(lines, done + 1)]
        done += len(lines)
        yield _as_records(values)


def _has_rounded_id(values: list[Any]) -> bool:
    """orjson turns a whole number of over 64 bits into a float."""
    ends = [value for value in (values[0], values[-1]) if isinstance(value, dict)]
    keys = {
        key for record in ends for key, cell in record.items() if isinstance(cell, int | float) and abs(cell) > 1e17
    }
    return any(type(value.get(key)) is float for key in keys for value in values if isinstance(value, dict))


def _parse_line(line: str, name: str, number: int) -> Any:
    try:
        return _mended(_LENIENT.decode(line)) if line.strip() else None
    except (ValueError, RecursionError) as error:
        raise _invalid(name, number, error) from None


def _invalid(name: str, line: int, error: Exception) -> InputError:
    cause = (
        f"{error.msg.removesuffix(' at')} at character {error.colno}"
        if isinstance(error, json.JSONDecodeError)
        else "nested too deeply"
    )
    return InputError(f"{name}, line {line}: not valid JSON ({cause}). Mend that line, or export the file again.")


def _mended(value: Any) -> Any:
    """Half a surrogate pair, left where a text was cut short, cannot be stored."""
    if isinstance(value, str):
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if isinstance(value, dict):
        return {_mended(key): _mended(inner) for key, inner in value.items()}
    return list(map(_mended, value)) if isinstance(value, list) else value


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
            value, position = _LENIENT.raw_decode(text, position)
            values.append(value)
        return _mended(values) if "\\ud" in text or "\\uD" in text else values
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
    return column_text(values)


def _member(value: Any, key: str) -> Any:
    if not isinstance(value, dict):
        return None
    if key in value:
        return value[key]
    return next((inner for other, inner in value.items() if name_key(other) == name_key(key)), None)
