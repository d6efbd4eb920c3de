"""How topics that were fitted window by window descend from one another, ready to show. Words are already masked."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["birth", "continuation", "split", "merge", "death"]


@dataclass(frozen=True)
class Stop:
    """A window that had enough documents to fit."""

    window: str
    documents: int
    skipped_before: int  # thin and empty windows since the last stop


@dataclass(frozen=True)
class Node:
    """A topic of one window."""

    window: str
    strand: str  # "A", "B", ...: kept from window to window for as long as the topic continues
    name: str
    share: float  # of the window's words
    top_words: list[str]


@dataclass(frozen=True)
class Link:
    source: int  # positions in Lineage.topics
    target: int
    similarity: float


@dataclass(frozen=True)
class Event:
    window: str  # the first in which it shows; for a death, the first without the topic
    kind: Kind
    before: list[int]  # positions in Lineage.topics
    after: list[int]
    similarity: float | None  # of its weakest link


@dataclass(frozen=True)
class Lineage:
    similarity: Literal["distance", "vectors"]
    threshold: float
    summary: str
    notes: list[str]
    windows: list[Stop]
    topics: list[Node]  # by window, largest first
    links: list[Link]
    events: list[Event]  # by window
