"""Expectation maximisation, shared by the kinds that carry on from the sampler's topics."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from logging import DEBUG
from typing import ClassVar

import numpy as np

from lda_cli.core.compiled import Kernel
from lda_cli.core.corpus import Corpus
from lda_cli.core.stopwatch import Stopwatch
from lda_cli.core.threads import run_all
from lda_cli.core.topics import Fit, Step, Topics
from lda_cli.models.contract import Job, Kind, Series
from lda_cli.models.estimate import Estimate
from lda_cli.models.folding import TOKENS_PER_THREAD, UNCOMPILED_WORK, Folder
from lda_cli.models.kernels.estep import ONE_TOKEN
from lda_cli.models.kernels.lanes import LANES, aligned_zeros
from lda_cli.models.kinds.lda import KIND as LDA
from lda_cli.models.trace import Trace, relative_change

SAMPLE_TOKENS, SAMPLE_TOKENS_PER_TOPIC = 3_000_000, 40_000
SAMPLE_CELLS = 2**25  # documents times topics: bounds the shares that are kept from step to step
UPDATE_STEPS = 3
NOTHING = np.zeros(0, np.int64)


@dataclass(frozen=True)
class Explainer(Folder):
    """Topics laid out for another kernel than LDA's."""

    kernel: ClassVar[Kernel]
    effort: ClassVar[int] = 1  # for a token, as a multiple of LDA's

    @abstractmethod
    def arguments(self) -> tuple[object, ...]:
        """What the kernel takes between `word_topic` and `shares`."""

    def explain(self, corpus: Corpus, shares: np.ndarray, expected: np.ndarray = NOTHING) -> np.ndarray:
        """Run the kernel, and return each document's log-likelihood."""
        work = self.effort * (len(corpus.tokens) + 2 * len(corpus)) * len(self.alpha) // LANES
        run = self.kernel if work > UNCOMPILED_WORK or len(expected) or self.kernel.is_loaded else self.kernel.plain
        likelihoods, flat = np.zeros(len(corpus)), self.word_topic.ravel()
        run(corpus.offsets, corpus.tokens, flat, *self.arguments(), shares.ravel(), expected.ravel(), likelihoods)
        return likelihoods

    def no_shares(self, corpus: Corpus) -> np.ndarray:
        return np.zeros((len(corpus), len(self.alpha)), np.float32)

    def gamma(self, corpus: Corpus, *_: object, **__: object) -> np.ndarray:
        shares = self.no_shares(corpus)
        self.explain(corpus, shares)
        return shares[:, : self.k] + np.float32(1e-20)

    def expect(self, corpus: Corpus, workers: int, shares: np.ndarray | None = None) -> tuple[np.ndarray, float]:
        """Expected counts of topics by words, and the log-likelihood per token. Given `shares` move on in place."""
        affordable = 2**30 // (2 * self.word_topic.nbytes)  # each thread has its own counts
        parts = corpus.split(max(1, min(workers, affordable, len(corpus.tokens) // TOKENS_PER_THREAD)))
        starts = np.cumsum([0, *map(len, parts)])

        def explain_part(number: int) -> tuple[np.ndarray, int]:
            expected, likelihood = aligned_zeros(self.word_topic.shape, np.int64), 0
            for first, block in parts[number].blocks():
                held = self.no_shares(block) if shares is None else shares[starts[number] + first :][: len(block)]
                likelihood += int((self.explain(block, held, expected) * 2**16).astype(np.int64).sum())
            return expected, likelihood

        (expected, *others), likelihoods = zip(*run_all(explain_part, range(len(parts))), strict=True)
        for other in others:
            expected += other
        counts = np.multiply(expected[:, : self.k], 1 / ONE_TOKEN, dtype=np.float32).T
        return counts, sum(likelihoods) / 2**16 / max(1, len(corpus.tokens))


class Refined(Kind):
    """A kind whose fit starts from the topics that the Gibbs sampler finds, or from random ones."""

    steps_per_pass = 5

    @abstractmethod
    def steps(self, job: Job, start: Topics) -> Iterator[tuple[Topics, float]]:
        """Endless steps on the job's documents: each one's topics, and the log-likelihood per token that it met."""

    def fit(self, job: Job, k: int, earlier: Topics | None) -> Fit:
        start = LDA.fit(_sampler_only(job), k, earlier)
        watch, trace = Stopwatch(), Trace()
        trace.say("Passes of the %s model:", job.model.kind)
        topics, reason = self._refine(job, start.topics, trace)
        trace.say("The passes ended: %s.", reason)
        reasons = ", and ".join(filter(None, [start.stopped_because, reason]))
        return Fit(topics, start.steps + trace.steps, reasons, start.seconds + watch.seconds)

    def series(self, job: Job) -> Series:
        descend = LDA.series(job)
        return lambda ks: (self._refine(job, start, Trace(DEBUG))[0] for start in descend(ks))

    def fold_in(self, job: Job, earlier: Topics, keep: float) -> Fit:
        """E-steps on the new documents alone, on top of the earlier counts."""
        watch, trace, new = Stopwatch(), Trace(), job.corpus
        known = Estimate.of(earlier, new.vocabulary)
        documents = keep * earlier.parameters["documents"].item() + len(new)
        topics = with_counts(earlier, new, known.counts, documents)
        for number in range(1, UPDATE_STEPS + 1) if len(new.tokens) else ():
            counts, likelihood = self._explainer(topics).expect(new, job.workers)
            topics = with_counts(topics, new, np.float32(keep) * known.counts + counts, documents)
            trace.record(Step("passes", number, likelihood), UPDATE_STEPS)
        return Fit(topics, trace.steps, "the new documents were folded in", watch.seconds)

    def finish(self, job: Job, topics: Topics) -> Topics:
        """After steps on a sample, one over all the documents gives rare words their place."""
        return with_counts(topics, job.corpus, self._explainer(topics).expect(job.corpus, job.workers)[0])

    def _explainer(self, topics: Topics) -> Explainer:
        reader = self.reader(topics)
        assert isinstance(reader, Explainer)
        return reader

    def _refine(self, job: Job, start: Topics, trace: Trace) -> tuple[Topics, str]:
        corpus, model, k = job.corpus, job.model, len(start)
        enough = max(SAMPLE_TOKENS, SAMPLE_TOKENS_PER_TOPIC * k)
        enough = min(enough, len(corpus.tokens) * SAMPLE_CELLS // (len(corpus) * max(k, LANES)))
        sample = corpus.sample(enough, model.random_state)
        steps = self.steps(replace(job, corpus=sample), replace(start, kind=model.kind))
        topics, reason = run_passes(steps, self.steps_per_pass, job, trace)
        return topics if sample is corpus else self.finish(job, topics), reason


def run_passes(steps: Iterator[tuple[Topics, float]], per_pass: int, job: Job, trace: Trace) -> tuple[Topics, str]:
    """The topics at the end, and why that was the end."""
    model = job.model
    topics, before = next(steps)
    for number in range(1, model.max_iter + 1):
        for _ in range(per_pass):
            latest, after = next(steps)
        change = relative_change(before, after)
        if change < 0 and number > 1:
            return topics, f"pass {number} no longer helped and was undone"
        trace.record(Step("passes", number, after), model.max_iter, before)
        # Random topics are slow to part, which is no sign of having converged.
        if abs(change) < model.convergence_tol and (model.init == "gibbs" or number > 3):
            return latest, f"the passes converged: the change fell below convergence_tol ({model.convergence_tol:g})"
        topics, before = latest, after
    return topics, f"the passes reached max_iter ({model.max_iter})"


def with_counts(topics: Topics, corpus: Corpus, counts: np.ndarray, documents: float | None = None) -> Topics:
    """The same model with other counts (topics by the corpus's words) behind it."""
    estimate = Estimate(counts, topics.parameters["alpha"], topics.parameters["beta"].item())
    fresh = estimate.to_topics(corpus.vocabulary, len(corpus) if documents is None else documents, topics.ids)
    return replace(fresh, kind=topics.kind, parameters=topics.parameters | fresh.parameters)


def _sampler_only(job: Job) -> Job:
    model = job.model.model_copy(update={"max_iter": 0})
    return replace(job, settings=job.settings.model_copy(update={"model": model}))
