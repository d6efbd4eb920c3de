"""What every sheet of the workbook shares: a styled table in which text stays text."""

import math
import re
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import islice
from typing import Any

from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from lda_cli.core.printable import width
from lda_cli.report.files.csv_file import SHEET_ROWS

NAVY, RULE, GREY = "1F3A5F", "DDE2E8", "59636E"
GREEN, AMBER, RED, BLUE = "DCF0E3", "FDF0D0", "F9DEDC", "DCE9F8"  # fills
PERCENT, COUNT, DECIMAL, TEXT = "0.0%", "#,##0", "0.00", "@"

CELL_CHARACTERS = 32_767
LINE_POINTS = 14.5
TALLEST_ROW = 409

_INDENTS = {"left": 1, "center": 0, "right": 2}  # on the right, room for the filter's button
_PADDING = "_)_)_)_)"  # lines figures up with their header; LibreOffice ignores an indent on some of them
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel reads _x0041_ as "A", and openpyxl does not guard against it


@dataclass(frozen=True)
class Column:
    header: str
    width: float = 14
    format: str = "General"
    wrap: bool = False
    note: str = ""  # shown on pointing at the header
    fold_header: bool = False  # rather than widen the column for it

    @property
    def room(self) -> float:
        """With space for the filter's button."""
        return self.width if self.fold_header else max(self.width, min(width(self.header), 24) + 5)


def add_sheet(workbook: Workbook, title: str, columns: Sequence[Column], rows: Iterable[Sequence[object]]) -> Worksheet:
    """A table under a frozen, filtered header in row 1. Rows past Excel's limit go on in further sheets."""
    remaining = iter(rows)
    first = _table(workbook.create_sheet(title), columns, list(islice(remaining, SHEET_ROWS - 1)))
    while more := list(islice(remaining, SHEET_ROWS - 1)):
        _table(workbook.create_sheet(title), columns, more)
    return first


def _table(sheet: Worksheet, columns: Sequence[Column], rows: list[Sequence[object]]) -> Worksheet:
    _header(sheet, columns, rows)
    for index, column in enumerate(columns, 1):
        sheet.column_dimensions[get_column_letter(index)].width = column.room
        style = None
        for number, row in enumerate(rows, 2):
            cell = _put(sheet, number, index, row[index - 1] if index <= len(row) else None)
            if style is None:
                side = _side(column, index, rows)
                cell.alignment = Alignment(side, "center", wrap_text=column.wrap, indent=side == "left")
                cell.border = Border(bottom=Side("thin", color=RULE))
                cell.number_format = ";".join(part + _PADDING * (side == "right") for part in column.format.split(";"))
                style = cell._style
            else:
                cell._style = copy(style)  # ten times quicker than setting its parts again
    wrapped = [(index, column.width) for index, column in enumerate(columns) if column.wrap]
    for number, row in enumerate(rows, 2):
        lines = max((_lines(row[index], room) for index, room in wrapped if index < len(row)), default=1)
        sheet.row_dimensions[number].height = min(lines * LINE_POINTS + 5.5, TALLEST_ROW)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{len(rows) + 1}"
    sheet.sheet_view.showGridLines = False
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation = "landscape"
    sheet.page_setup.fitToHeight = 0
    sheet.page_margins.left = sheet.page_margins.right = sheet.page_margins.top = sheet.page_margins.bottom = 0.5
    sheet.sheet_properties.pageSetUpPr.fitToPage = True  # type: ignore[union-attr]
    return sheet


def _header(sheet: Worksheet, columns: Sequence[Column], rows: list[Sequence[object]]) -> None:
    for index, column in enumerate(columns, 1):
        cell = _put(sheet, 1, index, column.header)
        cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", fgColor=NAVY)
        side = _side(column, index, rows)
        cell.alignment = Alignment(side, "center", wrap_text=True, indent=_INDENTS[side])
        if column.note:
            cell.comment = Comment(cell_text(column.note), "lda", height=130, width=320)
    lines = max(_lines(column.header, column.room - 2) for column in columns)
    sheet.row_dimensions[1].height = lines * LINE_POINTS + 11.5


def _side(column: Column, index: int, rows: list[Sequence[object]]) -> Any:
    values = (row[index - 1] for row in rows if index <= len(row) and row[index - 1] is not None)
    if column.wrap or column.format == TEXT or isinstance(next(values, None), str):
        return "left"
    return "center" if column.format == "General" else "right"


def _lines(value: object, room: float) -> int:
    if not isinstance(value, str):
        return 1
    return sum(max(1, math.ceil(width(line) / (room - 3))) for line in value[:4000].split("\n"))


def _put(sheet: Worksheet, row: int, column: int, value: Any) -> Any:
    """Set a cell. Text is stored as text, whatever it looks like."""
    cell = sheet.cell(row, column)
    if isinstance(value, str):
        cell.value = cell_text(value) or None
        if value:
            cell.data_type = "s"
    elif not isinstance(value, float) or math.isfinite(value):
        cell.value = value
    return cell


def cell_text(text: str) -> str:
    text = _ESCAPE.sub("_x005F_", _ILLEGAL.sub("\ufffd", text))
    # Excel counts in UTF-16, where an emoji is two characters.
    if len(text) > CELL_CHARACTERS // 2 and len(units := text.encode("utf-16-le")) > 2 * CELL_CHARACTERS:
        kept = units[: 2 * (CELL_CHARACTERS - 40)].decode("utf-16-le", "ignore")
        return f"{kept}… [+{len(text) - len(kept):,}]"
    return text


def shade(sheet: Worksheet, row: int, column: int, colour: str) -> None:
    sheet.cell(row, column).fill = PatternFill("solid", fgColor=colour)
