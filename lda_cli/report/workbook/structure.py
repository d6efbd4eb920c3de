"""The sheets on correlations and drifting words."""

from openpyxl import Workbook

from lda_cli.core import labels
from lda_cli.core.findings import Findings
from lda_cli.core.wording import Phrase
from lda_cli.report.workbook.sheets import BLUE, COUNT, DECIMAL, GREEN, TEXT, Column, add_sheet, shade
from lda_cli.report.workbook.topics import WEIGHT_NOTE, topic_columns

MOST_ROWS = 10_000

CORRELATIONS = Phrase("Correlations", "主题相关性")
OTHER_TOPIC = Phrase("Other topic", "另一主题")
CORRELATION = Phrase("Correlation", "相关系数")
CORRELATION_NOTE = Phrase(
    "From -1 to 1. Above 0, a document with more of one topic tends to have more of the other. "
    "From {threshold} up, the cell is green and the page draws a link.",
    "取值 -1 至 1。大于 0 表示一个主题占比高的文档，另一个主题往往也高。"
    "达到 {threshold} 的行标为绿色，并在页面中连线。",
)
BY_WINDOW = Phrase("Words by window", "各窗口关键词")
WINDOWS_CUT = Phrase(
    "Only the latest windows are here. words_by_window.csv has them all.",
    "仅列出最近的窗口，完整内容见 words_by_window.csv。",
)
FORECAST = Phrase("Forecast", "预测")
RARE = Phrase("Hardly mentioned", "几乎未提及")
MOVES = Phrase("Rising and fading words", "上升与消退的词")
WORD = Phrase("Word", "词语")
DIRECTION = Phrase("Direction", "方向")
EARLY, LATE = Phrase("Early", "前期"), Phrase("Late", "后期")
COMPARED = Phrase("Windows compared", "对比的窗口")


def add_correlations_sheet(workbook: Workbook, findings: Findings) -> None:
    language, names, found = findings.language, findings.names, findings.correlations
    if found is None:
        return
    columns = [
        *topic_columns(language),
        Column("Other_ID", 10),
        Column(OTHER_TOPIC(language), 36, TEXT, wrap=True),
        Column(CORRELATION(language), 14, DECIMAL, note=CORRELATION_NOTE(language, threshold=found.threshold)),
    ]
    rows = [(p.first_id, names[p.first_id], p.second_id, names[p.second_id], p.correlation) for p in found.pairs]
    sheet = add_sheet(workbook, CORRELATIONS(language), columns, rows)
    for row in range(len(found.links)):
        shade(sheet, row + 2, len(columns), GREEN)


def add_drift_sheets(workbook: Workbook, findings: Findings) -> None:
    language, names, drift = findings.language, findings.names, findings.word_drift
    if drift is None:
        return
    first, last = max(0, len(drift.windows) - max(2, MOST_ROWS // len(names))), len(drift.windows) - 1
    columns = [
        *topic_columns(language),
        Column(labels.WINDOW(language), 18, TEXT, note=WINDOWS_CUT(language) * bool(first)),
        Column(labels.DOCUMENTS(language), 12, COUNT),
        Column(labels.TOP_WORDS(language), 90, TEXT, wrap=True),
        Column(labels.NOTE(language), 18, TEXT),
    ]
    documents = [*drift.documents, None]
    rows = []
    for topic_id, topic in drift.topics.items():
        for n in range(first, last + 1):
            remark = FORECAST(language) if n == last else None if topic.present[n] else RARE(language)
            rows.append(
                (topic_id, names[topic_id], drift.windows[n], documents[n], ", ".join(topic.top_words[n]), remark)
            )
    sheet = add_sheet(workbook, BY_WINDOW(language), columns, rows)
    for row in range(last - first, len(rows), last - first + 1):
        shade(sheet, row + 2, len(columns), BLUE)

    columns = [
        *topic_columns(language),
        Column(WORD(language), 22, TEXT),
        Column(DIRECTION(language), 12, TEXT),
        *(Column(label(language), 11, "0.00%", note=WEIGHT_NOTE(language)) for label in (EARLY, LATE, FORECAST)),
        Column(COMPARED(language), 58, TEXT),
    ]
    moves = [
        (
            i,
            names[i],
            move.word,
            labels.NEWS[way](language),
            move.early,
            move.late,
            move.weights[-1],
            f"{topic.early} → {topic.late}",
        )
        for i, topic in drift.topics.items()
        for way, some in (("rising", topic.rising), ("fading", topic.fading))
        for move in some
    ]
    add_sheet(workbook, MOVES(language), columns, moves)
