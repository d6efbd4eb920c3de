import numpy as np
import pytest
from scipy import sparse

from lda_cli.classify.classifier import SOME_STANCE, Stage, decide, softmax, worth_of
from lda_cli.classify.fitting import Learner, likeliest_parts


def test_parts_recover_the_model_that_drew_the_labels():
    random = np.random.default_rng(0)
    true, noise = random.normal(size=(2, 5000, 3))
    labels = (softmax(2 * true).cumsum(axis=1) < random.random((5000, 1))).sum(axis=1)
    assert likeliest_parts(np.array([noise, 100 * true]), labels) * [1, 100] == pytest.approx([0, 2], abs=0.15)


def test_features_that_only_blur_the_words_are_left_out():
    random = np.random.default_rng(0)
    classes = random.integers(3, size=900)
    words = random.random((900, 60)) < np.where(np.arange(60) % 3 == classes[:, None], 0.25, 0.05)
    rows = sparse.csr_array(np.hstack([words / 30, random.normal(size=(900, 300)) / 17]).astype(np.float32))

    def accuracy(word_columns):
        stages = Learner("svm", False, word_columns, 0).stages(rows[:400], classes[:400], None)
        return np.mean(decide(stages, rows[400:], [0, 0, 0])[0] == classes[400:])

    assert accuracy(60) > 0.8 > accuracy(0)


@pytest.mark.parametrize(
    ("neutral", "first", "chosen", "chance"),
    [(0.5, 0.8, 0, 0.4), (0.5, 0.6, 2, 0.5), (0.1, 0.55, 1, 0.405), (0.1, 0.9, 0, 0.81)],
)
def test_a_stance_is_named_from_a_chance_of_a_third_and_the_rarer_is_favoured(neutral, first, chosen, chance):
    def stage(classes, chance):
        return Stage(np.array(classes), np.zeros(0, int), np.zeros((0, 2)), np.log([chance, 1 - chance]))

    stages = [stage([2, SOME_STANCE], neutral), stage([0, 1], first)]
    classes, chances = decide(stages, sparse.csr_array((1, 1)), worth_of(np.array([300, 50, 100]), 2))
    assert (classes[0], chances[0]) == (chosen, pytest.approx(chance))
