"""The rows inside one JSON object, as APIs and pandas write them."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

from lda_cli.sources.names import TEXT_NAMES, name_key
from lda_cli.sources.prose import is_prose
from lda_cli.sources.table import cell_text

_DEEPEST = 4


def rows_inside(top: dict[str, Any], asked: Sequence[str], depth: int = 0) -> list[Any] | None:
    """None if the object is itself a row. `asked` are column names that the user expects."""
    if _is_row(top, asked):
        return None
    if isinstance(top.get("columns"), list) and isinstance(top.get("data"), list):
        names = list(map(cell_text, top["columns"]))
        return [dict(zip(names, row, strict=False)) if isinstance(row, list) else row for row in top["data"]]
    lists = {key: value for key, value in top.items() if isinstance(value, list) and value}
    if tables := [value for value in lists.values() if isinstance(value[0], dict)]:
        return max(tables, key=len)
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


def _is_row(top: dict[str, Any], asked: Sequence[str]) -> bool:
    """A reply from an API can have a `message` too, but that is a word such as `success`."""
    texts = {name_key(key): value for key, value in top.items() if isinstance(value, str)}
    has_rows = any(isinstance(value, list) and value and isinstance(value[0], dict) for value in top.values())
    if not texts.keys().isdisjoint(["text", *map(name_key, asked)]):
        return True
    return any(is_prose(text) and (key in TEXT_NAMES or not has_rows) for key, text in texts.items())
