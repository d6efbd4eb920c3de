"""Two models side by side, ready to show. Names and words are already masked."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from lda_cli.core.wording import Language

Measure = Literal["jensen-shannon", "hellinger", "kl", "jaccard"]


@dataclass(frozen=True)
class ComparedTopic:
    topic_id: int
    name: str
    share: float  # of the model's words
    top_words: list[str]


@dataclass(frozen=True)
class Side:
    model: str  # its folder's name
    kind: str
    vocabulary: int
    topics: list[ComparedTopic]
    own_words: list[str]  # the commonest of those that the other model does not know


@dataclass(frozen=True)
class Match:
    """A topic and the nearest one in the other model."""

    a: int  # topic ids
    b: int
    distance: float
    nearest_for: Literal["both", "a", "b"]  # the side whose topic has none nearer
    alike: bool  # near enough to be about the same thing
    shared_words: list[str]
    more_in_a: list[str]
    more_in_b: list[str]


@dataclass(frozen=True)
class Comparison:
    language: Language
    measure: Measure
    a: Side
    b: Side
    shared_vocabulary: int
    matches: list[Match]  # nearest first; every topic of both models is in one at least
    distances: list[list[float]]  # a.topics by b.topics
    summary: list[str]
