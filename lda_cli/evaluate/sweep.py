"""The search over k."""

import math

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.sweep import Sweep, SweepPoint
from lda_cli.evaluate.coherence import diversity, npmi
from lda_cli.models.fit import fit
from lda_cli.models.folding import Folder
from lda_cli.settings.schema import Settings


def sweep(corpus: Corpus, settings: Settings, last_k: int | None = None) -> Sweep:
    rows = np.arange(len(corpus))
    train, test = corpus.take(rows[rows % 5 > 0]), corpus.take(rows[::5])
    points = []
    for k in [k for k in sorted(settings.sweep.k_values) if k <= len(train)] or [2]:
        topics = fit(train, k, settings).topics
        folder = Folder.of(topics.topic_word, topics.parameters["alpha"])
        tops = np.argsort(-topics.topic_word, axis=1)[:, :10]
        perplexity = math.exp(-folder.completion_log_likelihood(test, 1))
        points.append(SweepPoint(k, perplexity, float(npmi(train, tops).mean()), diversity(tops)))
    best = min(points, key=lambda point: point.perplexity or 0)
    return Sweep(points, best.k, "minimum", f"Held-out perplexity is lowest at k={best.k}.")
