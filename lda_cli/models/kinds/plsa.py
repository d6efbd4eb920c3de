"""Probabilistic latent semantic analysis (Hofmann, 1999): topics and shares of the greatest likelihood, by EM."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.topics import Topics
from lda_cli.models.contract import Job
from lda_cli.models.em import LDA, Refined, with_counts
from lda_cli.models.explainer import Mixtures
from lda_cli.models.kernels.lanes import pad

NO_BETA = np.float32(1e-9)  # only keeps probabilities out of the range where arithmetic is slow


class Plsa(Refined):
    def reader(self, topics: Topics) -> Mixtures:
        return Mixtures.over(topics)

    def steps(self, job: Job, start: Topics) -> Iterator[tuple[Topics, float]]:
        """EM itself has no prior. Beta smooths only the topics handed out, so that none rules out a word."""
        mixtures = replace(self.reader(start), iterations=1)
        shares = mixtures.no_shares(job.corpus)
        shares[:, : len(start)] = 1 / len(start)
        while True:
            counts, likelihood = mixtures.expect(job.corpus, job.workers, shares)
            yield with_counts(start, job.corpus, counts), likelihood
            counts += NO_BETA
            mixtures = replace(mixtures, word_topic=pad(counts.T / counts.sum(axis=1, dtype=np.float64)))

    def held_out_loss(self, topics: Topics, corpus: Corpus, workers: int) -> float:
        """With no prior, half a document would rule out the topics of its other half. So LDA's is borrowed."""
        return LDA.held_out_loss(topics, corpus, workers)


KIND = Plsa()
