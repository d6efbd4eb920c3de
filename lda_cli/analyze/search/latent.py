"""Search by latent semantic analysis, on a model of any kind."""

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.models.kinds import lsa
from lda_cli.models.tfidf import principal_axes, tfidf

DIMENSIONS = 100
SAMPLE_TOKENS = 2_500_000
WORDS_PER_DIMENSION = 10  # with a dimension for every word, it would be TF-IDF again
UNIT = 2**15 - 1


def fit_axes(corpus: Corpus, idf: np.ndarray, topics: int) -> lsa.Space:
    sample, dimensions = corpus.sample(SAMPLE_TOKENS, 0), min(DIMENSIONS, max(topics, len(idf) // WORDS_PER_DIMENSION))
    values, axes = principal_axes(tfidf(sample, idf), dimensions, 0)
    word_axis = np.ascontiguousarray(axes.T)
    if sample is not corpus:
        # A word that the sample lacks is folded in: it lies where its documents do.
        lacking = sample.word_counts() == 0
        word_axis[lacking] = _document_sums(corpus, idf, word_axis, lacking) * len(sample) / len(corpus) / values**2
    return lsa.Space(idf, word_axis, values)


def _document_sums(corpus: Corpus, idf: np.ndarray, word_axis: np.ndarray, words: np.ndarray) -> np.ndarray:
    """For each word in the mask, its documents' coordinates, weighted by its TF-IDF there."""
    sums = np.zeros((np.count_nonzero(words), word_axis.shape[1]))
    for _, block in corpus.blocks():
        rows = np.searchsorted(block.offsets, np.flatnonzero(words[block.tokens]), "right") - 1
        vectors = tfidf(block.take(np.unique(rows)), idf)
        sums += vectors[:, np.flatnonzero(words)].T @ (vectors @ word_axis)
    return sums


def directions(axes: lsa.Space, corpus: Corpus) -> np.ndarray:
    """Documents by dimensions as int16, each row of length UNIT or all zeros."""
    vectors = axes.coordinates(corpus)
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    # What is left of a document that no axis describes is rounding error, which points anywhere.
    return np.rint(vectors * np.where(lengths > 1e-4, UNIT / np.maximum(lengths, 1e-4), 0)).astype(np.int16)


class LatentSpace:
    """Without `stored` directions, each search works them out again."""

    signed = True

    def __init__(self, axes: lsa.Space, corpus: Corpus, stored: np.ndarray | None = None) -> None:
        self._axes, self._corpus, self._stored = axes, corpus, stored

    def of_text(self, words: Corpus) -> np.ndarray:
        return directions(self._axes, words)[0] / UNIT

    def of_row(self, row: int) -> np.ndarray:
        return self._rows(row, row + 1)[0] / UNIT

    def cosines(self, query: np.ndarray, first: int, stop: int) -> np.ndarray:
        # Unlike BLAS, einsum rounds every row alike, so copies of a document tie.
        return np.einsum("dk,k->d", self._rows(first, stop), (query / UNIT).astype(np.float32)).astype(np.float64)

    def _rows(self, first: int, stop: int) -> np.ndarray:
        if self._stored is None:
            return directions(self._axes, self._corpus.slice(first, stop))
        return self._stored[first:stop]
