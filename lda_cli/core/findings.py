"""What a run found, ready to show. Every format renders this and computes nothing.

Sentences and labels are already in `Findings.language`, and users' text is already masked. Shares are fractions.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import numpy as np
    import pyarrow as pa

    from lda_cli.core.lineage import Lineage
    from lda_cli.core.structure import Correlations, WordDrift
    from lda_cli.core.sweep import Sweep
    from lda_cli.core.topics import Step
    from lda_cli.core.trends import Alert, Trends
    from lda_cli.core.wording import Language

Level = Literal["good", "fair", "poor"]
Direction = Literal[-1, 0, 1]  # clearly lower than the rest, no clear difference, clearly higher


@dataclass(frozen=True)
class Word:
    word: str  # the parts of a phrase are joined by "_"
    weight: float  # its probability in the topic, or its signed weight on an LSA axis
    exclusivity: float  # the share of its uses that fall in this topic

    @property
    def marked(self) -> str:
        """For a list that shows no weights."""
        return f"−{self.word}" if self.weight < 0 else self.word


@dataclass(frozen=True)
class Example:
    id: str
    text: str  # an excerpt on one line, with "…" where it was cut
    share: float
    highlights: list[tuple[int, int]]  # where the topic's words are: ordered, disjoint ranges of code points


@dataclass(frozen=True)
class Health:
    level: Level
    label: str  # the level in a word or two
    notes: list[str]  # a sentence for each weakness; none for a good topic
    coherence: float  # NPMI of the top words, -1 to 1
    exclusivity: float  # mean over the top words, 0 to 1
    spread: float  # the effective number of documents that hold the topic
    overlap: float  # similarity to the nearest topic, 0 to 1
    nearest_id: int | None
    corpus_distance: float  # Jensen-Shannon distance from the corpus as a whole, 0 to 1


@dataclass(frozen=True)
class Topic:
    id: int  # OTHER for the topics that a review set aside
    name: str  # the review's name, else the automatic one
    automatic_name: str
    top_words: list[Word]  # best first
    frequent_words: list[Word]
    exclusive_words: list[Word]
    docs_count: int  # documents whose share exceeds min_topic_prob
    main_count: int  # documents whose main topic this is
    share: float  # mean share in the assigned documents; sums to 1 over topics
    word_share: float  # its part of all words; sums to 1 over topics
    examples: list[Example]
    health: Health
    position: tuple[float, float]  # on the map; both axes have one scale and lie within -1 to 1
    members: list[int] = field(default_factory=list)  # the ids merged into it, or set aside under OTHER
    scores: dict[str, float] = field(default_factory=dict)  # the review's means: relevance, coherence, coverage
    notes: str = ""  # the review's


@dataclass(frozen=True)
class Lexicon:
    """The words that a relevance slider can bring up. Rows of the matrices follow `Findings.topics`.

    At slider value λ, a topic's candidates rank by λ·log(weight) + (1 - λ)·log(weight / overall).
    """

    words: list[str]
    frequency: np.ndarray  # uses in the corpus
    overall: np.ndarray  # probability in the corpus as a whole
    weights: np.ndarray  # topics by words: probability in the topic, above 0
    shares: np.ndarray  # topics by words: the part of the word's uses in each topic; columns sum to 1
    candidates: list[list[int]]  # for each topic, positions in `words`: its best `depth` at every λ
    depth: int  # 30, or fewer with very many topics
    salient: list[int]  # positions in `words` of those that best tell topics apart, best first


@dataclass(frozen=True)
class Diagnosis:
    kind: str  # too_little_text, uniform_shares, stopword_topics, duplicate_topics, empty_topics, few_words, ...
    problem: str
    remedy: str  # names the setting that mends it
    topic_ids: list[int]


@dataclass(frozen=True)
class Estimate:
    """A topic's share in a group, or a numeric column's mean in a topic, with its 95% interval."""

    topic_id: int
    value: float
    low: float
    high: float
    rest: float  # the same figure for all other documents
    stands_out: Direction  # after allowing for the number of comparisons


@dataclass(frozen=True)
class Group:
    label: str
    documents: int
    shares: list[Estimate]  # follows `Findings.topics`


@dataclass(frozen=True)
class Breakdown:
    """Topics across one of `data.group_fields`."""

    column: str
    groups: list[Group]  # a bounded number, with the smallest pooled in a last one; none for a continuous column
    mean: float | None  # over all documents; None unless the column is numeric
    means: list[Estimate]  # for a numeric column, by topic, lowest first
    highlights: list[str]  # sentences on the differences that stand out most


@dataclass(frozen=True)
class Changes:
    """How this run differs from the last one in the same folder."""

    new_ids: list[int]
    retired: dict[int, str]  # id to the name it had
    earlier_shares: dict[int, float]  # id to `Topic.share` in the last run
    earlier_documents: int


@dataclass(frozen=True)
class ReviewRow:
    topic_id: int
    top_words: list[str]
    name: str
    scores: list[float | None]  # relevance, coherence, coverage
    merge_into: int | None
    notes: str
    shown_as: str  # its name in the report, or what became of it
    stamp: str  # ties the row to this model, and tells later what a reviewer changed in it


@dataclass(frozen=True)
class Totals:
    documents: int
    unassigned: int  # with no known word
    few_words: int  # assigned on the strength of very few words
    tokens: int
    vocabulary: int
    coherence: float  # mean over topics
    diversity: float  # distinct top words over all top words


@dataclass(frozen=True)
class LongTables:
    """Tables that grow with the corpus. Each call streams one afresh, in at least one batch."""

    documents: Callable[[], Iterator[pa.RecordBatch]]
    document_topics: Callable[[], Iterator[pa.RecordBatch]]
    topic_words: Callable[[], Iterator[pa.RecordBatch]]


@dataclass(frozen=True)
class Findings:
    language: Language
    title: str  # what was read, such as a file's name; may be empty
    summary: list[str]  # a few sentences: what people talk about, and whether to trust it
    totals: Totals
    min_topic_prob: float
    topics: list[Topic]  # largest docs_count first
    similarity: np.ndarray  # topics by topics, in that order: 1 minus the Jensen-Shannon distance
    similarity_order: list[int]  # positions in `topics`, arranged so that similar topics are neighbours
    lexicon: Lexicon
    diagnoses: list[Diagnosis]
    suggested_stopwords: list[str]
    breakdowns: list[Breakdown]
    sweep: Sweep | None
    sweep_reason: str  # why that k; empty with no sweep
    steps: list[Step]
    details: list[tuple[str, str]]  # label and value, about the run
    trends: Trends | None
    alerts: list[Alert]
    changes: Changes | None  # None on a first run
    change_notes: list[str]  # the changes as sentences
    review: list[ReviewRow]  # one for each of the model's topics, merged and set-aside ones too
    tables: LongTables
    lineage: Lineage | None = None
    correlations: Correlations | None = None
    word_drift: WordDrift | None = None
    signed: bool = False  # whether words have signed weights on LSA axes, in place of probabilities

    @property
    def names(self) -> dict[int, str]:
        return {topic.id: topic.name for topic in self.topics}
