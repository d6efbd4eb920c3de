"""Whether a topic is stronger in some documents than in others by more than chance allows."""

from __future__ import annotations

from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

_TINY = 1e-12


class Level(NamedTuple):
    """Mean shares, with topics on the last axis, and the number of documents that each rests on."""

    strength: np.ndarray
    documents: np.ndarray

    @classmethod
    def of(cls, sums: np.ndarray, documents: np.ndarray) -> Level:
        counted = np.maximum(documents, _TINY)[..., None]
        return cls(sums / counted, counted)

    def unless(self, condition: np.ndarray, other: Level) -> Level:
        return Level(*(np.where(condition, theirs, mine) for mine, theirs in zip(self, other, strict=True)))

    def at_least(self, other: Level) -> Level:
        return self.unless(other.strength > self.strength, other)


@dataclass(frozen=True)
class Chance:
    """How each topic's share varies from one document to the next.

    Most documents hold next to nothing of a topic and a few hold much, so a bell curve would take ordinary luck for
    news. Each topic is therefore modelled as a coin that gives a document either a low or a high share, with the mean,
    variance and skew of the real shares. Comparing two sets of documents is then a test of two proportions.
    """

    low: np.ndarray
    high: np.ndarray

    @classmethod
    def from_moments(cls, mean: np.ndarray, squares: np.ndarray, cubes: np.ndarray) -> Chance:
        variance = np.maximum(squares - mean**2, 1e-6)  # the floor is above the rounding of single precision
        middle = (cubes - 3 * mean * squares + 2 * mean**3) / (2 * variance)
        reach = np.sqrt(middle**2 + variance)
        return cls(mean + middle - reach, mean + middle + reach)

    def z(self, these: Level, those: Level) -> np.ndarray:
        """By how many standard errors `these` exceed `those`: the signed root of the likelihood ratio statistic."""
        first, second = self._rate(these.strength), self._rate(those.strength)
        both = (first * these.documents + second * those.documents) / (these.documents + those.documents)
        evidence = these.documents * _divergence(first, both) + those.documents * _divergence(second, both)
        return np.sign(first - second) * np.sqrt(2 * np.maximum(evidence, 0))

    def swing(self, level: Level) -> np.ndarray:
        """How far luck alone may carry a strength: three standard errors and one document."""
        rate = self._rate(level.strength)
        return (self.high - self.low) * (3 * np.sqrt(rate * (1 - rate) / level.documents) + 1 / level.documents)

    def _rate(self, strength: np.ndarray) -> np.ndarray:
        return np.clip((strength - self.low) / (self.high - self.low), _TINY, 1 - _TINY)


def threshold(false_alarms: float, tests: int) -> float:
    """The z that luck passes in any of so many tests with at most the given probability."""
    return -NormalDist().inv_cdf(false_alarms / max(tests, 1))


def _divergence(rate: np.ndarray, other: np.ndarray) -> np.ndarray:
    return rate * np.log(rate / other) + (1 - rate) * np.log((1 - rate) / (1 - other))
