"""The sheets on the topics themselves: the list, their words, examples and health."""

from openpyxl import Workbook
from openpyxl.worksheet.worksheet import Worksheet

from lda_cli.core import labels
from lda_cli.core.findings import Findings
from lda_cli.core.wording import Language, Phrase
from lda_cli.report.workbook.charts import add_bars
from lda_cli.report.workbook.sheets import AMBER, COUNT, DECIMAL, GREEN, PERCENT, RED, TEXT, Column, add_sheet, shade

MOST_WORD_ROWS = 3000
FILLS = {"good": GREEN, "fair": AMBER, "poor": RED}

WORDS = Phrase("Words", "词语")
CHART = Phrase("What people talk about: share of all documents", "大家在谈什么：各主题占全部文档的比例")
COUNT_NOTE = Phrase(
    "Documents that give this topic more than {floor:g}%. One document can count for several topics.",
    "该主题占比超过 {floor:g}% 的文档数。一篇文档可计入多个主题。",
)
SHARE_NOTE = Phrase(
    "The topic's part of all documents. Shares add up to 100%.", "该主题占全部文档的比例，合计为 100%。"
)
HEALTH_NOTE = Phrase("How far to trust the topic. The sheet Health says why.", "主题的可信程度，原因见“质量”工作表。")
RANK = Phrase("Rank", "排名")
WEIGHT = Phrase("Weight", "权重")
WEIGHT_NOTE = Phrase("The word's part of all words in this topic.", "该词占本主题全部用词的比例。")
SIGNED_NOTE = Phrase(
    "The word's weight on this axis, from -1 to 1. Words of opposite signs belong to different documents.",
    "该词在此坐标轴上的权重，取值 -1 至 1。符号相反的词属于不同的文档。",
)
EXCLUSIVITY_NOTE = Phrase(
    "The part of a word's uses that fall in this topic.", "一个词的全部出现次数中，属于本主题的比例。"
)
WORDS_CUT = Phrase(
    "Only the first {count} words of each topic are here. topics.json has them all.",
    "每个主题仅列出前 {count} 个词，完整列表见 topics.json。",
)
TEXT_HEADER = Phrase("Text", "原文")
DOCUMENT = Phrase("Document", "文档编号")
EXAMPLE_SHARE_NOTE = Phrase("How much of this document is about the topic.", "这篇文档中属于该主题的比例。")
WHY = Phrase("Why", "原因")
MEASURES = [
    (
        Phrase("Main topic of", "作为主要主题"),
        COUNT,
        Phrase("Documents that are mainly about it.", "以它为主的文档数。"),
    ),
    (
        labels.COHERENCE,
        DECIMAL,
        Phrase(
            "How often its top words occur together (NPMI, -1 to 1). Higher is better; short texts score lower.",
            "关键词同时出现的程度（NPMI，-1 至 1），越高越好；短文本得分普遍偏低。",
        ),
    ),
    (labels.EXCLUSIVITY, "0%", EXCLUSIVITY_NOTE),
    (labels.SPREAD, COUNT, Phrase("About how many documents it rests on.", "大致由多少篇文档支撑。")),
    (Phrase("Nearest topic", "最相近的主题"), "General", Phrase("", "")),
    (
        labels.OVERLAP,
        "0%",
        Phrase("How like its nearest topic it is. Lower is better.", "与最相近主题的相似程度，越低越好。"),
    ),
    (
        labels.DISTINCTNESS,
        "0%",
        Phrase(
            "How far its words are from those of all documents. Higher is better.", "与全部文档用词的差异，越高越好。"
        ),
    ),
]


def topic_columns(language: Language) -> list[Column]:
    """How a row names its topic."""
    return [Column("Topic_ID", 10), Column(labels.TOPIC(language), 36, TEXT, wrap=True)]


def add_topics_sheet(workbook: Workbook, findings: Findings) -> None:
    language = findings.language
    columns = [
        Column("Topic_ID", 10),
        Column("Name", 32, TEXT, wrap=True),
        Column("Top_Words", 50, TEXT, wrap=True),
        Column("Docs_Count", 12, COUNT, note=COUNT_NOTE(language, floor=findings.min_topic_prob * 100)),
        Column(labels.SHARE(language), 11, PERCENT, note=SHARE_NOTE(language)),
        Column(labels.HEALTH(language), 11, note=HEALTH_NOTE(language)),
    ]
    rows = [
        (t.id, t.name, ", ".join(word.marked for word in t.top_words), t.docs_count, t.share, t.health.label)
        for t in findings.topics
    ]
    sheet = add_sheet(workbook, labels.TOPICS(language), columns, rows)
    _shade_health(sheet, findings, 6)
    add_bars(sheet, CHART(language), labels=2, values=5, rows=range(2, len(rows) + 2), anchor_row=2)


def add_words_sheet(workbook: Workbook, findings: Findings) -> None:
    language, depth = findings.language, max(1, MOST_WORD_ROWS // len(findings.topics))
    cut = WORDS_CUT(language, count=depth) if depth < len(findings.topics[0].top_words) else ""
    form, note = ("+0.00;-0.00", SIGNED_NOTE) if findings.signed else (PERCENT, WEIGHT_NOTE)
    columns = [
        *topic_columns(language),
        Column(RANK(language), 8, note=cut),
        Column(labels.TOP_WORDS(language), 22, TEXT),
        Column(WEIGHT(language), 10, form, note=note(language)),
        Column(labels.EXCLUSIVITY(language), 12, "0%", note=EXCLUSIVITY_NOTE(language)),
        Column(labels.FREQUENT_WORDS(language), 22, TEXT),
        Column(labels.EXCLUSIVE_WORDS(language), 22, TEXT),
    ]
    rows = [
        (topic.id, topic.name, rank, top.word, top.weight, top.exclusivity, frequent.marked, exclusive.marked)
        for topic in findings.topics
        for rank, top, frequent, exclusive in zip(
            range(1, depth + 1), topic.top_words, topic.frequent_words, topic.exclusive_words, strict=False
        )
    ]
    add_sheet(workbook, WORDS(language), columns, rows)


def add_examples_sheet(workbook: Workbook, findings: Findings) -> None:
    language = findings.language
    columns = [
        *topic_columns(language),
        Column(TEXT_HEADER(language), 100, TEXT, wrap=True),
        Column(labels.SHARE(language), 9, "0%", note=EXAMPLE_SHARE_NOTE(language)),
        Column(DOCUMENT(language), 24, TEXT),
    ]
    rows = [(topic.id, topic.name, e.text, e.share, e.id) for topic in findings.topics for e in topic.examples]
    if rows:
        add_sheet(workbook, labels.EXAMPLES(language), columns, rows)


def add_health_sheet(workbook: Workbook, findings: Findings) -> None:
    language = findings.language
    columns = [
        *topic_columns(language),
        Column(labels.HEALTH(language), 11),
        Column(WHY(language), 46, TEXT, wrap=True),
        *(Column(label(language), 10, form, note=note(language)) for label, form, note in MEASURES),
    ]
    rows = []
    for topic in findings.topics:
        health = topic.health
        figures = (health.coherence, health.exclusivity, health.spread, health.nearest_id, health.overlap)
        why = "\n".join(health.notes)
        rows.append((topic.id, topic.name, health.label, why, topic.main_count, *figures, health.corpus_distance))
    _shade_health(add_sheet(workbook, labels.HEALTH(language), columns, rows), findings, 3)


def _shade_health(sheet: Worksheet, findings: Findings, column: int) -> None:
    for row, topic in enumerate(findings.topics, 2):
        shade(sheet, row, column, FILLS[topic.health.level])
