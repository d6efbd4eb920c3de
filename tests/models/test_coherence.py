import itertools
import math

import numpy as np
import pytest

from lda_cli.models.coherence import diversity, npmi
from lda_cli.models.merging import likelihood_losses
from tests.models.drawn import corpus_of, drawn


def plain_npmi(documents, first, second):
    def share(*words):
        return sum(document.issuperset(words) for document in documents) / len(documents)

    both = share(first, second)
    return math.log(both / share(first) / share(second)) / -math.log(both) if both else -1


@pytest.mark.parametrize("count", [63, 64, 65, 200])
def test_npmi_agrees_with_its_definition(count):
    corpus, truth = drawn(4, count, 15, seed=count)
    documents, tops = [set(corpus.document(d).tolist()) for d in range(count)], np.argsort(-truth)[:, :10]
    expected = [np.mean([plain_npmi(documents, *pair) for pair in itertools.combinations(top, 2)]) for top in tops]
    assert npmi(corpus, tops) == pytest.approx(expected)


def test_npmi_is_the_same_on_any_number_of_workers():
    corpus, truth = drawn(4, 3000, 100)
    tops = np.argsort(-truth)[:, :10]
    assert npmi(corpus, tops, 5).tolist() == npmi(corpus, tops).tolist()


@pytest.mark.filterwarnings("error")
def test_npmi_is_finite_for_words_in_no_document_or_in_all():
    corpus = corpus_of([[0, 1, 2], [0, 1]], n_words=5)
    assert npmi(corpus, np.array([[3, 4], [0, 4], [0, 1], [0, 2]])).tolist() == [-1, -1, 1, 0]
    assert npmi(corpus, np.array([[0]])).tolist() == [0]


def test_diversity_is_the_share_of_distinct_words():
    assert diversity(np.array([[0, 1], [1, 2]])) == 0.75


def test_a_merge_costs_the_likelihood_that_it_loses():
    def likelihood(column):
        return (column[column > 0] * np.log(column[column > 0] / column.sum())).sum()

    counts = np.random.default_rng(0).geometric([0.9, 0.5, 0.1, 0.003], (50, 4)).astype(np.int32) - 1
    losses = likelihood_losses(counts, 1)
    for a, b in itertools.permutations(range(4), 2):
        lost = likelihood(counts[:, a]) + likelihood(counts[:, b]) - likelihood(counts[:, a] + counts[:, b])
        assert losses[a, b] == pytest.approx(lost, abs=0.3)
