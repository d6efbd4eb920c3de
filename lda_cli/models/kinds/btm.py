"""The biterm topic model (Yan, Guo, Lan and Cheng, 2013): each pair of nearby words is drawn from one topic.

The whole corpus has one mixture of topics, so nothing has to be estimated from a document's few words.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from lda_cli.core.stopwatch import Stopwatch
from lda_cli.core.topics import Fit, Topics
from lda_cli.core.wording import Phrase
from lda_cli.models.contract import Job
from lda_cli.models.em import Refined, sample_tokens, with_counts
from lda_cli.models.estimate import Estimate
from lda_cli.models.explainer import Explainer
from lda_cli.models.kernels.biterms import explain_biterms
from lda_cli.models.kernels.lanes import pad
from lda_cli.models.merging import cheapest_merges, likelihood_losses
from lda_cli.models.priors import AVERAGING_SMOOTHS
from lda_cli.models.trace import Trace

MOST_SPARES = 20
FIRST_STEPS, STEPS_AFTER_A_MERGE = 8, 3


@dataclass(frozen=True)
class Biterms(Explainer):
    """`alpha` holds each topic's part of all biterms."""

    kernel = explain_biterms

    def arguments(self) -> tuple[object, ...]:
        return (self.alpha,)


class Btm(Refined):
    steps_per_pass = 20

    def reader(self, topics: Topics) -> Biterms:
        prevalence = topics.sizes + topics.parameters["alpha"]
        return Biterms(pad(topics.topic_word.T), pad(prevalence / prevalence.sum()), len(topics))

    def start(self, job: Job, k: int, earlier: Topics | None) -> Fit:
        """Take spare topics from the sampler, and merge those that the biterms tell apart least."""
        if earlier or k == 1 or job.model.init == "random":
            return super().start(job, k, earlier)
        fit = super().start(job, k + min(k, MOST_SPARES), None)
        watch, topics, steps = Stopwatch(), fit.topics, FIRST_STEPS
        job = replace(job, corpus=job.corpus.sample(sample_tokens(job.corpus, k), job.model.random_state))
        while len(topics) > k:
            topics, _ = next(islice(self.steps(job, topics), steps - 1, None))
            topics, steps = _merged(topics, -(-(len(topics) - k) // 4), job), STEPS_AFTER_A_MERGE
        return replace(fit, topics=topics, seconds=fit.seconds + watch.seconds)

    def refine(self, job: Job, start: Topics, trace: Trace) -> tuple[Topics, Phrase]:
        if job.model.beta == "auto":  # the sampler's counts are averaged, and EM's are not
            beta = AVERAGING_SMOOTHS * start.parameters["beta"]
            start = replace(start, parameters=start.parameters | {"beta": beta})
        return super().refine(job, start, trace)

    def steps(self, job: Job, start: Topics) -> Iterator[tuple[Topics, float]]:
        topics = start
        while True:
            counts, likelihood = self.reader(topics).expect(job.corpus, job.workers)
            topics = with_counts(topics, job.corpus, counts)
            yield topics, likelihood


def _merged(topics: Topics, merges: int, job: Job) -> Topics:
    old = Estimate.of(topics, topics.vocabulary)
    losses = likelihood_losses(np.ascontiguousarray(np.rint(old.counts.T), np.int32), job.workers)
    labels, counts = cheapest_merges(losses, merges), np.zeros_like(old.counts[merges:])
    for label, row in zip(labels, old.counts, strict=True):
        counts[label] += row
    return Estimate(counts, np.bincount(labels, old.alpha), old.beta).to_topics(topics.vocabulary, len(job.corpus))


KIND = Btm()
