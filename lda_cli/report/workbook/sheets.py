"""What every sheet of the workbook shares: a styled table in which text stays text, and the look of charts."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

from lda_cli.core.printable import width

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.worksheet.worksheet import Worksheet

PALETTE = ("2F6DB5", "E08A2E", "3C9D74", "C4504B", "8064B0", "3AA3B8", "B5A233", "C9699F", "7A8591", "8C6A4F")
NAVY, RULE, GREY = "1F3A5F", "DDE2E8", "59636E"
GREEN, AMBER, RED, BLUE = "DCF0E3", "FDF0D0", "F9DEDC", "DCE9F8"  # fills
PERCENT, COUNT, DECIMAL, TEXT = "0.0%", "#,##0", "0.00", "@"

SHEET_ROWS = 1_048_576
CELL_CHARACTERS = 32_767
LINE_POINTS = 14.5
TALLEST_ROW = 409
MOST_BARS = 30

_INDENTS = {"left": 1, "center": 0, "right": 2}  # on the right, room for the filter's button
_PADDING = "_)_)_)_)"  # lines figures up with their header; LibreOffice ignores an indent on some of them
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Column:
    header: str
    width: float = 14
    format: str = "General"
    wrap: bool = False
    note: str = ""  # shown on pointing at the header


def add_sheet(workbook: Workbook, title: str, columns: Sequence[Column], rows: Iterable[Sequence[object]]) -> Worksheet:
    """A table under a frozen, filtered header in row 1. Rows past Excel's limit go on in further sheets."""
    remaining = iter(rows)
    first = _table(workbook.create_sheet(title), columns, list(islice(remaining, SHEET_ROWS - 1)))
    while more := list(islice(remaining, SHEET_ROWS - 1)):
        _table(workbook.create_sheet(title), columns, more)
    return first


def _table(sheet: Worksheet, columns: Sequence[Column], rows: list[Sequence[object]]) -> Worksheet:
    from openpyxl.styles import Alignment, Border, Side
    from openpyxl.utils import get_column_letter

    _header(sheet, columns, rows)
    for index, column in enumerate(columns, 1):
        sheet.column_dimensions[get_column_letter(index)].width = max(column.width, min(width(column.header), 24) + 5)
        style = None
        for number, row in enumerate(rows, 2):
            cell = put(sheet, number, index, row[index - 1] if index <= len(row) else None)
            if style is None:
                side = _side(column, index, rows)
                cell.alignment = Alignment(side, "center", wrap_text=column.wrap, indent=side == "left")
                cell.border = Border(bottom=Side("thin", color=RULE))
                cell.number_format = column.format + _PADDING * (side == "right")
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
    from openpyxl.comments import Comment
    from openpyxl.styles import Alignment, Font, PatternFill

    for index, column in enumerate(columns, 1):
        cell = put(sheet, 1, index, column.header)
        cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", fgColor=NAVY)
        side = _side(column, index, rows)
        cell.alignment = Alignment(side, "center", wrap_text=True, indent=_INDENTS[side])
        if column.note:
            cell.comment = Comment(_cell_text(column.note), "lda", height=130, width=320)
    sheet.row_dimensions[1].height = 32 if any(width(column.header) > 24 for column in columns) else 26


def _side(column: Column, index: int, rows: list[Sequence[object]]) -> Any:
    values = (row[index - 1] for row in rows if index <= len(row) and row[index - 1] is not None)
    if column.wrap or column.format == TEXT or isinstance(next(values, None), str):
        return "left"
    return "center" if column.format == "General" else "right"


def _lines(value: object, room: float) -> int:
    if not isinstance(value, str):
        return 1
    return sum(max(1, math.ceil(width(line) / (room - 3))) for line in value[:4000].split("\n"))


def put(sheet: Worksheet, row: int, column: int, value: Any) -> Any:
    """Set a cell. Text is stored as text, whatever it looks like."""
    cell = sheet.cell(row, column)
    if isinstance(value, str):
        cell.value = _cell_text(value) or None
        if value:
            cell.data_type = "s"
    elif not isinstance(value, float) or math.isfinite(value):
        cell.value = value
    return cell


def _cell_text(text: str) -> str:
    text = _ILLEGAL.sub("\ufffd", text)
    # Excel counts in UTF-16, where an emoji is two characters.
    if len(text) > CELL_CHARACTERS // 2 and len(units := text.encode("utf-16-le")) > 2 * CELL_CHARACTERS:
        kept = units[: 2 * (CELL_CHARACTERS - 40)].decode("utf-16-le", "ignore")
        return f"{kept}… [+{len(text) - len(kept):,}]"
    return text


