"""Fitting a stage: several linear models, summed in the proportions that held-out rows favour."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lda_cli.classify.classifier import SOME_STANCE, Stage, softmax
from lda_cli.settings.classify import Method

_FOLDS = 5
_ENOUGH_HELD_OUT, _MOST_HELD_OUT = 3000, 5000
_ROWS_TO_CHOOSE = 200  # on fewer, a choice among models gains nothing


class _Model(NamedTuple):
    method: Method
    setting: float  # C, or the smoothing of Naive Bayes; both for rows of unit length
    words_only: bool = False


_FIRST_CHOICE = {"svm": _Model("svm", 2), "maxent": _Model("maxent", 20), "naive_bayes": _Model("naive_bayes", 0.01)}
_FOR_STANCE = _Model("svm", 0.5)  # in cross-validation, rivals only did harm here
# With many labels, topics and vectors can blur what the words tell; and noisy labels need a wider margin.
_SVM_RIVALS = [_Model("svm", 0.7, True), _Model("svm", 3, True), _Model("naive_bayes", 0.01, True)]


@dataclass(frozen=True)
class Learner:
    method: Method
    stance: bool  # rare classes weigh as much as common ones
    word_columns: int  # the features start with so many for words
    seed: int

    def stages(self, rows: sparse.csr_array, classes: np.ndarray, neutral: int | None) -> list[Stage]:
        taking = classes != neutral
        if neutral is None or taking.all() or not taking.any():
            return [self._stage(rows, classes)]
        return [self._stage(rows, np.where(taking, SOME_STANCE, classes)), self._stage(rows[taking], classes[taking])]

    def _stage(self, rows: sparse.csr_array, classes: np.ndarray) -> Stage:
        present, classes = np.unique(classes, return_inverse=True)
        columns = np.flatnonzero(np.bincount(rows.indices, minlength=rows.shape[1])).astype(np.int32)
        if len(present) == 1 or not len(columns):
            return Stage(present, columns[:0], np.zeros((0, len(present)), np.float32), np.zeros(len(present)))
        rows, words = rows[:, columns], int(np.searchsorted(columns, self.word_columns))
        models = self._models(with_rivals=words > 0 and len(classes) >= _ROWS_TO_CHOOSE)
        weights, bias = np.zeros((len(columns), len(present)), np.float32), np.zeros(len(present))
        for model, part in zip(models, self._parts(models, rows, classes, words), strict=True):
            if part:
                own_weights, own_bias = self._fit(model, rows, classes, words)
                weights[: len(own_weights)] += np.float32(part) * own_weights
                bias += part * own_bias
        return Stage(present, columns, weights, bias)

    def _models(self, with_rivals: bool) -> list[_Model]:
        if self.method != "svm":
            return [_FIRST_CHOICE[self.method]]
        return [_FOR_STANCE] if self.stance else [_FIRST_CHOICE["svm"], *_SVM_RIVALS * with_rivals]

    def _parts(self, models: list[_Model], rows: sparse.csr_array, classes: np.ndarray, words: int) -> np.ndarray:
        scores, truths = [], []
        for held in _folds(classes, self.seed):
            taught, tested = rows[~held], rows[held][:_MOST_HELD_OUT]
            fits = (self._fit(model, taught, classes[~held], words) for model in models)
            scores.append([tested[:, : len(weights)] @ weights + bias for weights, bias in fits])
            truths += classes[held][:_MOST_HELD_OUT].tolist()
            if len(truths) >= _ENOUGH_HELD_OUT:
                break
        return likeliest_parts(np.concatenate(scores, axis=1), np.array(truths)) if truths else np.ones(len(models))

    def _fit(
        self, model: _Model, rows: sparse.csr_array, classes: np.ndarray, words: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Weights, as columns by classes, and each class's bias."""
        from sklearn.linear_model import LogisticRegression
        from sklearn.naive_bayes import MultinomialNB
        from sklearn.svm import LinearSVC

        scale = 1.0
        if model.words_only:
            rows = rows[:, :words]
            scale = float(len(classes) / max(np.square(rows.data).sum(), 1)) ** 0.5
            rows.data *= scale
        shared = {"class_weight": "balanced" if self.stance else None, "random_state": self.seed}
        with warnings.catch_warnings(action="ignore"):  # of slow convergence, and of many classes in few rows
            if model.method == "naive_bayes":
                bayes = MultinomialNB(alpha=model.setting).fit(rows, classes)
                # A word that these rows lack says nothing, and a row of unit length stands for some ten words.
                weights = bayes.feature_log_prob_ * bayes.feature_count_.any(axis=0)
                weights, bias = weights - weights.mean(axis=0), bayes.class_log_prior_ / 10
            else:
                solver = (
                    LinearSVC(C=model.setting, dual=True, tol=0.1, **shared)
                    if model.method == "svm"
                    else LogisticRegression(C=model.setting, solver="saga", tol=1e-2, **shared)
                ).fit(rows, classes)
                weights, bias = solver.coef_, solver.intercept_
        if len(weights) == 1:
            weights, bias = np.vstack([-weights, weights]), np.append(-bias, bias)
        return np.ascontiguousarray(weights.T, np.float32) * np.float32(scale), bias.astype(np.float64)


def _folds(classes: np.ndarray, seed: int) -> Iterator[np.ndarray]:
    """The rows to hold out. Every class is spread over the folds, and one of a single row is never held out."""
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    folds = np.empty(len(classes), int)
    folds[shuffled[np.argsort(classes[shuffled], kind="stable")]] = np.arange(len(classes)) % _FOLDS
    folds[np.bincount(classes)[classes] == 1] = -1
    return (folds == fold for fold in np.unique(folds[folds >= 0]))


def likeliest_parts(scores: np.ndarray, truths: np.ndarray) -> np.ndarray:
    """A factor for each model's scores (models by rows by classes), such that their sum makes the truth likeliest.

    This also scales the sum, so that a confidence of 0.8 is right four times in five.
    """
    from scipy.optimize import minimize

    count, classes = scores.shape[1:]
    scores = scores - scores.mean(axis=2, keepdims=True)
    spread = np.maximum(scores.std(axis=(1, 2)), 1e-6)
    scores /= spread[:, None, None]
    doubt = 1 / (count + 1)  # a few rows that are all right prove no certainty
    wanted = np.eye(classes)[truths] * (1 - doubt) + doubt / classes

    def loss(parts: np.ndarray) -> tuple[float, np.ndarray]:
        chances = softmax(np.tensordot(parts, scores, 1))
        return -(wanted * np.log(chances + 1e-300)).sum() / count, np.tensordot(scores, chances - wanted, 2) / count

    # The first model always keeps a part, so that rows are told apart even if no held-out row was right.
    bounds = [(1e-3, None), *[(0, None)] * (len(scores) - 1)]
    return minimize(loss, np.ones(len(scores)) / len(scores), jac=True, bounds=bounds).x / spread
