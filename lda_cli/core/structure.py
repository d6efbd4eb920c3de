"""What only some kinds of model find: which topics go together, and how their words drift. Words are masked."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Link:
    first_id: int
    second_id: int
    correlation: float  # of the logarithms of their shares, -1 to 1


@dataclass(frozen=True)
class Correlations:
    pairs: list[Link]  # highest first; with very many topics, only those at both ends
    threshold: float  # from here up, two topics are said to go together

    @property
    def links(self) -> list[Link]:
        return [pair for pair in self.pairs if pair.correlation >= self.threshold]

    def partners(self, topic_id: int) -> dict[int, float]:
        own = (link for link in self.links if topic_id in (link.first_id, link.second_id))
        return {link.first_id + link.second_id - topic_id: link.correlation for link in own}


@dataclass(frozen=True)
class WordMove:
    """A word's probability in a topic."""

    word: str
    early: float
    late: float
    weights: list[float]  # in each window, then the forecast


@dataclass(frozen=True)
class TopicDrift:
    top_words: list[dict[str, float]]  # word to probability, best first: in each window, then the forecast
    present: list[bool]  # whether the window has enough of the topic to say anything of its own
    rising: list[WordMove]  # the clearest first
    fading: list[WordMove]
    early: str  # the windows that the moves compare
    late: str


@dataclass(frozen=True)
class WordDrift:
    windows: list[str]  # those with documents, then the next one
    documents: list[int]
    topics: dict[int, TopicDrift]  # by id, in the order of `Findings.topics`
