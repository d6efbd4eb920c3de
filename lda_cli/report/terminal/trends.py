"""Trends in the terminal, from the record in trends.json."""

from collections.abc import Iterator

from lda_cli.core import labels
from lda_cli.core.printable import clip, one_line, width
from lda_cli.core.wording import Language, Phrase, listed
from lda_cli.report.terminal.layout import Record, aligned

SHOWN_ALERTS = 10
SHOWN_EXAMPLES = 2
SHOWN_PEAKS = 5

_BARS, _GAP = "▁▂▃▄▅▆▇█", "·"
_HEADER = (
    Phrase("ID", "ID"),
    labels.TOPIC,
    Phrase("Over time", "走势"),
    Phrase("First", "最初"),
    Phrase("Last", "最近"),
)
_SHOWN = Phrase("From {first} to {last}, each topic on its own scale.", "{first} 至 {last}，各主题按自身比例绘制。")
_GAPS = Phrase(" {gap} stands for windows that are too thin.", "{gap} 表示数据太少的窗口。")
_MOVEMENTS = Phrase(
    "Rising and falling, from the first third of the period to the last", "上升与下降（前三分之一对比后三分之一）"
)
_WORDS = Phrase("Words: {words}", "相关词：{words}")
_MORE = Phrase("… and {count:,} more: --json lists them all.", "……另有 {count:,} 条，可用 --json 查看全部。")
_NONE = Phrase("None.", "无。")


def trends_text(trends: Record, columns: int) -> str:
    """For a terminal of that width. Sentences are left whole, for it to wrap."""
    language = trends["language"]
    parts = [[trends["summary"], *trends["notes"]]]
    usable = [place for place, window in enumerate(trends["windows"]) if not window["thin"]]
    if usable:
        parts.append(list(_table(trends, usable, columns, language)))
    if len(usable) > 1:
        parts.append(_section(_MOVEMENTS(language), [move["sentence"] for move in trends["movements"]], language))
    for pattern in trends["patterns"]:
        if pattern["peaks"]:
            sentences = [peak["sentence"] for peak in pattern["peaks"]]
            more = [_MORE(language, count=len(sentences) - SHOWN_PEAKS)] * (len(sentences) > SHOWN_PEAKS)
            parts.append(_section(pattern["title"], sentences[:SHOWN_PEAKS] + more, language))
    parts.append([labels.ALERTS(language), *_alerts(trends["alerts"], columns, language)])
    return "\n\n".join("\n".join(_safe(line) for line in part) for part in parts)


def _table(trends: Record, usable: list[int], columns: int, language: Language) -> Iterator[str]:
    name_room = min(max(width(one_line(series["name"])) for series in trends["series"]), max(columns // 3, 12))
    bar_room = max(columns - name_room - 24, 10)
    # A run of thin windows takes one place.
    shown = sorted({*usable, *(place - 1 for place in usable[1:])})[-bar_room:]
    rows = [[heading(language) for heading in _HEADER]]
    for series in trends["series"]:
        strengths = [series["strength"][place] for place in shown]
        known = [strength for strength in strengths if strength is not None]
        name = clip(one_line(series["name"]), name_room)
        rows.append(
            [str(series["topic_id"]), name, _bars(strengths, max(known)), f"{known[0]:.1%}", f"{known[-1]:.1%}"]
        )
    yield from aligned(rows, right={0, 3, 4})
    windows = [trends["windows"][place] for place in shown]
    legend = _SHOWN(language, first=windows[0]["label"], last=windows[-1]["label"])
    yield legend + _GAPS(language, gap=_GAP) * any(window["thin"] for window in windows)


def _bars(strengths: list[float | None], highest: float) -> str:
    steps = (len(_BARS) - 1) / max(highest, 1e-9)
    return "".join(_GAP if strength is None else _BARS[round(strength * steps)] for strength in strengths)


def _section(title: str, sentences: list[str], language: Language) -> list[str]:
    return [title, *(f"  {sentence}" for sentence in sentences or [_NONE(language)])]


def _alerts(alerts: list[Record], columns: int, language: Language) -> Iterator[str]:
    if not alerts:
        yield f"  {_NONE(language)}"
    for alert in alerts[:SHOWN_ALERTS]:
        yield f"  {alert['message']}"
        if alert["words"]:
            yield f"    {_WORDS(language, words=listed(alert['words'], language))}"
        for example in alert["examples"][:SHOWN_EXAMPLES]:
            yield "    " + clip(one_line(f"[{example['id']}] {example['text']}"), max(columns - 4, 40))
    if len(alerts) > SHOWN_ALERTS:
        yield f"  {_MORE(language, count=len(alerts) - SHOWN_ALERTS)}"


def _safe(line: str) -> str:
    """Names and words are users' text, which must not steer the terminal."""
    return line if line.isprintable() else line[: len(line) - len(line.lstrip(" "))] + one_line(line)
