"""TF-IDF vectors of documents, and their truncated singular value decomposition."""

import numpy as np
from scipy import sparse

from lda_cli.core.corpus import Corpus

FULL_DECOMPOSITION = 64  # a matrix with a side no longer than this is decomposed whole


def term_counts(corpus: Corpus) -> sparse.csr_array:
    """Documents by words."""
    entries = (np.ones(len(corpus.tokens), np.float32), corpus.tokens, corpus.offsets)
    counts = sparse.csr_array(entries, (len(corpus), len(corpus.vocabulary)), copy=True)
    counts.sum_duplicates()
    return counts


def inverse_frequencies(corpus: Corpus) -> np.ndarray:
    """Each word's IDF: 1 + log((1 + documents) / (1 + documents that hold it))."""
    holding = np.zeros(len(corpus.vocabulary), np.int64)
    for _, block in corpus.blocks():
        holding += np.bincount(term_counts(block).indices, minlength=len(holding))
    return (1 + np.log((1 + len(corpus)) / (1 + holding))).astype(np.float32)


def tfidf(corpus: Corpus, idf: np.ndarray) -> sparse.csr_array:
    """Documents by words: (1 + log(count)) times IDF, in rows of unit length."""
    matrix = term_counts(corpus)
    matrix.data = (1 + np.log(matrix.data)) * idf[matrix.indices]
    rows = np.repeat(np.arange(len(corpus)), np.diff(matrix.indptr))
    matrix.data /= np.sqrt(np.bincount(rows, matrix.data**2)).astype(np.float32)[rows]
    return matrix


def principal_axes(matrix: sparse.csr_array, k: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The k largest singular values, and their axes as rows over the words; fewer if the matrix has no more.

    An axis has no direction of its own, so each is turned to have most of its squared weight on the positive side.
    """
    if min(matrix.shape) <= max(FULL_DECOMPOSITION, k + 1):
        values, axes = _all_axes(matrix)
    else:
        from scipy.sparse.linalg import svds

        start = np.random.default_rng(seed).standard_normal(min(matrix.shape)).astype(matrix.dtype)
        _, values, axes = svds(matrix, k, tol=1e-2, v0=start, return_singular_vectors="vh")
    order = np.argsort(-values, kind="stable")[:k]
    order = order[values[order] > 1e-3 * values.max()]
    values, axes = values[order], axes[order].astype(np.float32)
    axes[(axes * np.abs(axes)).sum(axis=1) < 0] *= -1
    return values.astype(np.float64), axes


def _all_axes(matrix: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    return np.linalg.svd(matrix.toarray().astype(np.float64), full_matrices=False)[1:]
