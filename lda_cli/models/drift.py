"""How a dynamic model's topics differ from window to window. It is stored among the model's parameters."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np

from lda_cli.core.topics import Topics


@dataclass(frozen=True)
class Drift:
    """In a window, a word's probability in a topic is in proportion to `topic_word` times exp(its walk).

    Only windows with documents are listed. `window_labels` and `walks` have one row more, for the forecast.
    """

    topic_word: np.ndarray
    window_labels: np.ndarray
    window_documents: np.ndarray
    window_tokens: np.ndarray  # windows by topics
    walk_topics: np.ndarray  # the row of each walk's topic, in order. Words too rare in a topic have no walk
    walk_words: np.ndarray
    walks: np.ndarray  # windows by walks

    @classmethod
    def of(cls, topics: Topics) -> Self:
        return cls(topics.topic_word, *(topics.parameters[field.name] for field in fields(cls)[1:]))

    @property
    def parameters(self) -> dict[str, np.ndarray]:
        return {field.name: getattr(self, field.name) for field in fields(self)[1:]}

    @cached_property
    def usual(self) -> np.ndarray:
        """Each walk's probability over the whole period."""
        return self.topic_word[self.walk_topics, self.walk_words]

    @cached_property
    def scales(self) -> np.ndarray:
        """Windows by topics: what makes the probabilities sum to 1."""
        extra = [np.bincount(self.walk_topics, self.usual * np.expm1(row), len(self.topic_word)) for row in self.walks]
        return (1 / (1 + np.array(extra))).astype(np.float32)

    def in_window(self, window: int, words: np.ndarray) -> np.ndarray:
        """Topics by some words."""
        probabilities = self.topic_word[:, words] * self.scales[window][:, None]
        walks, columns = self.walks_among(words)
        probabilities[self.walk_topics[walks], columns] *= np.exp(self.walks[window, walks])
        return probabilities

    def of_topic(self, row: int, words: np.ndarray) -> np.ndarray:
        """Windows by some words."""
        probabilities = self.topic_word[row, words] * self.scales[:, row, None]
        walks, columns = self.walks_among(words)
        own = self.walk_topics[walks] == row
        probabilities[:, columns[own]] *= np.exp(self.walks[:, walks[own]])
        return probabilities

    def walks_among(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The walks of these words, and where each one's word is among them."""
        places = np.full(self.topic_word.shape[1], -1, np.int32)
        places[words] = np.arange(len(words))
        places = places[self.walk_words]
        return np.flatnonzero(places >= 0), places[places >= 0]
