"""Which topics of a correlated model go together."""

import numpy as np

from lda_cli.analyze.run_data import RunData
from lda_cli.core.structure import Correlations, Link

WEAKEST_LINK = 0.15
STANDARD_ERRORS = 4  # with few documents, a link must be this far from none
MOST_PAIRS = 5000


def find_correlations(run: RunData) -> Correlations | None:
    """A merged topic is the mean of its parts, by size."""
    topics, model = run.topics, run.topics.model
    if "covariance" not in model.parameters or len(topics.ids) < 2:
        return None
    parts = topics.fold(np.diag(model.sizes + 1))
    covariance = parts.T @ model.parameters["covariance"] @ parts
    spread = np.sqrt(covariance.diagonal())
    firsts, seconds = np.triu_indices(len(spread), 1)
    values = np.clip(covariance[firsts, seconds] / (spread[firsts] * spread[seconds]), -1, 1)
    order = np.argsort(-values, kind="stable")
    if len(order) > MOST_PAIRS:
        order = np.concatenate([order[: MOST_PAIRS // 2], order[-MOST_PAIRS // 2 :]])
    pairs = [Link(topics.ids[firsts[n]], topics.ids[seconds[n]], round(float(values[n]), 4)) for n in order]
    chance = STANDARD_ERRORS / np.sqrt(model.parameters["documents"].item())
    return Correlations(pairs, round(float(np.clip(chance, WEAKEST_LINK, 0.9)), 2))
