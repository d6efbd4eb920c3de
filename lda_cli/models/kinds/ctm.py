"""The correlated topic model (Blei and Lafferty, 2007): the logarithms of a document's shares are jointly normal."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lda_cli.core.topics import Topics
from lda_cli.models.contract import Job, Series
from lda_cli.models.em import LDA, Refined, with_counts
from lda_cli.models.estimate import Estimate
from lda_cli.models.explainer import Mixtures
from lda_cli.models.logistic_normal import LogisticNormal, sample_of

FIRST_ROUNDS, LATER_ROUNDS = 50, 10
TOPIC_STEPS = 3  # for each step of the prior: the sampler blurs correlated topics, and EM parts them slowly
SHORT_TEXT_WORDS = 25  # EM overfits shorter documents, so half of their counts stay the sampler's


class Ctm(Refined):
    def reader(self, topics: Topics) -> Mixtures:
        return Mixtures.over(topics)

    def series(self, job: Job) -> Series:
        """One step gives nearly all that the prior adds to the perplexity."""
        return super().series(job.without_passes())

    def steps(self, job: Job, start: Topics) -> Iterator[tuple[Topics, float]]:
        """Learn the prior from the topics, then the topics under that prior."""
        corpus, seed, topics = job.corpus, job.model.random_state, start
        sampled = Estimate.of(start, corpus.vocabulary).counts * np.float32(len(corpus.tokens) / start.sizes.sum())
        own = 0.5 if job.model.init == "gibbs" and len(corpus.tokens) < SHORT_TEXT_WORDS * len(corpus) else 1
        sample = sample_of(corpus, len(start), seed)
        prior, rounds = LogisticNormal(sample, LDA.reader(start).shares(sample), seed), FIRST_ROUNDS
        shares = Mixtures.over(start).no_shares(corpus)
        while True:
            topics = replace(topics, parameters=topics.parameters | prior.learn(topics.topic_word, rounds))
            for _ in range(TOPIC_STEPS):
                counts, likelihood = replace(self.reader(topics), tolerance=0.02).expect(corpus, job.workers, shares)
                topics = with_counts(topics, corpus, own * counts + (1 - own) * sampled)
            rounds = LATER_ROUNDS
            yield topics, likelihood


KIND = Ctm()
