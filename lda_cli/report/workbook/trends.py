"""The workbook's sheets on topics over time."""

from collections.abc import Iterator, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.chart import BarChart, LineChart, Reference
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.worksheet import Worksheet

from lda_cli.core import labels
from lda_cli.core.findings import Findings
from lda_cli.core.printable import clip
from lda_cli.core.trends import Pattern, Series, Trends
from lda_cli.core.wording import Language, Phrase, listed
from lda_cli.report.workbook.charts import place_chart
from lda_cli.report.workbook.sheets import AMBER, COUNT, PERCENT, RED, TEXT, Column, add_sheet, shade
from lda_cli.report.workbook.topics import topic_columns

MAX_CELLS = 30_000  # more would make the workbook slow to write and to open
LINES = 5  # in one chart
CHART_WIDTH, CHART_HEIGHT, CHART_ROWS = 27, 9, 19

_FIRST_TOPIC_COLUMN = 4
_TRENDS, _BY_WINDOW = Phrase("Trends", "趋势"), Phrase("By window", "各窗口占比")
_FINDING, _DETAILS = Phrase("Finding", "类别"), Phrase("Details", "内容")
_USUAL, _RATIO, _WORDS = Phrase("Usual", "平时"), Phrase("Ratio", "倍数"), Phrase("Words", "相关词")
_EXPECTED = Phrase("Expected", "预期")
_SLOTS = {"hour": Phrase("Hour", "时段"), "weekday": Phrase("Weekday", "星期")}
_STRENGTH = Phrase(
    "Each topic's mean share of the documents. It is left empty where there are fewer than {least:,}.",
    "各主题在这些文档中的平均占比。文档不足 {least:,} 篇时留空。",
)
_CUT = Phrase(
    "The workbook shows the last {count:,} windows. topic_evolution.csv has them all.",
    "工作簿只列出最后 {count:,} 个窗口，完整数据见 topic_evolution.csv。",
)
_LARGEST = Phrase("The largest topics over time", "最大主题的走势")
_CHANGING = Phrase("Topics that spike, rise or fall", "激增、上升或下降的主题")
_VOLUME = Phrase("Documents in each window", "各窗口的文档数")
_PERIOD = Phrase("Period", "时段")


def add_trend_sheets(workbook: Workbook, findings: Findings) -> None:
    trends, language = findings.trends, findings.language
    if trends is None:
        return
    count = MAX_CELLS // len(trends.series)
    cut = [_CUT(language, count=count)] if len(trends.windows) > count else []
    columns = [Column(_FINDING(language), 14), Column("Topic_ID", 10), Column(_DETAILS(language), 112, wrap=True)]
    rows = list(_conclusions(trends, cut, language))
    overview = add_sheet(workbook, _TRENDS(language), columns, rows)
    if trends.spikes:
        _add_spikes(workbook, trends, language)
    if not trends.windows:
        return

    by_window = _add_windows(workbook, trends, count, language)
    changing = [spike.topic_id for spike in trends.spikes[:LINES]] + [move.topic_id for move in trends.movements]
    largest = [series.topic_id for series in trends.series]
    top = len(rows) + 3
    if sum(not window.thin for window in trends.windows[-count:]) >= 2:
        for title, ids in ((_CHANGING, changing), (_LARGEST, largest)):
            if ids:
                _draw_lines(overview, top, title(language), by_window, trends.series, ids)
                top += CHART_ROWS
    _draw_volume(overview, top, _VOLUME(language), by_window)
    for pattern in trends.patterns:
        top += CHART_ROWS
        ids = [peak.topic_id for peak in pattern.peaks] or largest
        _draw_lines(
            overview, top, pattern.title, _add_pattern(workbook, pattern, trends, language), pattern.series, ids
        )


def _conclusions(trends: Trends, cut: list[str], language: Language) -> Iterator[tuple[str, int | None, str]]:
    """Short enough to keep the charts in sight: the sheets that follow list every spike and shade every peak."""
    yield _PERIOD(language), None, trends.summary
    yield from ((labels.NEWS["spike"](language), spike.topic_id, spike.sentence) for spike in trends.spikes[:LINES])
    yield from ((labels.NEWS[move.direction](language), move.topic_id, move.sentence) for move in trends.movements)
    for pattern in trends.patterns:
        yield from ((labels.NEWS[pattern.cycle](language), peak.topic_id, peak.sentence) for peak in pattern.peaks[:3])
    yield from ((labels.NOTE(language), None, note) for note in trends.notes + cut)


