import numpy as np
import pytest
from gensim.models import LdaModel

from lda_cli.models.estimate import Estimate
from lda_cli.models.folding import Folder
from lda_cli.models.gensim_model import CompiledLdaModel, lda_model
from tests.models.drawn import corpus_of, drawn


@pytest.mark.parametrize("k", [3, 16, 21])
def test_the_compiled_e_step_agrees_with_gensims(k):
    corpus, truth = drawn(k, 40, 60, alpha=0.5)
    estimate = Estimate((truth * 5000).astype(np.float32), np.linspace(0.6, 1.2, k), 0.05)
    ours, theirs = (lda_model(kind, estimate, len(corpus)) for kind in (CompiledLdaModel, LdaModel))
    ours.iterations = theirs.iterations = 300
    ours.tolerance = theirs.gamma_threshold = 1e-6
    bags = [list(zip(*np.unique(corpus.document(d), return_counts=True), strict=True)) for d in range(len(corpus))]
    for found, expected in zip(ours.inference(corpus, True), theirs.inference(bags, True), strict=True):
        np.testing.assert_allclose(found, expected, atol=0.02, rtol=2e-3)


def test_a_documents_shares_depend_on_its_words_alone():
    corpus, truth = drawn(18, 30, 12)
    folder = Folder.of(truth, np.full(18, 0.1))
    together = folder.gamma(corpus)
    for row in (0, 7, 29):
        assert folder.gamma(corpus.slice(row, row + 1), compiled=False).tobytes() == together[row].tobytes()
    assert folder.shares(corpus_of([[], [1]])).sum(axis=1) == pytest.approx([0, 1])


def test_completion_predicts_words_that_it_has_not_seen():
    folder = Folder.of(np.array([[0.9, 0.1], [0.1, 0.9]]), np.full(2, 1e-4))
    assert folder.completion_log_likelihood(corpus_of([[0, 1] * 20]), 1) == pytest.approx(np.log(0.1), abs=0.02)
