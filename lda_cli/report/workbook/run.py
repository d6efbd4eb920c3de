"""The sheets on the run as a whole: the summary, the sweep and the details."""

import math

from openpyxl import Workbook
from openpyxl.chart import Reference, ScatterChart, Series

from lda_cli.core import labels
from lda_cli.core.findings import Findings
from lda_cli.core.wording import Phrase
from lda_cli.report.workbook.charts import place_chart
from lda_cli.report.workbook.sheets import AMBER, BLUE, COUNT, TEXT, Column, add_sheet, shade

MOST_ALERTS = 10

SUMMARY = Phrase("Summary", "摘要")
SUBJECT = Phrase("Subject", "项目")
FINDING = Phrase("Finding", "内容")
CHANGES = Phrase("Since the last run", "与上次相比")
OVERVIEW = Phrase("Overview", "概览")
CAUTION = Phrase("Caution", "注意")
READING = Phrase("How to read this", "如何阅读")
GUIDE = [
    Phrase(
        "A topic is a set of words that people tend to use together. The program finds topics by itself and names each "
        "after its words. A document can be about several.",
        "主题是一组经常一起出现的词。程序自动发现主题，并用其中的词为它命名。一篇文档可以涉及多个主题。",
    ),
    Phrase(
        "To rename, merge or set aside topics, fill in the sheet Review, save the file and run: lda review topics.xlsx",
        "如需重命名、合并或搁置主题，请填写 Review 工作表，保存后运行：lda review topics.xlsx",
    ),
]
SWEEP = Phrase("Sweep", "主题数")
K = Phrase("Topics (k)", "主题数（k）")
PERPLEXITY_CHART = Phrase("Held-out perplexity (lower is better)", "对未见文本的困惑度（越低越好）")
COHERENCE_CHART = Phrase("Coherence (higher is better)", "关键词的连贯性（越高越好）")
DIVERSITY = Phrase("Diversity", "多样性")
DIVERSITY_NOTE = Phrase(
    "The part of all topics' most frequent words that are distinct. Higher is better.",
    "各主题最常见的词中互不重复的比例，越高越好。",
)
CHOICE = Phrase("Choice", "选择")
RUN = Phrase("Run", "运行信息")
VALUE = Phrase("Value", "值")


def add_summary_sheet(workbook: Workbook, findings: Findings) -> None:
    language = findings.language
    gap = " " * (language == "en")
    sections = [
        (CHANGES, findings.change_notes),
        (labels.ALERTS, [alert.message for alert in findings.alerts[:MOST_ALERTS]]),
        (OVERVIEW, findings.summary),
        (CAUTION, [diagnosis.problem + gap + diagnosis.remedy for diagnosis in findings.diagnoses]),
        (labels.GROUPS, [sentence for breakdown in findings.breakdowns for sentence in breakdown.highlights]),
        (READING, [sentence(language) for sentence in GUIDE]),
    ]
    lines = [(subject, sentence) for subject, sentences in sections for sentence in sentences]
    columns = [Column(SUBJECT(language), 22, TEXT), Column(FINDING(language), 125, TEXT, wrap=True)]
    sheet = add_sheet(workbook, SUMMARY(language), columns, [(subject(language), text) for subject, text in lines])
    for row, (subject, _) in enumerate(lines, 2):
        if subject in (labels.ALERTS, CAUTION):
            shade(sheet, row, 1, AMBER)


def add_sweep_sheet(workbook: Workbook, findings: Findings) -> None:
    language, sweep = findings.language, findings.sweep
    if sweep is None or not sweep.points:
        return
    columns = [
        Column(K(language), 14),
        Column(labels.PERPLEXITY(language), 16, COUNT + ".0", note=PERPLEXITY_CHART(language)),
        Column(labels.COHERENCE(language), 16, "0.000", note=COHERENCE_CHART(language)),
        Column(DIVERSITY(language), 16, "0%", note=DIVERSITY_NOTE(language)),
        Column(CHOICE(language), 76, TEXT, wrap=True),
    ]
    rows = [
        (
            point.k,
            point.perplexity,
            point.coherence,
            point.diversity,
            findings.sweep_reason * (point.k == sweep.chosen_k),
        )
        for point in sweep.points
    ]
    sheet, last = add_sheet(workbook, SWEEP(language), columns, rows), len(rows) + 1
    for row, point in enumerate(sweep.points, 2):
        for column in range(1, len(columns) + 1) if point.k == sweep.chosen_k else ():
            shade(sheet, row, column, BLUE)
    curves = ((2, PERPLEXITY_CHART, "A", COUNT), (3, COHERENCE_CHART, "E", "0.00"))
    for column, title, anchor, number_format in curves[all(row[1] is None for row in rows) :] if len(rows) > 1 else ():
        chart = ScatterChart(scatterStyle="lineMarker")
        series = Series(Reference(sheet, column, 2, column, last), Reference(sheet, 1, 2, 1, last))
        series.marker.symbol = "circle"
        chart.series.append(series)
        chart.x_axis.title, chart.x_axis.tickLblPos = K(language), "low"
        scores = [row[column - 1] for row in rows if row[column - 1] is not None]
        chart.y_axis.scaling.min = _round_below(scores) if scores else None  # type: ignore[arg-type]
        place_chart(sheet, chart, title(language), f"{anchor}{last + 2}", 12.2, 8, number_format)


def _round_below(values: list[float]) -> float:
    """Where an axis should start for a curve's shape to show."""
    step = 10 ** math.floor(math.log10(max(max(values) - min(values), 0.01)))
    return math.floor(min(values) / step) * step


def add_run_sheet(workbook: Workbook, findings: Findings) -> None:
    language = findings.language
    columns = [Column(SUBJECT(language), 44, TEXT, wrap=True), Column(VALUE(language), 80, TEXT, wrap=True)]
    add_sheet(workbook, RUN(language), columns, findings.details)