def shade(sheet: Worksheet, row: int, column: int, colour: str) -> None:
    from openpyxl.styles import PatternFill

    sheet.cell(row, column).fill = PatternFill("solid", fgColor=colour)


def place_chart(
    sheet: Worksheet,
    chart: Any,
    title: str,
    anchor: str,
    width: float = 18,
    height: float = 9,
    number_format: str | None = None,
) -> None:
    """Give a bar, line or scatter chart that has its data the workbook's look, and add it. Sizes are in cm."""
    from openpyxl.chart import BarChart
    from openpyxl.chart.shapes import GraphicalProperties
    from openpyxl.drawing.line import LineProperties

    chart.title, chart.width, chart.height, chart.roundedCorners = _cell_text(title), width, height, False
    chart.graphical_properties = GraphicalProperties(solidFill="FFFFFF", ln=LineProperties(solidFill=RULE))
    _style_title(chart.title, 12, NAVY)
    for axis in (chart.x_axis, chart.y_axis):
        axis.delete = False
        axis.txPr = chart_font()
        axis.graphicalProperties = GraphicalProperties(ln=LineProperties(solidFill=RULE))
        if axis.title is not None:
            _style_title(axis.title, 9, GREY)
    chart.x_axis.majorGridlines = None
    if chart.y_axis.majorGridlines is not None:
        chart.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill=RULE))
    if number_format:
        chart.y_axis.number_format = number_format
    for index, series in enumerate(chart.series):
        colour = PALETTE[index % len(PALETTE)]
        if isinstance(chart, BarChart):
            series.graphicalProperties.solidFill, series.invertIfNegative = colour, False
        else:
            series.graphicalProperties.line = LineProperties(solidFill=colour, w=22000)
            series.marker.graphicalProperties = GraphicalProperties(
                solidFill=colour, ln=LineProperties(solidFill=colour)
            )
            series.smooth = False
    if len(chart.series) > 1:
        chart.legend.position, chart.legend.txPr = "b", chart_font()
    else:
        chart.legend, chart.varyColors = None, False
    sheet.add_chart(chart, anchor)


def chart_font() -> Any:
    from openpyxl.chart.text import RichText
    from openpyxl.drawing.text import CharacterProperties, Paragraph, ParagraphProperties

    font = CharacterProperties(sz=900, solidFill=GREY)
    return RichText(p=[Paragraph(pPr=ParagraphProperties(defRPr=font), endParaRPr=font)])


def _style_title(title: Any, points: int, colour: str) -> None:
    from openpyxl.drawing.text import CharacterProperties

    title.overlay = False
    for paragraph in title.tx.rich.p:
        for text in paragraph.r:
            text.rPr = CharacterProperties(sz=points * 100, b=colour == NAVY, solidFill=colour)


def add_bars(sheet: Worksheet, title: str, labels: int, values: int, rows: range, anchor_row: int) -> None:
    """Labelled horizontal bars for the first of some rows, to the right of the table. Columns count from 1."""
    from openpyxl.chart import BarChart, Reference
    from openpyxl.chart.data_source import AxDataSource, StrRef
    from openpyxl.chart.label import DataLabelList

    if len(rows) > MOST_BARS:
        rows, title = rows[:MOST_BARS], f"{title} ({MOST_BARS} / {len(rows)})"
    chart = BarChart(barDir="bar", gapWidth=45)
    chart.add_data(Reference(sheet, values, rows[0], values, rows[-1]))
    series, number_format = chart.series[0], sheet.cell(rows[0], values).number_format
    series.cat = AxDataSource(strRef=StrRef(str(Reference(sheet, labels, rows[0], labels, rows[-1]))))
    hidden = dict.fromkeys(("showLegendKey", "showCatName", "showSerName", "showPercent"), False)
    series.dLbls = DataLabelList(showVal=True, txPr=chart_font(), **hidden)
    chart.x_axis.scaling.orientation, chart.x_axis.tickLblPos, chart.x_axis.tickLblSkip = "maxMin", "low", 1
    chart.y_axis.majorGridlines = None
    lengths: list[Any] = [sheet.cell(row, values).value for row in rows]
    if min(lengths) >= 0 and max(lengths) > 0:
        chart.y_axis.scaling.min, chart.y_axis.scaling.max = 0, 1.18 * max(lengths)  # with room for the last label
    place_chart(sheet, chart, title, beside(sheet, anchor_row), 16, 2.5 + 0.7 * len(rows), number_format)
    chart.y_axis.delete = True


def beside(sheet: Worksheet, row: int) -> str:
    """A cell for a chart, one narrow column to the right of the table."""
    from openpyxl.utils import get_column_letter

    sheet.column_dimensions[get_column_letter(sheet.max_column + 1)].width = 2
    return f"{get_column_letter(sheet.max_column + 2)}{row}"
