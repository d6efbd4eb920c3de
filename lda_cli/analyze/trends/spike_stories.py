"""The words and the documents behind a spike."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from lda_cli.analyze.examples import typical_rows
from lda_cli.analyze.excerpts import excerpt
from lda_cli.core.arrays import top_indices
from lda_cli.core.trends import Quote
from lda_cli.core.windows import blocks_of

if TYPE_CHECKING:
    from lda_cli.analyze.run_data import RunData
    from lda_cli.analyze.trends.spikes import Surge
    from lda_cli.core.corpus import Corpus

WORDS = 8
SAMPLE = 500  # documents read for one spike
CANDIDATES = 20  # for its examples


class Witnesses:
    """Finds the documents of a window that a topic leads."""

    def __init__(self, run: RunData, window_of: np.ndarray, main: np.ndarray) -> None:
        self._run = run
        self._window_of = window_of
        self._main = main
        self._rows_by_column: dict[int, np.ndarray] = {}

    def of(self, surge: Surge) -> tuple[list[str], list[Quote]]:
        rows = self._rows(surge)
        if not len(rows):
            return [], []
        sample = rows[:: -(-len(rows) // SAMPLE)]
        documents = self._run.corpus.take(sample)
        word_ids, held = self._telling_words(surge, documents, len(rows) / len(sample))
        return [self._run.word(word) for word in word_ids], self._quotes(surge.column, sample, word_ids, held)

    def _rows(self, surge: Surge) -> np.ndarray:
        if surge.column not in self._rows_by_column:
            self._rows_by_column[surge.column] = np.flatnonzero(self._main == surge.column).astype(np.uint32)
        rows = self._rows_by_column[surge.column]
        return rows[self._window_of[rows] == surge.window].astype(np.int64)

    def _telling_words(self, surge: Surge, documents: Corpus, scale: float) -> tuple[list[int], np.ndarray]:
        """Words that many of these documents use far beyond the rate of the others, and how many each document has.

        Each document stands for `scale` of them. The topic's own words fill any places that are left.
        """
        size, window_rows = len(documents.vocabulary), self._window_rows[surge.window]
        pairs, repeats = np.unique(
            np.repeat(np.arange(len(documents)), documents.lengths) * size + documents.tokens, return_counts=True
        )
        words, word_of, spread = np.unique(pairs % size, return_inverse=True, return_counts=True)
        uses = np.bincount(word_of, repeats) * scale
        elsewhere = np.maximum(self._word_counts[words] - uses, 0) + 1
        expected = elsewhere * window_rows / max(len(self._main) - window_rows, 1)
        scores = spread * np.log(uses / expected) * (spread >= max(3, len(documents) / 25))
        best = [place for place in top_indices(scores, WORDS) if scores[place] > 0]
        usual = top_indices(spread * self._run.topics.topic_word[surge.column, words], WORDS)
        best = list(dict.fromkeys([*best, *usual]))[:WORDS]
        return words[best].tolist(), np.bincount(pairs // size, np.isin(word_of, best), len(documents))

    def _quotes(self, column: int, rows: np.ndarray, word_ids: list[int], held: np.ndarray) -> list[Quote]:
        """Examples come from the documents that hold most of the spike's words, so that they show what is new."""
        run, wanted = self._run, self._run.settings.report.examples
        rows = np.sort(rows[top_indices(held, max(CANDIDATES, wanted))])
        shares = run.assignments.shares[run.assignments.offsets[rows]]
        chosen = run.documents.take(typical_rows(run, column, rows, shares, wanted))
        times = [] if chosen.times is None else chosen.times.astype(str).tolist()
        return [
            Quote(name, time, excerpt(run, text, set(word_ids))[0])
            for name, time, text in zip(chosen.ids, times, chosen.texts, strict=True)
        ]

    @cached_property
    def _word_counts(self) -> np.ndarray:
        return self._run.corpus.word_counts()

    @cached_property
    def _window_rows(self) -> np.ndarray:
        counts = np.zeros(int(self._window_of.max()) + 1, np.int64)
        for block in blocks_of(self._window_of):
            counts += np.bincount(block[block >= 0], minlength=len(counts))
        return counts
