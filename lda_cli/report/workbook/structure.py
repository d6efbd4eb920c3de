"""Correlations and drifting words, in the workbook, in CSV and in topics.json."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from lda_cli.core.findings import Findings
from lda_cli.core.wording import Phrase
from lda_cli.report import labels
from lda_cli.report.files.csv_file import write_csv
from lda_cli.report.workbook.sheets import BLUE, COUNT, DECIMAL, GREEN, TEXT, Column, add_sheet, shade
from lda_cli.report.workbook.topics import WEIGHT_NOTE, topic_columns

if TYPE_CHECKING:
    from openpyxl import Workbook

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
BY_WINDOW = Phrase("Words by window", "各时段关键词")
WINDOW = Phrase("Window", "时段")
WINDOWS_CUT = Phrase(
    "Only the latest windows are here. words_by_window.csv has them all.",
    "仅列出最近的时段，完整内容见 words_by_window.csv。",
)
REMARK = Phrase("Note", "说明")
FORECAST = Phrase("Forecast", "预测")
RARE = Phrase("Hardly mentioned", "几乎未提及")
MOVES = Phrase("Rising and fading words", "上升与消退的词")
WORD = Phrase("Word", "词语")
DIRECTION = Phrase("Direction", "方向")
RISING, FADING = Phrase("▲ rising", "▲ 上升"), Phrase("▼ fading", "▼ 消退")
EARLY, LATE = Phrase("Early", "前期"), Phrase("Late", "后期")
COMPARED = Phrase("Windows compared", "对比时段")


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
        Column(WINDOW(language), 18, TEXT, note=WINDOWS_CUT(language) * bool(first)),
        Column(labels.DOCUMENTS(language), 12, COUNT),
        Column(labels.TOP_WORDS(language), 90, TEXT, wrap=True),
        Column(REMARK(language), 18, TEXT),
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
            way(language),
            move.early,
            move.late,
            move.weights[-1],
            f"{topic.early} → {topic.late}",
        )
        for i, topic in drift.topics.items()
        for way, some in ((RISING, topic.rising), (FADING, topic.fading))
        for move in some
    ]
    add_sheet(workbook, MOVES(language), columns, moves)


def write_words_by_window(findings: Findings, folder: Path) -> None:
    if drift := findings.word_drift:
        rows = (
            (drift.windows[n], topic_id, rank, word, weight, int(n == len(drift.documents)))
            for topic_id, topic in drift.topics.items()
            for n, words in enumerate(topic.top_words)
            for rank, (word, weight) in enumerate(words.items(), 1)
        )
        write_csv(folder / "words_by_window.csv", ("window", "topic_id", "rank", "word", "weight", "forecast"), rows)


def structure_record(findings: Findings, topic_id: int) -> dict[str, Any]:
    """The keys of topics.json that only some kinds of model have."""
    record: dict[str, Any] = {"signed_weights": True} if findings.signed else {}
    if findings.correlations:
        partners = findings.correlations.partners(topic_id).items()
        record["goes_with"] = [{"topic_id": i, "name": findings.names[i], "correlation": r} for i, r in partners]
    if findings.word_drift:
        topic = findings.word_drift.topics[topic_id]
        record["rising_words"] = [move.word for move in topic.rising]
        record["fading_words"] = [move.word for move in topic.fading]
        record["forecast_window"] = findings.word_drift.windows[-1]
        record["forecast_words"] = list(topic.top_words[-1])
    return record
