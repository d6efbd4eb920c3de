"""Fitting a model of whichever kind the settings name."""

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.stopwatch import Stopwatch
from lda_cli.core.topics import Fit, Topics
from lda_cli.models.sampler import sample
from lda_cli.settings.schema import Settings


def fit(corpus: Corpus, k: int, settings: Settings, earlier: Topics | None = None) -> Fit:
    watch = Stopwatch()
    estimate = sample(corpus, k, settings.model, settings.runtime.worker_count)
    weights = np.ascontiguousarray(estimate.counts + np.float32(estimate.beta / 2))
    parameters = {"alpha": estimate.alpha, "beta": np.array(estimate.beta)}
    sizes = estimate.counts.sum(axis=1, dtype=np.float64)
    topics = Topics("lda", list(range(k)), corpus.vocabulary, weights / weights.sum(axis=1, keepdims=True), sizes, parameters)
    return Fit(topics, estimate.steps, estimate.stopped_because, watch.seconds)
