"""LDA's learned state, and its passage to and from `Topics`."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lda_cli.core.corpus import Vocabulary
from lda_cli.core.topics import Topics


@dataclass(frozen=True)
class Estimate:
    counts: np.ndarray  # float32, topics by words
    alpha: np.ndarray
    beta: float

    def to_topics(self, vocabulary: Vocabulary, documents: float, ids: list[int] | None = None) -> Topics:
        sizes = self.counts.sum(axis=1, dtype=np.float64)
        topic_word = self.counts + np.float32(self.beta)
        topic_word /= (sizes + self.beta * len(vocabulary)).astype(np.float32)[:, None]
        parameters = {
            "alpha": self.alpha.astype(np.float64),
            "beta": np.array([self.beta]),
            "documents": np.array([float(documents)]),
        }
        return Topics("lda", ids or list(range(len(sizes))), vocabulary, topic_word, sizes, parameters)

    @classmethod
    def of(cls, topics: Topics, vocabulary: Vocabulary) -> Self:
        """The counts behind the topics, for the words of `vocabulary`. A new word has none."""
        beta, places = topics.parameters["beta"].item(), vocabulary.positions_in(topics.vocabulary)
        scale = (topics.sizes + beta * len(topics.vocabulary)).astype(np.float32)
        counts = np.maximum(topics.topic_word.take(places, axis=1) * scale[:, None] - np.float32(beta), 0)
        counts[:, places < 0] = 0
        return cls(counts, np.array(topics.parameters["alpha"]), beta)
