"""The sheets that compare topics across `data.group_fields`."""

from openpyxl import Workbook
from openpyxl.worksheet.worksheet import Worksheet

from lda_cli.core import labels
from lda_cli.core.findings import Estimate, Findings
from lda_cli.core.wording import Language, Phrase
from lda_cli.report.workbook.charts import add_bars
from lda_cli.report.workbook.sheets import AMBER, BLUE, COUNT, PERCENT, TEXT, Column, add_sheet, shade
from lda_cli.report.workbook.topics import topic_columns

COLUMN = Phrase("Column", "字段")
GROUP = Phrase("Group", "分组")
MEANS = Phrase("Means", "均值")
MEAN = Phrase("Mean", "均值")
MEAN_NOTE = Phrase("Over the documents that are mainly about the topic.", "按以该主题为主的文档计算。")
SHARE_NOTE = Phrase("The topic's part of this group's documents.", "该主题占本组文档的比例。")
LOW = Phrase("From", "下限")
HIGH = Phrase("To", "上限")
INTERVAL_NOTE = Phrase(
    "The 95% interval: where the true figure probably lies.", "95% 置信区间：真实值很可能落在此范围内。"
)
REST = Phrase("Elsewhere", "其余文档")
STANDS_OUT = Phrase("Stands out", "显著差异")
STANDS_OUT_NOTE = Phrase(
    "Marked when the difference is large and, allowing for how many are tested, unlikely to be chance.",
    "差异较大，且在考虑多重比较后仍不太可能出于偶然时标出。",
)
MEAN_CHART = Phrase("Mean {column} by topic, lowest first", "各主题的 {column} 均值（由低到高）")


def add_group_sheets(workbook: Workbook, findings: Findings) -> None:
    _add_shares(workbook, findings)
    _add_means(workbook, findings)


def _add_shares(workbook: Workbook, findings: Findings) -> None:
    language, names = findings.language, findings.names
    cells = [(b.column, group, share) for b in findings.breakdowns for group in b.groups for share in group.shares]
    if not cells:
        return
    columns = [
        Column(COLUMN(language), 16, TEXT),
        Column(GROUP(language), 28, TEXT, wrap=True),
        Column(labels.DOCUMENTS(language), 12, COUNT),
        *_estimate_columns(Column(labels.SHARE(language), 12, PERCENT, note=SHARE_NOTE(language)), language),
    ]
    rows = [(column, group.label, group.documents, *_figures(share, names, language)) for column, group, share in cells]
    _shade(add_sheet(workbook, labels.GROUPS(language), columns, rows), [share for _, _, share in cells], len(columns))


def _add_means(workbook: Workbook, findings: Findings) -> None:
    language, names = findings.language, findings.names
    numeric = [breakdown for breakdown in findings.breakdowns if breakdown.means]
    if not numeric:
        return
    mean = Column(MEAN(language), 12, "#,##0.00", note=MEAN_NOTE(language))
    columns = [Column(COLUMN(language), 16, TEXT), *_estimate_columns(mean, language)]
    rows = [(b.column, *_figures(estimate, names, language)) for b in numeric for estimate in b.means]
    sheet = add_sheet(workbook, MEANS(language), columns, rows)
    _shade(sheet, [estimate for breakdown in numeric for estimate in breakdown.means], len(columns))
    first = 2
    for place, breakdown in enumerate(numeric):
        span = range(first, first + len(breakdown.means))
        title = MEAN_CHART(language, column=breakdown.column)
        add_bars(sheet, title, labels=3, values=4, rows=span, anchor_row=first + place * (8 + len(span) // 3))
        first = span.stop


def _estimate_columns(value: Column, language: Language) -> list[Column]:
    return [
        *topic_columns(language),
        value,
        Column(LOW(language), 12, value.format, note=INTERVAL_NOTE(language)),
        Column(HIGH(language), 12, value.format),
        Column(REST(language), 12, value.format),
        Column(STANDS_OUT(language), 12, TEXT, note=STANDS_OUT_NOTE(language)),
    ]


def _figures(estimate: Estimate, names: dict[int, str], language: Language) -> tuple[object, ...]:
    figures = (round(figure, 5) for figure in (estimate.value, estimate.low, estimate.high, estimate.rest))
    return estimate.topic_id, names[estimate.topic_id], *figures, labels.DIRECTIONS[estimate.stands_out](language)


def _shade(sheet: Worksheet, estimates: list[Estimate], column: int) -> None:
    for row, estimate in enumerate(estimates, 2):
        if estimate.stands_out:
            shade(sheet, row, column, BLUE if estimate.stands_out > 0 else AMBER)
