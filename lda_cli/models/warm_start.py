"""Starting the sampler from an earlier model."""

from dataclasses import replace

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.stopwatch import Stopwatch
from lda_cli.core.topics import Fit, Topics
from lda_cli.models import reasons
from lda_cli.models.estimate import Estimate
from lda_cli.models.priors import AVERAGING_SMOOTHS
from lda_cli.models.renewal import hosts_for, renew
from lda_cli.models.sampler import Sampler
from lda_cli.models.trace import Trace
from lda_cli.models.trial import holding_priors, start_from, try_spares
from lda_cli.settings.model import ModelSettings

RELATED_SHARE = 0.5  # of the tokens, which must be words that the earlier model knows
MEMORY = 0.6  # the earlier model's say in how a word is divided among the topics
ADAPTED = 0.02  # the gain in log-likelihood per token below which the sampler stops


def continue_from(
    earlier: Topics, corpus: Corpus, sample: Corpus, k: int, model: ModelSettings, workers: int, trace: Trace
) -> tuple[Sampler, Estimate] | None:
    """Adapt earlier topics to the corpus, doing most of the work on its `sample`. None if they are a poor start."""
    known, word_counts = Estimate.of(earlier, corpus.vocabulary), corpus.word_counts()
    if k > 2 * len(earlier) or word_counts[known.counts.any(axis=0)].sum() < RELATED_SHARE * len(corpus.tokens):
        return None
    if model.beta == "auto":
        known = replace(known, beta=AVERAGING_SMOOTHS * known.beta)
    trial = try_spares(known, corpus, word_counts, model, workers, split=True)
    start, continues = renew(known, earlier.sizes, trial, k)

    sampler = Sampler(sample, k, model, workers, trace, model.random_state)
    start_from(start, sample, sampler)
    if sampler.burn_in is None:
        if start.counts.any(axis=1).all():
            estimate = _adapt(sampler)
        else:  # some topics have yet to be found
            sampler.settle()
            estimate = sampler.average()
        if sample is not corpus:
            # The earlier model knows the rare words better than the sample does.
            steadied = _steadied(estimate.counts, start.counts, continues, word_counts)
            start_from(replace(estimate, counts=steadied, beta=sampler.chain.beta), corpus, sampler)
            estimate = sampler.average(max(sampler.window, model.thinning))
    else:  # the settings fix the course
        if sample is not corpus:
            start_from(sampler.current(), corpus, sampler)
        sampler.settle()
        estimate = sampler.average()
    return sampler, replace(estimate, counts=_steadied(estimate.counts, start.counts, continues, word_counts))


def _adapt(sampler: Sampler) -> Estimate:
    """Average straight away, and start over for as long as the topics were still moving."""
    sampler.stopped_because = reasons.ADAPTED
    length = max(sampler.window, 2 * sampler.model.thinning)
    sampler.run(sampler.window // 2)
    while True:
        before, estimate = sampler.log_likelihood, sampler.average(length)
        if sampler.log_likelihood - before < ADAPTED:
            return estimate


def _steadied(counts: np.ndarray, past: np.ndarray, continues: np.ndarray, word_counts: np.ndarray) -> np.ndarray:
    """Blend in how the earlier model divided each word among the topics. How often it occurs is today's alone."""
    weight = MEMORY * min(1, counts.sum(dtype=np.float64) / past.sum(dtype=np.float64))
    counts[continues] *= np.float32(1 - MEMORY)
    counts[continues] += past[continues] * np.float32(weight)
    counts *= (word_counts / np.maximum(counts.sum(axis=0), 1e-9)).astype(np.float32)
    return counts


def fold_in(earlier: Topics, new: Corpus, model: ModelSettings, workers: int, keep: float) -> Fit:
    """Sample only the new documents, on top of `keep` times the earlier counts."""
    watch, trace = Stopwatch(), Trace()
    known = Estimate.of(earlier, new.vocabulary)
    counts = known.counts * np.float32(keep)
    if len(new.tokens):
        added, hosts = _counts_of(new, known, keep, model, workers, trace)
        counts += added
        for host in hosts:
            trace.say("A new theme in these documents has joined topic %d.", earlier.ids[host])
    documents = keep * earlier.parameters["documents"].item() + len(new)
    topics = replace(known, counts=counts).to_topics(new.vocabulary, documents, earlier.ids)
    return Fit(topics, trace.steps, reasons.FOLDED_IN, watch.seconds)


def _counts_of(
    new: Corpus, known: Estimate, keep: float, model: ModelSettings, workers: int, trace: Trace
) -> tuple[np.ndarray, list[int]]:
    """The counts that the documents add, and the rows that a new theme has joined.

    Such a theme is sampled as a topic of its own and then joins one other. Spread over all, it would not show.
    """
    trial, k = try_spares(known, new, new.word_counts(), model, workers, split=False), len(known.alpha)
    themes = trial.estimate.counts[trial.new_themes]
    alpha = np.append(known.alpha, trial.estimate.alpha[trial.new_themes])
    sampler = Sampler(new, len(alpha), holding_priors(model, known), workers, trace, model.random_state)
    start_from(Estimate(np.vstack([known.counts, themes]), alpha, known.beta), new, sampler)
    # However far the old counts have faded, they must hold the topics in place, or ids would lose their meaning.
    weight = max(keep, min(1, len(new.tokens) / max(known.counts.sum(dtype=np.float64), 1)))
    background = np.rint(np.vstack([known.counts * np.float32(weight), themes]))
    sampler.chain.recount(alpha, background.T)
    sampler.run(sampler.window)
    counts = np.maximum(sampler.average(sampler.window).counts - background, 0)
    hosts = hosts_for(counts[k:], counts[:k] + np.float32(keep) * known.counts, workers) if len(themes) else []
    for host, theme in zip(hosts, counts[k:], strict=True):
        counts[host] += theme
    return counts[:k], sorted(set(hosts))
