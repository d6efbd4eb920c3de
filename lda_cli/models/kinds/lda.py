"""Latent Dirichlet allocation. Training lives in `models/lda.py`, which is too slow to import for inference."""

from dataclasses import replace

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.topics import Fit, Topics
from lda_cli.models import weighting
from lda_cli.models.contract import Job, Kind, Series
from lda_cli.models.folding import Folder

Weights = dict[str, np.ndarray]  # `word_weights`, or nothing for plain counts


class Lda(Kind):
    def fit(self, job: Job, k: int, earlier: Topics | None) -> Fit:
        from lda_cli.models import lda

        weights = _weights(job)
        fit = lda.fit(_counted(job, weights), k, job.model, job.workers, earlier)
        return replace(fit, topics=_with(fit.topics, weights))

    def reader(self, topics: Topics) -> Folder:
        if "word_weights" not in topics.parameters:
            return Folder.of(topics.topic_word, topics.parameters["alpha"])
        from lda_cli.models.explainer import Mixtures

        return Mixtures.over(topics, topics.parameters["alpha"])

    def series(self, job: Job) -> Series:
        from lda_cli.models.descent import Descent

        weights = _weights(job)
        descent = Descent(_counted(job, weights), job.model, job.workers)
        return lambda ks: (_with(topics, weights) for topics in descent.fit_each(ks))

    def held_out_loss(self, topics: Topics, corpus: Corpus, workers: int) -> float:
        folder = Folder.of(weighting.word_probabilities(topics), topics.parameters["alpha"])
        return -folder.completion_log_likelihood(corpus, workers)

    def fold_in(self, job: Job, earlier: Topics, keep: float) -> Fit:
        from lda_cli.models import warm_start

        weights = weighting.carried_weights(earlier, job.corpus.vocabulary)
        fit = warm_start.fold_in(earlier, _counted(job, weights), job.model, job.workers, keep)
        return replace(fit, topics=_with(fit.topics, weights))


def _weights(job: Job) -> Weights:
    return {"word_weights": weighting.word_weights(job.corpus)} if job.model.weighting == "tfidf" else {}


def _counted(job: Job, weights: Weights) -> Corpus:
    if not weights:
        return job.corpus
    return weighting.whole_counts(job.corpus, weights["word_weights"], job.model.random_state)


def _with(topics: Topics, weights: Weights) -> Topics:
    return replace(topics, parameters=topics.parameters | weights)


KIND = Lda()
