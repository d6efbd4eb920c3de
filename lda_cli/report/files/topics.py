"""topics.json, which also holds all that `lda topics` shows."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from lda_cli.core.findings import Estimate, Findings, Topic, Word

Record = dict[str, Any]


def topic_records(findings: Findings) -> list[Record]:
    return [_record(findings, position, topic) for position, topic in enumerate(findings.topics)]


def write_topics_json(findings: Findings, path: Path) -> None:
    """A line for each key, so that it reads and compares well without running to thousands of lines."""
    lines = [
        ",\n".join(
            f'    "{key}": {json.dumps(value, ensure_ascii=False, allow_nan=False)}' for key, value in record.items()
        )
        for record in topic_records(findings)
    ]
    path.write_text(
        "[\n" + ",\n".join(f"  {{\n{line}\n  }}" for line in lines) + "\n]\n", encoding="utf-8", newline="\n"
    )


def _record(findings: Findings, position: int, topic: Topic) -> Record:
    return {
        "topic_id": topic.id,
        "name": topic.name,
        "top_words": [word.word for word in topic.top_words],
        "word_weights": _weights(topic.top_words),
        "docs_count": topic.docs_count,
        "main_count": topic.main_count,
        "share": round(topic.share, 6),
        "automatic_name": topic.automatic_name,
        "frequent_words": [word.word for word in topic.frequent_words],
        "frequent_weights": _weights(topic.frequent_words),
        "exclusive_words": [word.word for word in topic.exclusive_words],
        "exclusive_weights": _weights(topic.exclusive_words),
        "health": _rounded(asdict(topic.health)),
        "examples": [_rounded(asdict(example)) for example in topic.examples],
        "groups": [
            {"column": breakdown.column, "group": group.label, **_estimate(group.shares[position], "share")}
            for breakdown in findings.breakdowns
            for group in breakdown.groups
        ],
        "means": [
            {"column": breakdown.column, **_estimate(estimate, "mean")}
            for breakdown in findings.breakdowns
            for estimate in breakdown.means
            if estimate.topic_id == topic.id
        ],
        **_structure(findings, topic.id),
        "members": topic.members,
        "scores": topic.scores,
        "notes": topic.notes,
        "report_language": findings.language,
    }


def _weights(words: list[Word]) -> list[float]:
    return [float(f"{word.weight:.6g}") for word in words]


def _estimate(estimate: Estimate, name: str) -> Record:
    figures = {name: estimate.value, "low": estimate.low, "high": estimate.high, "rest": estimate.rest}
    return _rounded(figures) | {"stands_out": estimate.stands_out}


def _rounded(values: Record) -> Record:
    return {key: round(value, 4) if isinstance(value, float) else value for key, value in values.items()}


def _structure(findings: Findings, topic_id: int) -> Record:
    """The keys that only some kinds of model have."""
    record: Record = {"signed_weights": True} if findings.signed else {}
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
