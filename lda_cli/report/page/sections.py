"""The page's sections, in order, and the data that their scripts draw.

To add one, list it in SECTIONS and write templates/sections/NAME.html. NAME.js and NAME.css beside it are embedded if
they exist, and the script finds what `data` returned in `DATA.NAME`. Word both languages in place with
`t("English", "中文")`, or take a shared label from `labels`. Draw with `chart()` from scripts/charts.js, and build
tooltips with `tooltip()`, which keeps users' text as text.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lda_cli.core import labels
from lda_cli.core.findings import Findings
from lda_cli.core.trends import Series
from lda_cli.core.wording import Phrase
from lda_cli.report.page.filters import bounded
from lda_cli.report.page.structure import drift_data, network_data
from lda_cli.report.page.view import View

LONGEST_LABEL = 120
SMALLEST_SHARE = 0.001  # of a word's uses: too little to see on the map
HEATMAP_TOPICS = 40


@dataclass(frozen=True)
class Section:
    name: str
    label: Phrase  # in the navigation bar
    applies: Callable[[Findings], object] = lambda findings: True
    data: Callable[[View], object] | None = None


def topic_data(view: View) -> list[dict[str, object]]:
    """What every script knows of the topics. Other data refers to a topic by its position here."""
    return [
        {
            "id": topic.id,
            "name": bounded(topic.name, LONGEST_LABEL),
            "colour": view.colours[topic.id],
            "share": round(float(topic.share), 6),
            "position": [round(float(axis), 4) for axis in topic.position],
        }
        for topic in view.topics
    ]


def _map_data(view: View) -> dict[str, object]:
    """The lexicon, sparsely: each topic's candidates, then the other words in which it has a visible share."""
    lexicon, count = view.findings.lexicon, len(view.topics)
    candidates = [np.array(words, np.int64) for words in lexicon.candidates[:count]]
    used = np.unique(np.concatenate([*candidates, np.array(lexicon.salient, np.int64)]))
    weights, shares = lexicon.weights[:count], lexicon.shares[:count]
    kept = shares >= SMALLEST_SHARE
    kept &= np.isin(np.arange(len(lexicon.words)), used)
    if np.count_nonzero(kept) > view.cells:
        kept &= shares > np.partition(shares[kept], -view.cells)[-view.cells]
    rows = []
    for row, own in enumerate(candidates):
        kept[row, own] = False
        words = np.concatenate([own, np.flatnonzero(kept[row])])
        kept[row, own] = True
        rows.append(
            {
                "candidates": len(own),
                "logOneUse": -math.log(max(1, view.topics[row].word_share * view.findings.totals.tokens)),
                "words": np.searchsorted(used, words),
                "logWeights": _logs(weights[row, words]),
                "shares": shares[row, words].astype(np.float64).round(4),
            }
        )
    return {
        "words": [bounded(lexicon.words[word], LONGEST_LABEL) for word in used],
        "frequency": lexicon.frequency[used].round().astype(np.int64),
        "logOverall": _logs(lexicon.overall[used]),
        # No topic that leaves a word out gives it more weight than this.
        "logCeiling": _logs(weights.max(axis=0, where=~kept, initial=1e-12)[used]),
        "salient": np.searchsorted(used, lexicon.salient),
        "depth": lexicon.depth,
        "topics": rows,
    }


def _logs(values: np.ndarray) -> np.ndarray:
    return np.log(values, dtype=np.float64).round(4)


def _similarity_data(view: View) -> dict[str, object]:
    findings = view.findings
    order = [row for row in findings.similarity_order if row < min(HEATMAP_TOPICS, len(view.topics))]
    return {"order": order, "values": findings.similarity[np.ix_(order, order)].astype(np.float64).round(3).tolist()}


def _trends_data(view: View) -> dict[str, object]:
    trends = view.findings.trends
    assert trends is not None
    # Topics with news come first: they are drawn at the start, and are the last to go when room is short.
    newsworthy = {spike.topic_id for spike in trends.spikes[:3]} | {move.topic_id for move in trends.movements[:3]}
    ranked = sorted(trends.series, key=lambda series: series.topic_id not in newsworthy)
    return {
        "windows": [window.label for window in trends.windows],
        "documents": [window.documents for window in trends.windows],
        "thin": [int(window.thin) for window in trends.windows],
        "series": _series_data(view, ranked, max(1, view.cells // max(1, len(trends.windows)))),
        "spikes": [{"id": spike.topic_id, "window": spike.window} for spike in trends.spikes[: view.cells]],
        "patterns": [
            {
                "cycle": pattern.cycle,
                "labels": pattern.labels,
                "documents": pattern.documents,
                "series": _series_data(view, pattern.series, 20),
            }
            for pattern in trends.patterns
        ],
    }


def _series_data(view: View, series: list[Series], most: int) -> list[dict[str, object]]:
    listed = [one for one in series if one.topic_id in view.listed][:most]
    # None becomes NaN here and null in JSON, which a chart draws as a gap.
    return [{"id": one.topic_id, "strength": np.array(one.strength, np.float64).round(4)} for one in listed]


def _method_data(view: View) -> dict[str, object]:
    sweep = view.findings.sweep
    return {
        "sweep": sweep and {"points": sweep.points, "chosen": sweep.chosen_k},
        "phases": {phase: steps[:: 1 + len(steps) // 500] for phase, steps in view.curves().items()},
    }


def _has_pairs(findings: Findings) -> bool:
    return len(findings.topics) > 1


SECTIONS = (
    Section("news", Phrase("What’s new", "最新变化"), lambda findings: findings.alerts or findings.change_notes),
    Section("topics", labels.TOPICS),
    Section("network", Phrase("Links", "关联"), lambda findings: findings.correlations, network_data),
    Section("trends", Phrase("Over time", "趋势"), lambda findings: findings.trends, _trends_data),
    Section("drift", Phrase("Changing words", "用词变化"), lambda findings: findings.word_drift, drift_data),
    Section("lineage", labels.LINEAGE, lambda findings: findings.lineage),
    Section("groups", labels.GROUPS, lambda findings: findings.breakdowns),
    Section("trust", labels.HEALTH),
    Section("map", Phrase("Map", "主题地图"), data=_map_data),
    Section("compare", Phrase("Compare", "对比"), _has_pairs),
    Section("similarity", labels.SIMILARITY, _has_pairs, _similarity_data),
    Section("method", Phrase("Method", "方法"), data=_method_data),
)
