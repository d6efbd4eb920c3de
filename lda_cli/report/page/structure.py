"""What the page draws of correlations and drifting words."""

import numpy as np

from lda_cli.core.structure import Link, WordMove
from lda_cli.report.page.filters import bounded
from lda_cli.report.page.view import View

NETWORK_TOPICS, LINKS_PER_TOPIC = 40, 3
LONGEST_WORD = 60


def network_data(view: View) -> dict[str, object]:
    assert view.findings.correlations is not None
    ids = [topic.id for topic in view.topics[:NETWORK_TOPICS]]
    links = [link for link in view.findings.correlations.links if link.first_id in ids and link.second_id in ids]
    links = links[: LINKS_PER_TOPIC * len(ids)]
    return {"ids": _ring(ids, links), "links": [(link.first_id, link.second_id, link.correlation) for link in links]}


def _ring(ids: list[int], links: list[Link]) -> list[int]:
    """An order in which linked topics are neighbours: groups join, the strongest link first, at their nearest ends."""
    groups = {topic_id: [topic_id] for topic_id in ids}
    for link in links:
        left, right = groups[link.first_id], groups[link.second_id]
        if left is not right:
            left = left if left.index(link.first_id) >= len(left) / 2 else left[::-1]
            right = right if right.index(link.second_id) < len(right) / 2 else right[::-1]
            groups |= dict.fromkeys(left + right, left + right)
    return list(dict.fromkeys(member for group in sorted(groups.values(), key=len, reverse=True) for member in group))


def drift_data(view: View) -> dict[str, object]:
    """Every window if there is room; else evenly spaced ones, the last and the forecast."""
    drift = view.findings.word_drift
    assert drift is not None
    count = len(drift.documents)
    room = max(2, view.cells // (len(view.topics) * view.words))
    shown = [*np.unique(np.linspace(0, count - 1, min(count, room)).round().astype(int)).tolist(), count]

    def lines(moves: list[WordMove]) -> list[dict[str, object]]:
        return [
            {
                "word": bounded(move.word, LONGEST_WORD),
                "early": round(move.early, 5),
                "late": round(move.late, 5),
                "weights": [move.weights[n] for n in shown],
            }
            for move in moves
        ]

    topics = [
        {
            "words": [[bounded(word, LONGEST_WORD) for word in list(topic.top_words[n])[: view.words]] for n in shown],
            "present": [int(topic.present[n]) for n in shown],
            "rising": lines(topic.rising),
            "fading": lines(topic.fading),
            "periods": [topic.early, topic.late],
        }
        for topic in (drift.topics[listed.id] for listed in view.topics)
    ]
    return {"windows": [drift.windows[n] for n in shown], "all": count, "topics": topics}
