"""Rocchio's query in each space, and the best rows under the spaces' blend."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from lda_cli.analyze.search.spaces import Space
from lda_cli.core.arrays import top_indices, unit_rows
from lda_cli.core.corpus import Corpus
from lda_cli.core.threads import stream_map

RELEVANT, IRRELEVANT = 0.75, 0.25  # beside the query's 1
WORDS_ALONE, TOPICS_ALONE = 0.1, 0.02
LEAST_SCORE = 1e-4
BLOCK_TOKENS = 2**18

Keep = Callable[[int, int], np.ndarray]  # which of the rows from first to stop may be hits


@dataclass(frozen=True)
class Evidence:
    """A query as word ids and rows."""

    words: Corpus | None = None
    like: Sequence[int] = ()
    relevant: Sequence[int] = ()
    irrelevant: Sequence[int] = ()

    def vector(self, space: Space) -> np.ndarray:
        """Of unit length, or all zeros."""

        def centre(rows: Sequence[int]) -> np.ndarray | float:
            return sum(unit_rows(space.of_row(row)) for row in rows) / max(len(rows), 1)

        asked = centre(self.like) + (0 if self.words is None else unit_rows(space.of_text(self.words)))
        moved = np.asarray(asked + RELEVANT * centre(self.relevant) - IRRELEVANT * centre(self.irrelevant))
        return unit_rows(moved if space.signed else np.maximum(moved, 0))


def blend(by_words: np.ndarray, by_topics: np.ndarray) -> np.ndarray:
    """Agreeing in both counts most. Agreeing in topic alone is enough to be found, after the close word matches."""
    scores = by_words * by_topics + WORDS_ALONE * by_words + TOPICS_ALONE * by_topics
    return scores / (1 + WORDS_ALONE + TOPICS_ALONE)


def rank(
    corpus: Corpus, spaces: Sequence[Space], evidence: Evidence, limit: int, keep: Keep | None = None, workers: int = 1
) -> tuple[np.ndarray, np.ndarray]:
    """Rows and their scores, best first; ties go to the earlier row. Two spaces are those of words and of topics."""
    queries = [(space, evidence.vector(space)) for space in spaces]
    seen = np.array([*evidence.like, *evidence.irrelevant], np.int64)

    def best_of(bounds: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
        first, stop = bounds
        cosines = [space.cosines(query, first, stop) for space, query in queries]
        scores = blend(*cosines) if len(cosines) == 2 else cosines[0]
        scores[seen[(seen >= first) & (seen < stop)] - first] = 0
        rows = np.flatnonzero((scores >= LEAST_SCORE) & (keep(first, stop) if keep else True))
        rows = rows[top_indices(scores[rows], limit)]
        return rows + first, scores[rows]

    blocks = ((first, first + len(block)) for first, block in corpus.blocks(BLOCK_TOKENS))
    rows, scores = map(np.concatenate, zip(*stream_map(best_of, blocks, workers), strict=True))
    best = top_indices(scores, limit)
    return rows[best], np.minimum(scores[best], 1)
