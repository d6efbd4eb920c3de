"""The page of `lda compare`."""

from pathlib import Path

from lda_cli.core.comparison import Comparison, Side
from lda_cli.report.page.filters import bounded
from lda_cli.report.page.render import render_page
from lda_cli.report.page.sections import LONGEST_LABEL
from lda_cli.report.page.view import topic_colours

PAGE = "comparison"
HEATMAP_TOPICS = 60


def render_comparison(comparison: Comparison) -> bytes:
    a, b = _topic_data(comparison.a), _topic_data(comparison.b)
    data = {
        "topics": a[:HEATMAP_TOPICS],
        "others": b[:HEATMAP_TOPICS],
        "distances": [row[:HEATMAP_TOPICS] for row in comparison.distances[:HEATMAP_TOPICS]],
    }
    return render_page(
        PAGE,
        comparison.language,
        [f"{PAGE}.css"],
        [f"{PAGE}.js"],
        data,
        comparison=comparison,
        topics={letter: {topic["id"]: topic for topic in side} for letter, side in (("A", a), ("B", b))},
        most=HEATMAP_TOPICS,
    )


def is_comparison_page(path: Path) -> bool:
    with path.open("rb") as file:
        return f'<meta name="generator" content="lda-cli {PAGE}">'.encode() in file.read(500)


def _topic_data(side: Side) -> list[dict[str, object]]:
    colours = topic_colours(topic.topic_id for topic in side.topics)
    return [
        {"id": t.topic_id, "name": bounded(t.name, LONGEST_LABEL), "colour": colours[t.topic_id], "share": t.share}
        for t in side.topics
    ]
