"""Fitting linear stages, and scaling their scores so that a confidence of 0.8 is right four times in five."""

import warnings
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from lda_cli.classify.classifier import SOME_STANCE, Stage, softmax
from lda_cli.settings.classify import Method

_FOLDS = 5
_ENOUGH_HELD_OUT = 1000
_SHARPNESS = np.geomspace(1e-4, 50, 260)
_COUNTS_PER_UNIT = 10  # Naive Bayes expects counts, and is given rows of unit length


@dataclass(frozen=True)
class Learner:
    method: Method
    balanced: bool  # rare classes weigh as much as common ones
    seed: int

    def stages(self, rows: sparse.csr_array, classes: np.ndarray, neutral: int | None) -> list[Stage]:
        taking = classes != neutral
        if neutral is None or taking.all() or not taking.any():
            return [self._calibrated(rows, classes)]
        first = self._calibrated(rows, np.where(taking, SOME_STANCE, classes))
        return [first, self._calibrated(rows[taking], classes[taking])]

    def _calibrated(self, rows: sparse.csr_array, classes: np.ndarray) -> Stage:
        stage = self._fit(rows, classes)
        sharpness = self._sharpness(rows, classes)
        return replace(stage, weights=stage.weights * np.float32(sharpness), bias=stage.bias * sharpness)

    def _sharpness(self, rows: sparse.csr_array, classes: np.ndarray) -> float:
        """The factor that gives held-out rows the likeliest labels (temperature scaling)."""
        _, places, sizes = np.unique(classes, return_inverse=True, return_counts=True)
        shuffled = np.random.default_rng(self.seed).permutation(len(classes))
        folds = np.empty(len(classes), int)
        folds[shuffled[np.argsort(classes[shuffled], kind="stable")]] = np.arange(len(classes)) % _FOLDS
        folds[sizes[places] == 1] = -1
        scores, truths = [], []
        for fold in np.unique(folds[folds >= 0]):
            held = folds == fold
            scores.append(self._fit(rows[~held], classes[~held]).scores(rows[held][: 5 * _ENOUGH_HELD_OUT]))
            truths += places[held][: 5 * _ENOUGH_HELD_OUT].tolist()
            if len(truths) >= _ENOUGH_HELD_OUT:
                break
        if not truths:
            return 1.0
        doubt = 1 / (len(truths) + 1)  # a few rows that are all right prove no certainty
        wanted, held_out = np.eye(len(sizes))[truths] * (1 - doubt) + doubt / len(sizes), np.vstack(scores)
        return float(max(_SHARPNESS, key=lambda factor: (wanted * np.log(softmax(factor * held_out) + 1e-300)).sum()))

    def _fit(self, rows: sparse.csr_array, classes: np.ndarray) -> Stage:
        present = np.unique(classes)
        columns = np.flatnonzero(np.bincount(rows.indices, minlength=rows.shape[1])).astype(np.int32)
        if len(present) == 1 or not len(columns):
            return Stage(present, columns[:0], np.zeros((0, len(present)), np.float32), np.zeros(len(present)))
        weights, bias = self._solve(rows[:, columns], classes)
        if len(weights) == 1:
            weights, bias = np.vstack([-weights, weights]), np.append(-bias, bias)
        return Stage(present, columns, np.ascontiguousarray(weights.T, np.float32), bias.astype(np.float64))

    def _solve(self, rows: sparse.csr_array, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        from sklearn.linear_model import LogisticRegression
        from sklearn.naive_bayes import MultinomialNB
        from sklearn.svm import LinearSVC

        shared = {"class_weight": "balanced" if self.balanced else None, "random_state": self.seed}
        with warnings.catch_warnings(action="ignore"):  # of slow convergence, and of many classes in few rows
            if self.method == "naive_bayes":
                bayes = MultinomialNB(alpha=0.1).fit(rows * _COUNTS_PER_UNIT, classes)
                weights = bayes.feature_log_prob_ * _COUNTS_PER_UNIT
                return weights - weights.mean(axis=0), bayes.class_log_prior_
            if self.method == "maxent":
                model = LogisticRegression(C=20, solver="saga", tol=1e-2, **shared).fit(rows, classes)
            else:
                model = LinearSVC(C=1 if self.balanced else 3, dual=True, tol=0.05, **shared).fit(rows, classes)
        return model.coef_, model.intercept_