def _add_spikes(workbook: Workbook, trends: Trends, language: Language) -> None:
    columns = [
        Column(labels.WINDOW(language), 17, TEXT),
        *topic_columns(language),
        Column(labels.SHARE(language), 10, PERCENT),
        Column(_USUAL(language), 10, PERCENT),
        Column(labels.DOCUMENTS(language), 10, COUNT),
        Column(_EXPECTED(language), 10, COUNT),
        Column(_RATIO(language), 9, '0.0"×"'),
        Column(_WORDS(language), 30, wrap=True),
        Column(labels.EXAMPLES(language), 90, wrap=True),
    ]
    rows = [
        (
            *(spike.window, spike.topic_id, spike.name, spike.strength, spike.baseline),
            *(spike.documents, spike.usual_documents, spike.ratio),
            listed(spike.words, language),
            "\n".join(f"[{quote.id}] {quote.text}" for quote in spike.examples[:3]),
        )
        for spike in trends.spikes
    ]
    add_sheet(workbook, labels.SPIKES(language), columns, rows)


def _add_windows(workbook: Workbook, trends: Trends, count: int, language: Language) -> Worksheet:
    shown = trends.windows[-count:]
    slots, documents = [window.label for window in shown], [window.documents for window in shown]
    sheet = _add_strengths(
        workbook,
        _BY_WINDOW(language),
        labels.WINDOW(language),
        slots,
        documents,
        trends.series,
        trends.min_docs,
        language,
    )
    rows, columns = {label: row for row, label in enumerate(slots, 2)}, _columns_of(trends.series)
    for spike in trends.spikes:
        if spike.window in rows:
            shade(sheet, rows[spike.window], columns[spike.topic_id], RED)
    return sheet


def _add_pattern(workbook: Workbook, pattern: Pattern, trends: Trends, language: Language) -> Worksheet:
    title, heading, columns = (
        labels.NEWS[pattern.cycle](language),
        _SLOTS[pattern.cycle](language),
        _columns_of(pattern.series),
    )
    sheet = _add_strengths(
        workbook, title, heading, pattern.labels, pattern.documents, pattern.series, trends.min_docs, language
    )
    for peak in pattern.peaks:
        for slot in peak.slots:
            shade(sheet, slot + 2, columns[peak.topic_id], AMBER)
    return sheet


def _add_strengths(
    workbook: Workbook,
    title: str,
    heading: str,
    slots: list[str],
    documents: list[int],
    series: list[Series],
    min_docs: int,
    language: Language,
) -> Worksheet:
    """A row for each of the last windows, or each hour or weekday, and a column for each topic."""
    columns = [
        Column(heading, 17, TEXT),
        Column(labels.DOCUMENTS(language), 11, COUNT),
        Column(labels.NOTE(language), 11, TEXT, note=_STRENGTH(language, least=min_docs)),
        *(Column(clip(f"{topic.topic_id}: {topic.name}", 44), 17, PERCENT, fold_header=True) for topic in series),
    ]
    marks = [labels.THIN(language) if count < min_docs else None for count in documents]
    strengths = (topic.strength[-len(slots) :] for topic in series)
    sheet = add_sheet(workbook, title, columns, zip(slots, documents, marks, *strengths, strict=True))
    sheet.freeze_panes = "B2"
    return sheet


def _columns_of(series: list[Series]) -> dict[int, int]:
    return {topic.topic_id: column for column, topic in enumerate(series, _FIRST_TOPIC_COLUMN)}


def _draw_lines(
    sheet: Worksheet, top: int, title: str, data: Worksheet, series: list[Series], ids: Sequence[int]
) -> None:
    chart, columns = LineChart(), _columns_of(series)
    _feed(chart, data, [columns[topic] for topic in list(dict.fromkeys(ids))[:LINES]])
    chart.display_blanks = "gap"
    for line in chart.series:
        # Without a marker, a window between two thin ones would not be drawn at all.
        line.marker.symbol, line.marker.size = "circle", 5 if data.max_row <= 60 else 2
    if len(chart.series) == 1:  # which has no legend
        title = f"{title} – {data.cell(1, columns[ids[0]]).value}"
    _place(sheet, top, title, chart, data, "0%")


def _draw_volume(sheet: Worksheet, top: int, title: str, data: Worksheet) -> None:
    chart = BarChart(gapWidth=40)
    _feed(chart, data, [2])
    _place(sheet, top, title, chart, data, COUNT)


def _feed(chart: LineChart | BarChart, data: Worksheet, columns: list[int]) -> None:
    for column in columns:
        chart.add_data(Reference(data, min_col=column, min_row=1, max_row=data.max_row), titles_from_data=True)
    chart.set_categories(Reference(data, min_col=1, min_row=2, max_row=data.max_row))


def _place(sheet: Worksheet, top: int, title: str, chart: Any, data: Worksheet, number_format: str) -> None:
    chart.y_axis.scaling.min = 0
    place_chart(sheet, chart, title, f"A{top}", CHART_WIDTH, CHART_HEIGHT, number_format)
    if data.max_row > 13:
        chart.x_axis.txPr.bodyPr.rot = -45 * 60_000  # in 60,000ths of a degree
    if len(sheet._charts) % 2 == 0:  # type: ignore[attr-defined]
        sheet.row_breaks.append(Break(id=top - 1))  # in print, so that no chart is cut in half
