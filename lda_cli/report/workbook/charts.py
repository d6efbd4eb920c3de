"""The look of the workbook's charts."""

from typing import Any

from openpyxl.chart import BarChart, Reference
from openpyxl.chart.data_source import AxDataSource, StrRef
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import CharacterProperties, Paragraph, ParagraphProperties
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from lda_cli.report.workbook.sheets import GREY, NAVY, RULE, cell_text

PALETTE = ("2F6DB5", "E08A2E", "3C9D74", "C4504B", "8064B0", "3AA3B8", "B5A233", "C9699F", "7A8591", "8C6A4F")
MOST_BARS = 30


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
    chart.title, chart.width, chart.height, chart.roundedCorners = cell_text(title), width, height, False
    chart.graphical_properties = GraphicalProperties(solidFill="FFFFFF", ln=LineProperties(solidFill=RULE))
    _style_title(chart.title, 12, NAVY)
    for axis in (chart.x_axis, chart.y_axis):
        axis.delete = False
        axis.txPr = _font()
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
        chart.legend.position, chart.legend.txPr = "b", _font()
    else:
        chart.legend, chart.varyColors = None, False
    sheet.add_chart(chart, anchor)


def _font() -> Any:
    font = CharacterProperties(sz=900, solidFill=GREY)
    return RichText(p=[Paragraph(pPr=ParagraphProperties(defRPr=font), endParaRPr=font)])


def _style_title(title: Any, points: int, colour: str) -> None:
    title.overlay = False
    for paragraph in title.tx.rich.p:
        for text in paragraph.r:
            text.rPr = CharacterProperties(sz=points * 100, b=colour == NAVY, solidFill=colour)


def add_bars(sheet: Worksheet, title: str, labels: int, values: int, rows: range, anchor_row: int) -> None:
    """Labelled horizontal bars for the first of some rows, to the right of the table. Columns count from 1."""
    if len(rows) > MOST_BARS:
        rows, title = rows[:MOST_BARS], f"{title} ({MOST_BARS} / {len(rows)})"
    chart = BarChart(barDir="bar", gapWidth=45)
    chart.add_data(Reference(sheet, values, rows[0], values, rows[-1]))
    series, number_format = chart.series[0], sheet.cell(rows[0], values).number_format
    series.cat = AxDataSource(strRef=StrRef(str(Reference(sheet, labels, rows[0], labels, rows[-1]))))
    hidden = dict.fromkeys(("showLegendKey", "showCatName", "showSerName", "showPercent"), False)
    series.dLbls = DataLabelList(showVal=True, txPr=_font(), **hidden)
    chart.x_axis.scaling.orientation, chart.x_axis.tickLblPos, chart.x_axis.tickLblSkip = "maxMin", "low", 1
    chart.y_axis.majorGridlines = None
    lengths: list[Any] = [sheet.cell(row, values).value for row in rows]
    if min(lengths) >= 0 and max(lengths) > 0:
        chart.y_axis.scaling.min, chart.y_axis.scaling.max = 0, 1.18 * max(lengths)  # with room for the last label
    place_chart(sheet, chart, title, _beside(sheet, anchor_row), 16, 2.5 + 0.7 * len(rows), number_format)
    chart.y_axis.delete = True


def _beside(sheet: Worksheet, row: int) -> str:
    """A cell for a chart, one narrow column to the right of the table."""
    sheet.column_dimensions[get_column_letter(sheet.max_column + 1)].width = 2
    return f"{get_column_letter(sheet.max_column + 2)}{row}"
