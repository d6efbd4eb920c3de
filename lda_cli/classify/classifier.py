"""A trained classifier. Using one needs no scikit-learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from lda_cli.classify.examples import Spellings
from lda_cli.classify.features import Features, are_known

SOME_STANCE = -1  # the class with which a first stage passes a text on to the second
_STANCE_CHANCE = 1 / 3  # naming a label raises its F if the chance is over half that F, and 2/3 is a usual F
_TEXTS_AT_ONCE = 2000


def softmax(scores: np.ndarray) -> np.ndarray:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return raised / raised.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class Stage:
    """A linear model whose scores are log-probabilities, up to a constant."""

    classes: np.ndarray
    columns: np.ndarray  # the features that it has weights for
    weights: np.ndarray  # columns by classes
    bias: np.ndarray

    def scores(self, rows: sparse.csr_array) -> np.ndarray:
        return (rows[:, self.columns] @ self.weights).astype(np.float64) + self.bias


def decide(stages: list[Stage], rows: sparse.csr_array, worth: list[float]) -> tuple[np.ndarray, np.ndarray]:
    """Each row's class, and the chance that it is right. For `worth`, see `worth_of`."""
    chances = np.zeros((rows.shape[0], len(worth) + 1))
    chances[:, SOME_STANCE] = 1
    for stage in stages:
        chances[:, stage.classes] = chances[:, [SOME_STANCE]] * softmax(stage.scores(rows))
    chances = chances[:, :-1]
    gains = (chances - _STANCE_CHANCE) * worth
    classes = np.where(gains.max(axis=1) > 0, gains.argmax(axis=1), chances.argmax(axis=1))
    return classes, chances[np.arange(len(classes)), classes]


def worth_of(counts: np.ndarray, neutral: int | None) -> list[float]:
    """What a right answer adds to the mean F of the stances, by label. Without stances, the likeliest label wins."""
    return [0.0 if neutral in (None, label) else 1 / count for label, count in enumerate(counts.tolist())]


@dataclass(frozen=True)
class Description:
    labels: list[str]
    label_column: str
    target_column: str | None
    neutral: str | None
    worth: list[float]  # by label
    columns: dict[str, Any]  # the settings that named the text and id columns
    signs: list[dict[str, Any]]  # target, label, words and topics: what lies behind each class


@dataclass(frozen=True)
class Classifier:
    about: Description
    features: Features
    stages: dict[str, list[Stage]]  # by target, which is "" where there are none
    trained_on: np.ndarray  # a hash of each labelled text

    def targets(self, columns: dict[str, list[str]], count: int) -> list[str]:
        name = self.about.target_column
        return Spellings(self.stages)(columns[name]) if name else [""] * count

    def predict(self, texts: list[str], targets: list[str]) -> list[tuple[str | None, float | None]]:
        """A label and its confidence; neither for a text with nothing known in it, or with an unknown target."""
        answers: list[tuple[str | None, float | None]] = [(None, None)] * len(texts)
        for first in range(0, len(texts), _TEXTS_AT_ONCE):
            blocks = self.features.extractors(some := texts[first : first + _TEXTS_AT_ONCE])
            rows, known = self.features.joined(blocks), are_known(some, blocks)
            wanted = np.array(targets[first : first + _TEXTS_AT_ONCE], object)
            for target in self.stages.keys() & set(wanted):
                chosen = np.flatnonzero((wanted == target) & known)
                classes, chances = decide(self.stages[target], rows[chosen], self.about.worth)
                for row, found, chance in zip(chosen, classes, chances, strict=True):
                    answers[first + row] = self.about.labels[found], round(float(chance), 4)
        return answers
