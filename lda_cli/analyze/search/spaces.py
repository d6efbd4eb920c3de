"""The spaces in which a query and a document have a cosine. The two here need no index."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from lda_cli.core.arrays import offsets_of
from lda_cli.core.assignments import Assignments
from lda_cli.core.corpus import Corpus

QUERY_WORDS = 12


class Space(Protocol):
    signed: bool  # whether a coordinate may be negative

    def of_text(self, words: Corpus) -> np.ndarray:
        """The vector of a corpus's one document, of any length."""

    def of_row(self, row: int) -> np.ndarray:
        """That of a document of the run."""

    def cosines(self, query: np.ndarray, first: int, stop: int) -> np.ndarray:
        """Between a vector of unit length and these rows. An empty row scores 0."""


class WordSpace:
    """TF-IDF, with the square root of a word's count.

    A document's squared length is then just the sum of its tokens' squared IDF, so one look at each token gives the
    exact cosine, with no counting but that of the query's own words.
    """

    signed = False

    def __init__(self, corpus: Corpus, document_frequency: np.ndarray) -> None:
        self.corpus = corpus
        self.idf = (1 + np.log((1 + len(corpus)) / (1 + document_frequency))).astype(np.float32)
        self._squares = self.idf**2

    def of_text(self, words: Corpus) -> np.ndarray:
        return np.sqrt(np.bincount(words.tokens, minlength=len(self.idf))) * self.idf

    def of_row(self, row: int) -> np.ndarray:
        return self.of_text(self.corpus.slice(row, row + 1))

    def cosines(self, query: np.ndarray, first: int, stop: int) -> np.ndarray:
        block, size = self.corpus.slice(first, stop), len(self.idf)
        tokens = block.tokens.astype(np.intp)
        found = np.flatnonzero((query != 0).take(tokens))
        rows = np.repeat(np.arange(len(block)), np.diff(np.searchsorted(found, block.offsets)))
        pairs, counts = np.unique(rows * size + tokens[found], return_counts=True)
        rows, words = np.divmod(pairs, size)
        products = np.bincount(rows, np.sqrt(counts) * self.idf[words] * query[words], len(block))
        return _over_lengths(products, _sums(self._squares.take(tokens), block.offsets))


class TopicSpace:
    """The square roots of topic shares, whose cosine is the Bhattacharyya coefficient."""

    signed = False

    def __init__(self, assignments: Assignments, infer: Callable[[Corpus], np.ndarray]) -> None:
        self._assignments = assignments
        self._infer = infer

    def of_text(self, words: Corpus) -> np.ndarray:
        # A word or two would hardly outweigh the prior, and would lead to the largest topics.
        tokens = np.tile(words.tokens, -(-QUERY_WORDS // len(words.tokens)))
        return np.sqrt(self._infer(Corpus(tokens, offsets_of(np.array([len(tokens)])), words.vocabulary))[0])

    def of_row(self, row: int) -> np.ndarray:
        stored = self._assignments
        span, vector = slice(*stored.offsets[row : row + 2]), np.zeros(len(stored.topic_ids))
        vector[stored.columns[span]] = np.sqrt(stored.shares[span])
        return vector

    def cosines(self, query: np.ndarray, first: int, stop: int) -> np.ndarray:
        stored = self._assignments
        offsets = stored.offsets[first : stop + 1]
        span, offsets = slice(offsets[0], offsets[-1]), offsets - offsets[0]
        shares = stored.shares[span]
        products = np.sqrt(shares) * query.astype(np.float32).take(stored.columns[span])
        return _over_lengths(_sums(products, offsets), _sums(shares, offsets))


def _sums(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    sums, filled = np.zeros(len(offsets) - 1), offsets[1:] > offsets[:-1]
    sums[filled] = np.add.reduceat(values, offsets[:-1][filled])
    return sums


def _over_lengths(products: np.ndarray, squared_lengths: np.ndarray) -> np.ndarray:
    return products / np.sqrt(np.maximum(squared_lengths, 1e-30))
