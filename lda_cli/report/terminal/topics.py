"""Topics in the terminal, from the records of topics.json. It imports nothing slow."""

import shutil
import sys

from lda_cli.core import labels
from lda_cli.core.printable import clip, one_line, width
from lda_cli.core.wording import Language, Phrase, listed
from lda_cli.report.terminal.layout import WIDEST_NAME, WIDEST_TEXT, Record, aligned, wrap

WORD_LISTS = {
    "top": ("top_words", "word_weights", labels.TOP_WORDS),
    "frequent": ("frequent_words", "frequent_weights", labels.FREQUENT_WORDS),
    "exclusive": ("exclusive_words", "exclusive_weights", labels.EXCLUSIVE_WORDS),
}
BAR = 24

NAME = Phrase("Name", "名称")
DOCS = Phrase("Docs", "文档数")
MORE = Phrase("… and {count} more: `lda topics` lists them all.", "……另有 {count} 个主题，可用 `lda topics` 查看全部。")
SIZE = Phrase(
    "{share:.1%} of everything. In {docs_count:,} documents, and the main topic of {main_count:,}.",
    "占全部文档的 {share:.1%}；涉及 {docs_count:,} 篇，其中 {main_count:,} 篇以它为主。",
)
VERDICT = Phrase("Health: {label}. {notes}", "质量：{label}。{notes}")
NOTES = Phrase("Notes: {notes}", "备注：{notes}")
GOES_WITH = Phrase(
    "Goes with topic {topic_id}, {name} (correlation {correlation:.2f}).",
    "常与主题 {topic_id}“{name}”一起出现（相关系数 {correlation:.2f}）。",
)
DRIFT = {
    "rising_words": Phrase("Rising words: {listed}", "上升的词：{listed}"),
    "fading_words": Phrase("Fading words: {listed}", "消退的词：{listed}"),
    "forecast_words": Phrase("Forecast for {forecast_window}: {listed}", "{forecast_window} 预测：{listed}"),
}
IN_GROUP = Phrase(
    "{column} = {group}: {share:.1%}, against {rest:.1%} elsewhere",
    "{column} = {group}：{share:.1%}，其余为 {rest:.1%}",
)
MEAN = Phrase(
    "Mean {column}: {mean:,.2f}, against {rest:,.2f} elsewhere", "{column} 均值：{mean:,.2f}，其余为 {rest:,.2f}"
)


def topics_table(
    records: list[Record], columns: int | None = None, limit: int | None = None, words: str = "top"
) -> str:
    """A line for each topic. Words are cut to fit a terminal, and given whole to a pipe."""
    language, (key, weights_key, heading) = _language(records), WORD_LISTS[words]
    columns = columns or _terminal_columns()
    name_room = min(WIDEST_NAME, max(columns // 3, 12)) if columns else sys.maxsize
    rows = [["ID", NAME(language), DOCS(language), labels.SHARE(language), labels.HEALTH(language), heading(language)]]
    for record in records[:limit]:
        sizes = (f"{record['docs_count']:,}", f"{record['share']:.1%}")
        name, label = clip(one_line(record["name"]), name_room), one_line(record["health"]["label"])
        marked = ("−" * (weight < 0) + word for word, weight in zip(record[key], record[weights_key], strict=True))
        rows.append([str(record["topic_id"]), name, *sizes, label, one_line(" ".join(marked))])
    lines = aligned(rows, right={0, 2, 3})
    if columns:
        lines = [_fit(line, columns) for line in lines]
    if limit is not None and len(records) > limit:
        lines.append(MORE(language, count=len(records) - limit))
    return "\n".join(lines)


def topic_detail(record: Record, columns: int | None = None, words: str = "top") -> str:
    language, (key, weights_key, heading) = _language([record]), WORD_LISTS[words]
    room = min(columns or _terminal_columns() or WIDEST_TEXT, WIDEST_TEXT)
    about = [
        f"{labels.TOPIC(language)} {record['topic_id']}: {record['name']}",
        SIZE(language, **record),
        VERDICT(language, label=record["health"]["label"], notes=" ".join(record["health"]["notes"])),
        labels.INCLUDES(language, ids=listed(list(map(str, record["members"])), language))
        * (record["topic_id"] >= 0 and bool(record["members"])),
        NOTES(language, **record) * bool(record["notes"]),
    ]
    about += [
        phrase(language, listed=listed(record[name], language), **record)
        for name, phrase in DRIFT.items()
        if record.get(name)
    ]
    about += [GOES_WITH(language, **partner) for partner in record.get("goes_with", [])[:5]]
    heaviest, form = max(map(abs, record[weights_key]), default=1), "+.2f" if record.get("signed_weights") else ".1%"
    bars = [
        [
            clip(one_line(word), WIDEST_NAME),
            f"{weight:{form}}",
            "█░"[weight < 0] * max(1, round(BAR * abs(weight) / heaviest)),
        ]
        for word, weight in zip(record[key], record[weights_key], strict=True)
    ]
    differences = [(MEAN, mean) for mean in record["means"]]
    differences += [(IN_GROUP, group) for group in record["groups"] if group["stands_out"]]
    sections = {
        heading: ["  " + line for line in aligned(bars, right={1})],
        labels.GROUPS: [
            line
            for phrase, figures in differences
            for line in wrap(
                f"{phrase(language, **figures)} {labels.DIRECTIONS[figures['stands_out']](language)}",
                room,
                "  ",
                "    ",
            )
        ],
        labels.EXAMPLES: [
            line for e in record["examples"] for line in wrap(f"[{e['id']}] {e['text']}", room, "  ", "    ")
        ],
    }
    blocks = [[line for sentence in about for line in wrap(sentence, room)]]
    blocks += [[title(language), *lines] for title, lines in sections.items() if lines]
    return "\n\n".join("\n".join(block) for block in blocks)


def _language(records: list[Record]) -> Language:
    return "zh" if records and records[0]["report_language"] == "zh" else "en"


def _terminal_columns() -> int | None:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def _fit(line: str, columns: int) -> str:
    """Cut at the end of a word."""
    return line if width(line) <= columns else clip(line, columns).rpartition(" ")[0].rstrip()
