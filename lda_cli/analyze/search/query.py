"""What is asked of a search, and what it answers."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

Method = Literal["blend", "tfidf", "lsa", "topics"]


@dataclass(frozen=True)
class Query:
    text: str = ""
    like: tuple[str, ...] = ()  # document ids, as are the next two
    relevant: tuple[str, ...] = ()
    irrelevant: tuple[str, ...] = ()


@dataclass(frozen=True)
class Filters:
    topics: tuple[int, ...] = ()
    groups: tuple[tuple[str, str], ...] = ()  # column and value; a row needs one of the values in every column
    since: date | None = None
    until: date | None = None  # all of that day


@dataclass(frozen=True)
class Hit:
    id: str
    score: float  # at most 1
    topic_id: int | None  # its main topic
    topic: str | None
    time: str | None
    snippet: str  # masked
    highlights: list[tuple[int, int]]  # where the query's words are in the snippet
