"""Columns, wrapped lines and JSON for a terminal, in which Chinese and Japanese characters are twice as wide."""

import json
import re
from typing import Any

from lda_cli.core.printable import one_line, width

Record = dict[str, Any]

WIDEST_NAME = 36
WIDEST_TEXT = 100


def aligned(rows: list[list[str]], right: set[int]) -> list[str]:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            " " * (room - width(cell)) + cell if place in right else cell + " " * (room - width(cell))
            for place, (cell, room) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]


def wrap(text: str, columns: int, first: str = "", later: str = "") -> list[str]:
    """Lines break at spaces, and between Chinese or Japanese characters but not before their punctuation."""
    lines, line = [], first
    for piece in re.findall(r" ?(?:[^ \u2e80-\uffef]{1,30}|\S)[，。、；：！？）”」]{0,2}", one_line(text)):
        if line.strip() and width(line + piece) > columns:
            lines.append(line)
            line, piece = later, piece.lstrip()
        line += piece
    return [*lines, line] if line.strip() else lines


def safe_json(value: object, indent: int | None = 2) -> str:
    """JSON leaves some characters bare that a terminal would obey."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return re.sub("[\x7f-\x9f\u202a-\u202e\u2066-\u2069]", lambda match: f"\\u{ord(match[0]):04x}", text)
