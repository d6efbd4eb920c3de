"""The rows inside one JSON object, as APIs and pandas write them."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

from lda_cli.core.log import log
from lda_cli.sources.layout.header import find_header
from lda_cli.sources.layout.names import TEXT_NAMES, name_key
from lda_cli.sources.layout.prose import is_prose
from lda_cli.sources.table import SAMPLE_ROWS, cell_text

_DEEPEST = 4


def rows_inside(top: dict[str, Any], asked: Sequence[str], depth: int = 0) -> list[Any] | None:
    """None if the object is itself a row. `asked` are column names that the user expects."""
    if _is_row(top, asked):
        return None
    if isinstance(top.get("columns"), list) and isinstance(top.get("data"), list):
        names = list(map(cell_text, top["columns"]))
        return [dict(zip(names, row, strict=False)) if isinstance(row, list) else row for row in top["data"]]
    lists = {key: value for key, value in top.items() if isinstance(value, list) and value}
    if tables := {key: value for key, value in lists.items() if isinstance(value[0], dict)}:
        return _joined(tables)
    if lists and (len(lists) == len(top) or any(name_key(key) in TEXT_NAMES for key in lists)):
        return [dict(zip(lists, row, strict=True)) for row in zip_longest(*lists.values())]
    objects = {key: value for key, value in top.items() if isinstance(value, dict) and value}
    if objects and len(objects) == len(top):
        if all(key.isdigit() for value in objects.values() for key in value):  # column to row number to cell
            numbers = dict.fromkeys(chain.from_iterable(objects.values()))
            return [{key: cells.get(number) for key, cells in objects.items()} for number in numbers]
        if len({frozenset(value) for value in objects.values()}) <= len(objects) / 2:  # id to row
            return [{"id": key} | value for key, value in objects.items()]
    nested = (rows_inside(value, asked, depth + 1) for value in objects.values() if depth < _DEEPEST)
    is_empty_page = [] in top.values()
    return max(filter(None, nested), key=len, default=[] if is_empty_page and not depth else None)


def rows_as_records(values: list[Any], asked: Sequence[str]) -> list[Any]:
    """Lists of one length are the rows of a table. Anything else stays as it is."""
    if not all(isinstance(value, list) for value in values) or len(set(map(len, values))) != 1:
        return values
    header = find_header([list(map(cell_text, row)) for row in values[:SAMPLE_ROWS]], asked)
    given = [""] * len(values[0]) if header is None else map(cell_text, values[header])
    names = [name or f"column {position}" for position, name in enumerate(given, 1)]
    return [dict(zip(names, row, strict=True)) for row in values[0 if header is None else header + 1 :]]


def _joined(tables: dict[str, list[Any]]) -> list[Any]:
    """The longest list of records, with those that have mostly the same fields: a list a month, say."""
    fields = max(tables.values(), key=len)[0].keys()
    alike = [key for key, rows in tables.items() if len(fields & rows[0].keys()) >= 0.7 * len(fields | rows[0].keys())]
    if others := [key for key in tables if key not in alike]:
        log.info("Left out the JSON lists %s, whose records have other fields", ", ".join(map(repr, others[:10])))
    return [row for key in alike for row in tables[key]]


def _is_row(top: dict[str, Any], asked: Sequence[str]) -> bool:
    """A reply from an API can have a `message` too, but that is a word such as `success`."""
    texts = {name_key(key): value for key, value in top.items() if isinstance(value, str)}
    has_rows = any(isinstance(value, list) and value and isinstance(value[0], dict) for value in top.values())
    if not texts.keys().isdisjoint(["text", *map(name_key, asked)]):
        return True
    return any(is_prose(text) and (key in TEXT_NAMES or not has_rows) for key, text in texts.items())
