"""Expectation maximisation, shared by the kinds that carry on from the sampler's topics."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from logging import DEBUG

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.stopwatch import Stopwatch
from lda_cli.core.topics import Fit, Step, Topics
from lda_cli.core.wording import Phrase
from lda_cli.models import reasons
from lda_cli.models.contract import Job, Kind, Series
from lda_cli.models.estimate import Estimate
from lda_cli.models.explainer import Explainer
from lda_cli.models.kernels.lanes import LANES
from lda_cli.models.kinds.lda import KIND as LDA
from lda_cli.models.trace import Trace, relative_change
from lda_cli.models.weighting import carried_weights

SAMPLE_TOKENS, SAMPLE_TOKENS_PER_TOPIC = 3_000_000, 40_000
SAMPLE_CELLS = 2**25  # documents times topics: bounds the shares that are kept from step to step
UPDATE_STEPS = 3


class Refined(Kind):
    """A kind whose fit starts from the topics that the Gibbs sampler finds, or from random ones."""

    steps_per_pass = 5

    @abstractmethod
    def steps(self, job: Job, start: Topics) -> Iterator[tuple[Topics, float]]:
        """Endless steps on the job's documents: each one's topics, and the log-likelihood per token that it met."""

    @abstractmethod
    def reader(self, topics: Topics) -> Explainer: ...

    def held_out_loss(self, topics: Topics, corpus: Corpus, workers: int) -> float:
        return -self.reader(topics).completion_log_likelihood(corpus, workers)

    def fit(self, job: Job, k: int, earlier: Topics | None) -> Fit:
        start = LDA.fit(job.without_passes(), k, earlier)
        watch, trace = Stopwatch(), Trace()
        trace.say("Going on from those topics with the passes of %s:", job.model.kind)
        topics, reason = self.refine(job, start.topics, trace)
        trace.say("The %s model is finished: %s.", job.model.kind, reason.en)
        why = reasons.joined([start.stopped_because, reason])
        return Fit(topics, start.steps + trace.steps, why, start.seconds + watch.seconds)

    def series(self, job: Job) -> Series:
        descend = LDA.series(job)
        return lambda ks: (self.refine(job, start, Trace(DEBUG))[0] for start in descend(ks))

    def fold_in(self, job: Job, earlier: Topics, keep: float) -> Fit:
        """E-steps on the new documents alone, on top of the earlier counts."""
        watch, trace, new = Stopwatch(), Trace(), job.corpus
        known = Estimate.of(earlier, new.vocabulary)
        documents = keep * earlier.parameters["documents"].item() + len(new)
        topics = with_counts(earlier, new, known.counts, documents)
        for number in range(1, UPDATE_STEPS + 1) if len(new.tokens) else ():
            counts, likelihood = self.reader(topics).expect(new, job.workers)
            topics = with_counts(topics, new, np.float32(keep) * known.counts + counts, documents)
            trace.record(Step("passes", number, likelihood), UPDATE_STEPS)
        return Fit(topics, trace.steps, reasons.FOLDED_IN, watch.seconds)

    def finish(self, job: Job, topics: Topics) -> Topics:
        """After steps on a sample, one over all the documents gives rare words their place."""
        return with_counts(topics, job.corpus, self.reader(topics).expect(job.corpus, job.workers)[0])

    def refine(self, job: Job, start: Topics, trace: Trace) -> tuple[Topics, Phrase]:
        corpus, model = job.corpus, job.model
        sample = corpus.sample(sample_tokens(corpus, len(start)), model.random_state)
        steps = self.steps(replace(job, corpus=sample), replace(start, kind=model.kind))
        topics, reason = run_passes(steps, self.steps_per_pass, job, trace)
        return topics if sample is corpus else self.finish(job, topics), reason


def sample_tokens(corpus: Corpus, k: int) -> int:
    """How much of a corpus the steps work on."""
    enough = max(SAMPLE_TOKENS, SAMPLE_TOKENS_PER_TOPIC * k)
    return min(enough, len(corpus.tokens) * SAMPLE_CELLS // (len(corpus) * max(k, LANES)))


def run_passes(steps: Iterator[tuple[Topics, float]], per_pass: int, job: Job, trace: Trace) -> tuple[Topics, Phrase]:
    """The topics at the end, and why that was the end."""
    model = job.model
    topics, before = next(steps)
    for number in range(1, model.max_iter + 1):
        for _ in range(per_pass):
            latest, after = next(steps)
        change = relative_change(before, after)
        if change < 0 and number > 1:
            return topics, reasons.undone(number)
        trace.record(Step("passes", number, after), model.max_iter, before)
        # Random topics are slow to part, which is no sign of having converged.
        if abs(change) < model.convergence_tol and (model.init == "gibbs" or number > 3):
            return latest, reasons.converged(model.convergence_tol)
        topics, before = latest, after
    return topics, reasons.capped(model.max_iter)


def with_counts(topics: Topics, corpus: Corpus, counts: np.ndarray, documents: float | None = None) -> Topics:
    """The same model with other counts (topics by the corpus's words) behind it."""
    estimate = Estimate(counts, topics.parameters["alpha"], topics.parameters["beta"].item())
    fresh = estimate.to_topics(corpus.vocabulary, len(corpus) if documents is None else documents, topics.ids)
    parameters = topics.parameters | carried_weights(topics, corpus.vocabulary) | fresh.parameters
    return replace(fresh, kind=topics.kind, parameters=parameters)
