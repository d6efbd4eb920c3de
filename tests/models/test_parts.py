import numpy as np

from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.models import parts
from lda_cli.models.chain import Chain


def test_neither_batches_nor_threads_change_the_draws(monkeypatch):
    random = np.random.default_rng(0)
    corpus = Corpus.of(
        [random.integers(0, 300, random.integers(0, 600)) for _ in range(400)], Vocabulary([""] * 300, [])
    )

    def sampled(workers):
        chain = Chain(corpus, np.full(5, 0.1), 0.05, 1, workers)
        likelihoods = [chain.iterate() for _ in range(3)]
        chain.learn_alpha()
        return likelihoods, chain.alpha.tolist(), chain.counts.tolist()

    whole = sampled(1)
    monkeypatch.setattr(parts, "TOKENS_AT_ONCE", 35_000)
    assert sampled(2) == whole
    assert np.sum(whole[2], axis=1).tolist() == corpus.word_counts().tolist()
