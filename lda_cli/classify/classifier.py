"""A trained classifier. Using one needs no scikit-learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from lda_cli.classify.examples import Spellings
from lda_cli.classify.features import Features

SOME_STANCE = -1  # the class with which a first stage passes a text on to the second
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


def decide(stages: list[Stage], rows: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Each row's class, and the chance that it is right."""
    classes, chances = np.full(rows.shape[0], SOME_STANCE), np.ones(rows.shape[0])
    for stage in stages:
        undecided = classes == SOME_STANCE
        probabilities = softmax(stage.scores(rows))[undecided]
        chances[undecided] *= probabilities.max(axis=1)
        classes[undecided] = stage.classes[probabilities.argmax(axis=1)]
    return classes, chances


@dataclass(frozen=True)
class Description:
    labels: list[str]
    label_column: str
    target_column: str | None
    neutral: str | None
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
            rows = self.features(texts[first : first + _TEXTS_AT_ONCE])
            wanted = np.array(targets[first : first + _TEXTS_AT_ONCE], object)
            for target in self.stages.keys() & set(wanted):
                chosen = np.flatnonzero((wanted == target) & (np.diff(rows.indptr) > 0))
                for row, found, chance in zip(chosen, *decide(self.stages[target], rows[chosen]), strict=True):
                    answers[first + row] = self.about.labels[found], round(float(chance), 4)
        return answers
