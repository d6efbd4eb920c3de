"""topic_evolution.csv, trends.json, alerts.json and words_by_window.csv."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from lda_cli.report.files.csv_file import write_csv

if TYPE_CHECKING:
    from lda_cli.core.findings import Findings
    from lda_cli.core.trends import Trends

EVOLUTION_FILE, TRENDS_FILE, ALERTS_FILE = "topic_evolution.csv", "trends.json", "alerts.json"

_HEADER = ("window", "topic_id", "strength", "name", "main_docs", "window_docs", "thin", "spike", "start", "end")
_SPIKE_DETAILS = ("strength", "baseline", "ratio", "documents", "usual_documents", "words", "examples")


def write_trend_files(findings: Findings, folder: Path) -> None:
    """alerts.json is always written, so that a script can count on it."""
    alerts = _alert_records(findings)
    (folder / ALERTS_FILE).write_bytes(orjson.dumps(alerts, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))
    if findings.trends is not None:
        write_csv(folder / EVOLUTION_FILE, _HEADER, _evolution(findings.trends))
        record = {"language": findings.language, **vars(findings.trends), "alerts": alerts}
        (folder / TRENDS_FILE).write_bytes(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))


def _alert_records(findings: Findings) -> list[dict[str, Any]]:
    spikes = {(spike.topic_id, spike.window): spike for spike in findings.trends.spikes} if findings.trends else {}
    topics, records = {topic.id: topic for topic in findings.topics}, []
    for alert in findings.alerts:
        if alert.kind == "spike":
            details = {key: getattr(spikes[alert.topic_id, alert.window or ""], key) for key in _SPIKE_DETAILS}
        else:
            topic = topics[alert.topic_id]
            details = {
                "documents": topic.main_count,
                "words": [word.word for word in topic.top_words],
                "examples": [{"id": example.id, "text": example.text} for example in topic.examples],
            }
        records.append(vars(alert) | details)
    return records


def _evolution(trends: Trends) -> Iterator[tuple[object, ...]]:
    spikes = {(spike.topic_id, spike.window) for spike in trends.spikes}
    by_id = sorted(trends.series, key=lambda series: series.topic_id)
    for place, window in enumerate(trends.windows):
        for series in by_id:
            strength = series.strength[place]
            yield (
                window.label,
                series.topic_id,
                None if strength is None else f"{strength:.6f}",
                series.name,
                series.documents[place],
                window.documents,
                str(window.thin).lower(),
                str((series.topic_id, window.label) in spikes).lower(),
                window.start,
                window.end,
            )


def write_words_by_window(findings: Findings, folder: Path) -> None:
    if drift := findings.word_drift:
        rows = (
            (drift.windows[n], topic_id, rank, word, weight, int(n == len(drift.documents)))
            for topic_id, topic in drift.topics.items()
            for n, words in enumerate(topic.top_words)
            for rank, (word, weight) in enumerate(words.items(), 1)
        )
        write_csv(folder / "words_by_window.csv", ("window", "topic_id", "rank", "word", "weight", "forecast"), rows)
