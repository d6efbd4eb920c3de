"""How alike the topics of windows are, and joining those that are near duplicates."""

from dataclasses import dataclass

import numpy as np

from lda_cli.analyze.geometry import cross_distances
from lda_cli.analyze.lineage.window_topics import WindowTopics
from lda_cli.core.arrays import unit_rows

BACKGROUND = 0.9  # how much of a word's share of the corpus is taken off its weight in a topic
THRESHOLDS = {"distance": 0.15, "vectors": 0.7}
DUPLICATE = 0.35  # by distance, always: the two halves of a split have close vectors, from their time together


@dataclass(frozen=True)
class Likeness:
    frequencies: np.ndarray  # each word's share of the corpus
    vectors: np.ndarray | None  # of unit length; None to go by distance

    @classmethod
    def of(cls, counts: np.ndarray, vectors: np.ndarray | None) -> "Likeness":
        frequencies = (counts / counts.sum()).astype(np.float32)
        if vectors is not None:
            # All skip-gram vectors lean one way, which would make any two topics look alike.
            trained = vectors.any(axis=1, keepdims=True)
            vectors = unit_rows(unit_rows(vectors) - frequencies @ unit_rows(vectors)) * trained
        return cls(frequencies, vectors)

    def telling(self, topics: WindowTopics, rows: np.ndarray) -> np.ndarray:
        """Topics by words, without the part that every topic has: words such as "said" would link them all."""
        weights = topics.dense(rows, len(self.frequencies))
        weights = np.maximum(weights - BACKGROUND * self.frequencies, 1e-6 * weights)
        return weights / weights.sum(axis=1, keepdims=True)

    def between(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """For rows of `telling`: 1 minus the Jensen-Shannon distance, or the cosine of the mean vectors."""
        if self.vectors is not None:
            return np.minimum(self.points(first) @ self.points(second).T, 1)
        return _overlap(first, second)

    def points(self, telling: np.ndarray) -> np.ndarray:
        return np.sqrt(telling[:, telling.any(axis=0)]) if self.vectors is None else unit_rows(telling @ self.vectors)


def join_duplicates(topics: WindowTopics, likeness: Likeness) -> WindowTopics:
    """k-means in each window, with as many clusters as it has topics that are no near duplicate of a larger one."""
    from scipy.cluster.vq import kmeans2

    parts, word_ids = [], np.arange(len(likeness.frequencies))
    for rows in topics.by_window():
        telling = likeness.telling(topics, rows)
        duplicates = np.tril(_overlap(telling, telling) >= DUPLICATE, -1)
        points = likeness.points(telling)
        labels = kmeans2(points, points[~duplicates.any(axis=1)], minit="matrix")[1]
        members = (labels == np.unique(labels)[:, None]) * topics.shares[rows]
        shares = members.sum(axis=1)
        topic_word = members / shares[:, None] @ topics.dense(rows, len(word_ids))
        parts.append(WindowTopics.of(int(topics.windows[rows[0]]), shares, topic_word, word_ids))
    return WindowTopics.joined(parts)


def _overlap(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    used = first.any(axis=0) | second.any(axis=0)
    return 1 - cross_distances(first[:, used], second[:, used])
