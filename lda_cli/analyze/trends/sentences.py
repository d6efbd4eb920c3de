"""What was found over time, put into words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from lda_cli.analyze.trends.spikes import MIN_WINDOWS, Surge
from lda_cli.core.trends import Movement, Pattern, Peak, Quote, Series, Spike, Window
from lda_cli.core.wording import Language, Phrase

if TYPE_CHECKING:
    from lda_cli.analyze.trends.cycles import Crest
    from lda_cli.analyze.trends.movements import Slope
    from lda_cli.core.windows import Windows
    from lda_cli.settings.temporal import TemporalSettings

LEAST_BASELINE = 0.0001  # keeps the ratio finite for a topic that was absent

NEW_TOPIC = Phrase("Topic {id} ({name}) is new since the last run.", "主题 {id}（{name}）是上次运行之后新出现的。")
_SPIKE = Phrase(
    "Topic {id} ({name}) jumped to {strength:.1%} in {window}, {ratio:.1f} times its usual {baseline:.1%}.",
    "主题 {id}（{name}）在 {window} 激增至 {strength:.1%}，是平时（{baseline:.1%}）的 {ratio:.1f} 倍。",
)
_SPIKE_FROM_NOTHING = Phrase(
    "Topic {id} ({name}) jumped to {strength:.1%} in {window}, from next to nothing.",
    "主题 {id}（{name}）在 {window} 激增至 {strength:.1%}，平时几乎没有。",
)
_SPIKE_IN_DOCUMENTS = Phrase(
    "Topic {id} ({name}) jumped to {documents:,} documents in {window}, {ratio:.1f} times the {usual:,.0f} expected.",
    "主题 {id}（{name}）在 {window} 激增至 {documents:,} 篇文档，是预期（{usual:,.0f} 篇）的 {ratio:.1f} 倍。",
)
_RISING = Phrase(
    "Topic {id} ({name}) rose from {early:.1%} to {late:.1%}.", "主题 {id}（{name}）从 {early:.1%} 升至 {late:.1%}。"
)
_FALLING = Phrase(
    "Topic {id} ({name}) fell from {early:.1%} to {late:.1%}.", "主题 {id}（{name}）从 {early:.1%} 降至 {late:.1%}。"
)
_PEAK = Phrase(
    "Topic {id} ({name}) is stronger {when}: {strength:.1%}, against {elsewhere:.1%} at other times.",
    "主题 {id}（{name}）在{when}更突出：占 {strength:.1%}，其他时间为 {elsewhere:.1%}。",
)
_HOURS = Phrase("from {first:02}:00 to {last:02}:59", " {first:02}:00 至 {last:02}:59 ")
_ONE_DAY = Phrase("on {first}", "{first}")
_DAYS = Phrase("from {first} to {last}", "{first}至{last}")
_WEEKDAYS = Phrase("Monday Tuesday Wednesday Thursday Friday Saturday Sunday", "周一 周二 周三 周四 周五 周六 周日")
_TITLES = {"hour": Phrase("By hour of the day", "按一天中的时段"), "weekday": Phrase("By day of the week", "按星期")}

_UNITS = {
    "hour": Phrase("hour", "小时"),
    "day": Phrase("day", "天"),
    "week": Phrase("week", "周"),
    "month": Phrase("month", "个月"),
}
_SUMMARY = Phrase(
    "{documents:,} documents from {first} to {last} ({zone}), in {count:,} window{s} of {size} {unit}{units}.",
    "{first} 至 {last}（{zone}）共 {documents:,} 篇文档，分为 {count:,} 个时间窗口，每个窗口 {size} {unit}。",
)
_NO_WINDOWS = Phrase(
    "No document is dated inside the period. Check temporal.time_field, temporal.start_date and temporal.end_date.",
    "没有文档的日期在该时段内。请检查 temporal.time_field、temporal.start_date 和 temporal.end_date。",
)
_THIN = Phrase(
    "Too thin to conclude from, with fewer than {least:,} documents: {thin:,} of {count:,} windows.",
    "{count:,} 个窗口中有 {thin:,} 个不足 {least:,} 篇文档，数据太少，不据此下结论。",
)
_LONGER_WINDOWS = Phrase(
    "Choose a longer temporal.window_unit, or lower temporal.min_docs.",
    "请改用更长的 temporal.window_unit，或调低 temporal.min_docs。",
)
_TOO_FEW = Phrase(
    "Spikes can be told only with {needed} or more windows that are not thin.",
    "至少需要 {needed} 个数据充足的窗口才能判断激增。",
)
_SHORTER_WINDOWS = Phrase("Choose a shorter temporal.window_unit.", "请改用更短的 temporal.window_unit。")
_UNDATED = Phrase("Rows left out for having no date: {rows:,}.", "{rows:,} 行没有日期，未计入。")
_OUTSIDE = Phrase(
    "Rows left out as before temporal.start_date or after temporal.end_date: {rows:,}.",
    "{rows:,} 行早于 temporal.start_date 或晚于 temporal.end_date，未计入。",
)
_STRAYS = Phrase(
    "Rows left out as dated far from all the rest: {rows:,}. To include them, set temporal.start_date and "
    "temporal.end_date.",
    "{rows:,} 行的日期与其余文档相距太远，未计入。如需计入，请设置 temporal.start_date 和 temporal.end_date。",
)
_OVERFLOW = Phrase(
    "Rows left out because a report holds at most {limit:,} windows: {rows:,}. Choose a longer temporal.window_unit, "
    "or set temporal.start_date and temporal.end_date.",
    "报告最多容纳 {limit:,} 个窗口，{rows:,} 行因此未计入。请改用更长的 temporal.window_unit，"
    "或设置 temporal.start_date 和 temporal.end_date。",
)


@dataclass(frozen=True)
class Narrator:
    language: Language
    ids: list[int]  # by column
    names: dict[int, str]

    def spike(
        self, surge: Surge, window: str, strength: float, documents: int, words: list[str], examples: list[Quote]
    ) -> Spike:
        topic, name = self._topic(surge.column)
        strength, baseline = round(strength, 6), round(max(surge.baseline, LEAST_BASELINE), 6)
        usual = round(surge.usual_documents, 1)
        if surge.by_strength:
            ratio, phrase = strength / baseline, _SPIKE if baseline >= 0.0005 else _SPIKE_FROM_NOTHING
        else:
            ratio, phrase = documents / max(usual, 1), _SPIKE_IN_DOCUMENTS
        sizes = {"strength": strength, "baseline": baseline, "documents": documents, "usual": max(usual, 1)}
        sentence = phrase(self.language, id=topic, name=name, window=window, ratio=ratio, **sizes)
        return Spike(
            topic, name, window, strength, baseline, round(ratio, 2), documents, words, examples, sentence, usual
        )

    def movement(self, slope: Slope) -> Movement:
        topic, name = self._topic(slope.column)
        early, late, rising = round(slope.early, 6), round(slope.late, 6), slope.late > slope.early
        sentence = (_RISING if rising else _FALLING)(self.language, id=topic, name=name, early=early, late=late)
        return Movement(topic, name, "rising" if rising else "falling", early, late, sentence)

    def pattern(
        self, cycle: Literal["hour", "weekday"], documents: list[int], series: list[Series], crests: list[Crest]
    ) -> Pattern:
        labels = [f"{hour:02}:00" for hour in range(24)] if cycle == "hour" else _WEEKDAYS(self.language).split()
        peaks = []
        for crest in crests:
            (topic, name), first, last = self._topic(crest.column), crest.slots[0], crest.slots[-1]
            if cycle == "hour":
                when = _HOURS(self.language, first=first, last=last)
            else:
                when = (_ONE_DAY if first == last else _DAYS)(self.language, first=labels[first], last=labels[last])
            strength, elsewhere = round(crest.strength, 6), round(crest.elsewhere, 6)
            sentence = _PEAK(self.language, id=topic, name=name, when=when, strength=strength, elsewhere=elsewhere)
            peaks.append(Peak(topic, name, crest.slots, strength, elsewhere, sentence))
        return Pattern(cycle, _TITLES[cycle](self.language), labels, documents, series, peaks)

    def summary(self, windows: list[Window], settings: TemporalSettings) -> str:
        if not windows:
            return _NO_WINDOWS(self.language)
        return _SUMMARY(
            self.language,
            documents=sum(window.documents for window in windows),
            first=windows[0].start.partition("T")[0],
            last=windows[-1].end.partition("T")[0],
            zone=settings.timezone,
            count=len(windows),
            s="s" * (len(windows) > 1),
            size=settings.window_size,
            unit=_UNITS[settings.window_unit](self.language),
            units="s" * (settings.window_size > 1),
        )

    def notes(
        self, windows: list[Window], grid: Windows, settings: TemporalSettings, undated: int, outside: int, limit: int
    ) -> list[str]:
        thin, notes = sum(window.thin for window in windows), []
        if thin:
            notes.append(_THIN(self.language, least=settings.min_docs, thin=thin, count=len(windows)))
        too_few = bool(windows) and len(windows) - thin < MIN_WINDOWS
        if too_few:
            notes.append(_TOO_FEW(self.language, needed=MIN_WINDOWS))
        if too_few and sum(window.documents for window in windows) >= 2 * len(windows) * settings.min_docs:
            notes.append(_SHORTER_WINDOWS(self.language))
        elif 2 * thin > len(windows):
            notes.append(_LONGER_WINDOWS(self.language))
        left_out = (
            (_UNDATED, undated),
            (_OUTSIDE, outside - grid.strays - grid.overflow),
            (_STRAYS, grid.strays),
            (_OVERFLOW, grid.overflow),
        )
        return notes + [phrase(self.language, rows=rows, limit=limit) for phrase, rows in left_out if rows]

    def _topic(self, column: int) -> tuple[int, str]:
        return self.ids[column], self.names[self.ids[column]]
