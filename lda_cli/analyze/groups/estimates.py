"""Intervals and tests for comparing part of the documents with the rest."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

ERROR_RATE = 0.05
FEWEST_DOCUMENTS = 10
SHARE_RATIO = 1.2  # a difference must be this large to matter, however certain it is
MEAN_DEVIATIONS = 0.15
_Z = NormalDist().inv_cdf(1 - ERROR_RATE / 2)


class Contrast(NamedTuple):
    """Arrays of parts by quantities."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray
    rest: np.ndarray
    score: np.ndarray  # standard errors above the rest; 0 where the difference is too small or rests on too little


def compare_shares(documents: np.ndarray, sums: np.ndarray, squares: np.ndarray) -> Contrast:
    """Wilson intervals, which stay within 0 and 1, narrowed because shares vary less than yes-or-no answers."""
    value, rest, score = _compare(documents, sums, squares)
    overall = sums.sum(axis=0) / documents.sum()
    dispersion = _variance(documents.sum(), sums.sum(axis=0), squares.sum(axis=0)) / _binary_variance(overall)
    own = _variance(documents[:, None], sums, squares) / _binary_variance(value)
    pull = _Z**2 * np.clip(np.maximum(dispersion, own), 1e-9, 1) / np.maximum(documents[:, None], 1)
    centre = (value + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * _binary_variance(value) + pull**2 / 4) / (1 + pull)
    matters = (value > rest * SHARE_RATIO) | (rest > value * SHARE_RATIO)
    return Contrast(value, np.clip(centre - reach, 0, value), np.clip(centre + reach, value, 1), rest, score * matters)


def compare_means(documents: np.ndarray, sums: np.ndarray, squares: np.ndarray) -> Contrast:
    value, rest, score = _compare(documents, sums, squares)
    overall = _variance(documents.sum(), sums.sum(axis=0), squares.sum(axis=0))
    # Blended with the overall variance, since a few equal ratings do not make a mean certain.
    count = np.maximum(documents[:, None], 1)
    blended = (_variance(count, sums, squares) * count + overall * FEWEST_DOCUMENTS) / (count + FEWEST_DOCUMENTS)
    reach = _Z * np.sqrt(blended / count)
    matters = np.abs(value - rest) > MEAN_DEVIATIONS * np.sqrt(overall)
    return Contrast(value, value - reach, value + reach, rest, score * matters)


def threshold(comparisons: int) -> float:
    """The score that chance passes anywhere among so many comparisons in 1 report in 20 at most (Bonferroni)."""
    return NormalDist().inv_cdf(1 - ERROR_RATE / 2 / comparisons) if comparisons else math.inf


def _compare(documents: np.ndarray, sums: np.ndarray, squares: np.ndarray) -> tuple[np.ndarray, ...]:
    inside = documents[:, None]
    outside, other_sums, other_squares = (
        documents.sum() - inside,
        sums.sum(axis=0) - sums,
        squares.sum(axis=0) - squares,
    )
    value, rest = sums / np.maximum(inside, 1), other_sums / np.maximum(outside, 1)
    # The larger of the two variances serves both sides, which keeps skewed shares from passing by chance.
    variance = np.maximum(_variance(inside, sums, squares), _variance(outside, other_sums, other_squares))
    variance = np.maximum(variance, _variance(documents.sum(), sums.sum(axis=0), squares.sum(axis=0)))
    error = np.sqrt(variance * (1 / np.maximum(inside, 1) + 1 / np.maximum(outside, 1)))
    enough = np.minimum(inside, outside) >= FEWEST_DOCUMENTS
    return value, np.where(outside > 0, rest, value), (value - rest) / np.maximum(error, 1e-9) * enough


def _variance(count: np.ndarray, sums: np.ndarray, squares: np.ndarray) -> np.ndarray:
    return np.maximum(squares - sums**2 / np.maximum(count, 1), 0) / np.maximum(count - 1, 1)


def _binary_variance(share: np.ndarray) -> np.ndarray:
    return np.maximum(share * (1 - share), 1e-12)
