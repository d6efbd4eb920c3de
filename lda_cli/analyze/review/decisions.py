"""What reviewers decided, and the topics as they stand after it."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from lda_cli.core.corpus import Vocabulary
from lda_cli.core.errors import InputError
from lda_cli.core.printable import one_line
from lda_cli.core.topics import OTHER, Topics

CRITERIA = ("relevance", "coherence", "coverage")
PASS_MARK = 3

_HEADER = """\
# Review decisions, by topic id. Edit or delete any of them, then run `lda export`.
#   name: Late deliveries    shown in place of the automatic name
#   merge_into: 4            counts the topic as part of topic 4
#   set_aside: true          shows its documents as "other"
"""


@dataclass(frozen=True)
class Decision:
    name: str = ""
    merge_into: int | None = None
    set_aside: bool = False
    scores: dict[str, float] = field(default_factory=dict)
    notes: str = ""


@dataclass(frozen=True)
class ReviewedTopics:
    """A model's topics after merging and setting aside. Row t of every array belongs to ids[t]."""

    ids: list[int]
    names: dict[int, str]  # those that a review gave
    members: dict[int, list[int]]  # the model's topics behind each id, itself among them
    vocabulary: Vocabulary
    topic_word: np.ndarray
    sizes: np.ndarray
    destinations: np.ndarray  # the row here of each of the model's topics
    model: Topics
    decisions: Decisions

    def fold(self, shares: np.ndarray) -> np.ndarray:
        """Turn a block of documents by the model's topics into one by these."""
        return _add_columns(shares, self.destinations)


@dataclass(frozen=True)
class Decisions:
    topics: dict[int, Decision] = field(default_factory=dict)
    applied: list[str] = field(default_factory=list)  # marks of the sheets in the last review

    @classmethod
    def load(cls, path: Path) -> Decisions:
        if not path.exists():
            return cls()
        from lda_cli.settings.yaml_text import read_yaml

        try:
            content = read_yaml(path) or {}
            _check_keys(content, ("topics", "applied"), "the file")
            entries = content.get("topics") or {}
            if not isinstance(entries, dict):
                raise ValueError("`topics` must hold a topic id on each line, with its decisions indented below")
            topics = {_topic_id(key): _decision(key, entry or {}) for key, entry in entries.items()}
            return cls(topics, [str(mark) for mark in content.get("applied") or []])
        except ValueError as error:
            raise InputError(f"Cannot use the decisions in {path}: {error}. Mend that, or delete the file.") from None

    def save(self, path: Path) -> None:
        lines = ["topics:"]
        for topic_id, decision in sorted(self.topics.items()):
            lines.append(f"  {topic_id}:")
            given = {key: value for key, value in vars(decision).items() if value != getattr(Decision(), key)}
            # JSON is YAML too, and always quotes text.
            lines += [f"    {key}: {json.dumps(value, ensure_ascii=False)}" for key, value in given.items()]
        lines.append(f"applied: {json.dumps(self.applied)}  # marks of the sheets last taken in\n")
        partial = path.with_name(f".{path.name}.partial")
        partial.write_text(_HEADER + "\n".join(lines), encoding="utf-8")
        partial.replace(path)

    def of(self, topic_id: int) -> Decision:
        return self.topics.get(topic_id, Decision())

    def root(self, topic_id: int, live: set[int]) -> int:
        """Where a chain of merges ends. A circle ends at its lowest id, and a retired topic takes in nothing."""
        path = [topic_id]
        while (target := self.of(path[-1]).merge_into) is not None and target in live:
            if target in path:
                return min(path[path.index(target) :])
            path.append(target)
        return path[-1]

    def apply(self, topics: Topics) -> ReviewedTopics:
        live = set(topics.ids)
        roots = [self.root(topic_id, live) for topic_id in topics.ids]
        homes = [OTHER if self.of(root).set_aside else root for root in roots]
        members = {topic_id: [topic_id] for topic_id, home in zip(topics.ids, homes, strict=True) if topic_id == home}
        for topic_id, home in zip(topics.ids, homes, strict=True):
            if topic_id != home:
                members.setdefault(home, []).append(topic_id)
        ids = list(members)
        destinations = np.array([ids.index(home) for home in homes])

        topic_word, sizes = topics.topic_word, _add_columns(topics.sizes[None], destinations)[0]
        if ids != topics.ids:
            counts = _add_columns(topic_word.T * np.maximum(topics.sizes, 1e-6).astype(np.float32), destinations).T
            topic_word = np.ascontiguousarray(counts / counts.sum(axis=1, keepdims=True))

        names = {}
        for topic_id, group in members.items():
            # A merged topic with no name of its own takes one from a part.
            given = [self.of(part).name for part in ([OTHER] if topic_id == OTHER else group)]
            if any(given):
                names[topic_id] = next(filter(None, given))
        return ReviewedTopics(ids, names, members, topics.vocabulary, topic_word, sizes, destinations, topics, self)


def _add_columns(matrix: np.ndarray, destinations: np.ndarray) -> np.ndarray:
    if np.array_equal(destinations, np.arange(len(destinations))):
        return matrix
    order = np.argsort(destinations, kind="stable")
    return np.add.reduceat(matrix[:, order], np.unique(destinations[order], return_index=True)[1], axis=1)


def _topic_id(text: str) -> int:
    if not re.fullmatch(r"-1|\d{1,9}", text):
        raise ValueError(f"{text!r} stands where a topic id belongs, and is not a whole number")
    return int(text)


def _decision(topic_id: str, entry: Any) -> Decision:
    where = f"topic {topic_id}"
    _check_keys(entry, tuple(vars(Decision())), where)
    scores = entry.get("scores") or {}
    _check_keys(scores, CRITERIA, f"the scores of {where}")
    name, notes, target, aside = (entry.get(key) or "" for key in ("name", "notes", "merge_into", "set_aside"))
    if not all(isinstance(value, str) for value in (name, notes, target, aside)):
        raise ValueError(f"{where} has a list where one value belongs; put text with brackets in quotes")
    if aside.lower() not in ("", "true", "yes", "false", "no"):
        raise ValueError(f"set_aside of {where} must be true or false, not {aside!r}")
    if not all(isinstance(score, str) and re.fullmatch(r"[1-4](\.\d+)?|5(\.0+)?", score) for score in scores.values()):
        raise ValueError(f"the scores of {where} must be numbers from 1 to 5")
    return Decision(
        one_line(name),
        _topic_id(target) if target else None,
        aside.lower() in ("true", "yes"),
        {criterion: float(score) for criterion, score in scores.items()},
        one_line(notes),
    )


def _check_keys(mapping: Any, known: tuple[str, ...], where: str) -> None:
    if not isinstance(mapping, dict):
        raise ValueError(f"{where} must hold `key: value` lines, with keys among {', '.join(known)}")
    for key in mapping:
        if key not in known:
            raise ValueError(f"{where} has the unknown key {key!r}; the keys are {', '.join(known)}")
