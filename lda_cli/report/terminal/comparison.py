"""Two models side by side in the terminal."""

from collections.abc import Iterator

from lda_cli.core import labels
from lda_cli.core.comparison import Comparison, Match
from lda_cli.core.printable import clip, one_line
from lda_cli.core.wording import Phrase, listed
from lda_cli.report.terminal.layout import WIDEST_NAME, aligned

HEATMAP_TOPICS = 25

_SHADES = "█▓▒░·"
_HEATMAP = Phrase("A by B; darker is nearer", "行为 A，列为 B；越深越接近")
_TOO_MANY = Phrase("For the heatmap, add --html FILE.", "加上 --html FILE 可查看热力图。")


def comparison_text(comparison: Comparison) -> str:
    language, sides = comparison.language, {"A": comparison.a, "B": comparison.b}
    parts = [[*(f"{letter}: {one_line(side.model)}" for letter, side in sides.items()), *comparison.summary]]
    for heading, alike in ((labels.ALIKE, True), (labels.UNLIKE, False)):
        if matches := [match for match in comparison.matches if match.alike == alike]:
            title = f"{heading(language)} ({labels.DISTANCES[comparison.measure](language)})"
            parts.append([title, *_matches(comparison, matches)])
    parts.append(
        [
            one_line(f"{labels.OWN_WORDS(language, side=letter)}: {listed(side.own_words[:10], language)}")
            for letter, side in sides.items()
            if side.own_words
        ]
    )
    fits = max(len(side.topics) for side in sides.values()) <= HEATMAP_TOPICS
    parts.append([_HEATMAP(language), *_heatmap(comparison)] if fits else [_TOO_MANY(language)])
    return "\n\n".join("\n".join(part) for part in parts if part)


def _matches(comparison: Comparison, matches: list[Match]) -> Iterator[str]:
    language, arrows = comparison.language, {"both": "↔", "a": "→", "b": "←"}
    a, b = (
        {topic.topic_id: clip(one_line(topic.name), WIDEST_NAME) for topic in side.topics}
        for side in (comparison.a, comparison.b)
    )
    rows = [[f"{m.distance:.3f}", f"A{m.a}", a[m.a], arrows[m.nearest_for], f"B{m.b}", b[m.b]] for m in matches]
    for match, line in zip(matches, aligned(rows, right={0}), strict=True):
        yield f"  {line}"
        for letter, words in (("A", match.more_in_a), ("B", match.more_in_b)):
            if words:
                yield " " * 11 + one_line(f"{labels.MORE_IN(language, side=letter)}: {listed(words, language)}")


def _heatmap(comparison: Comparison) -> list[str]:
    farthest = max(1, *map(max, comparison.distances))
    rows = [["", *(str(topic.topic_id) for topic in comparison.b.topics)]]
    for topic, distances in zip(comparison.a.topics, comparison.distances, strict=True):
        steps = (min(int(len(_SHADES) * distance / farthest), len(_SHADES) - 1) for distance in distances)
        rows.append([f"  A{topic.topic_id}", *(2 * _SHADES[step] for step in steps)])
    return aligned(rows, right=set(range(1, len(rows[0]))))
