"""Topics over time, ready to show. Sentences are in the report's language, and quoted text is already masked.

A strength is a topic's mean share of a window's documents, from 0 to 1. It is None, never 0, where there are too few.
"""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Window:
    label: str  # its first month, day or hour: "2024-03", "2024-03-04" or "2024-03-04 13:00"
    start: str  # ISO 8601, on the clock of Trends.timezone
    end: str  # its last second
    documents: int  # those with a topic
    thin: bool


@dataclass(frozen=True)
class Series:
    """One topic through every window, or through every hour or weekday."""

    topic_id: int
    name: str
    strength: list[float | None]
    documents: list[int]  # those whose main topic it is


@dataclass(frozen=True)
class Movement:
    """A topic that rises or falls over the whole period."""

    topic_id: int
    name: str
    direction: Literal["rising", "falling"]
    early: float  # its strength in the first third of the windows that are not thin
    late: float  # and in the last third
    sentence: str


@dataclass(frozen=True)
class Peak:
    """The hours or weekdays in which a topic is regularly stronger."""

    topic_id: int
    name: str
    slots: list[int]  # positions in Pattern.labels
    strength: float  # in those slots
    elsewhere: float
    sentence: str


@dataclass(frozen=True)
class Pattern:
    """All days or weeks laid over one another."""

    cycle: Literal["hour", "weekday"]
    title: str
    labels: list[str]  # 24 hours from midnight, or 7 days from Monday
    documents: list[int]
    series: list[Series]
    peaks: list[Peak]  # strongest first


@dataclass(frozen=True)
class Quote:
    id: str
    time: str
    text: str


@dataclass(frozen=True)
class Spike:
    topic_id: int
    name: str
    window: str  # a Window's label
    strength: float
    baseline: float  # the strength that the windows around it led one to expect
    ratio: float  # strength / baseline; or documents / usual_documents, if only those show the spike
    documents: int  # in the window, with this as their main topic
    words: list[str]  # what sets these documents apart from the topic's usual ones
    examples: list[Quote]
    sentence: str
    usual_documents: float = 0  # how many of `documents` one would have expected


@dataclass(frozen=True)
class Alert:
    kind: Literal["spike", "new_topic"]
    topic_id: int
    name: str
    window: str | None  # None for a new topic in a run without dates
    message: str


@dataclass(frozen=True)
class Trends:
    unit: Literal["hour", "day", "week", "month"]
    size: int
    timezone: str
    min_docs: int
    undated: int  # rows with no date
    outside: int  # rows dated outside the windows
    unassigned: int  # rows inside them that have no topic
    summary: str  # what the windows cover
    notes: list[str]  # what was left out or cannot be concluded, and the remedy
    windows: list[Window]  # consecutive, so thin and empty ones too; none if no row is dated inside the range
    series: list[Series]  # strongest topic first
    movements: list[Movement]  # largest change first
    patterns: list[Pattern]  # only those that the dates can show
    spikes: list[Spike]  # latest first
