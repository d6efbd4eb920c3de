"""Which topics a run carries on with: the earlier ones, unless a trial has shown a better set."""

import numpy as np

from lda_cli.models.estimate import Estimate
from lda_cli.models.merging import cheapest_merges
from lda_cli.models.trial import Trial, distinct, losses_of

CLEAR_CASE = 1.5  # a spare that is no news must be worth this many times what the cheapest merge loses
DISTINCT = 1.0  # and this much log-likelihood for each of its tokens, or it only copies a topic
SUBSTANTIAL = 0.25  # and have this share of the mean topic's size
ENDED = 0.2  # of the tokens that a topic used to have


def renew(known: Estimate, earlier_sizes: np.ndarray, trial: Trial, k: int) -> tuple[Estimate, np.ndarray]:
    """k topics to start from, and which of them continue an earlier one. A vacant place has no counts."""
    tried, n = trial.estimate.counts, len(known.alpha)
    sizes, scale = tried.sum(axis=1), known.counts.sum(dtype=np.float64) / tried.sum(dtype=np.float64)
    earlier = _still_there(known.counts, earlier_sizes, tried.sum(axis=0) * scale)
    spares = _deserving(trial, earlier, n, k)
    left = 1 - tried[spares].sum(axis=0) / np.maximum(tried.sum(axis=0), 1)  # of each word, by the spares
    rows = np.concatenate([earlier, spares])
    counts = np.vstack([known.counts[earlier] * left, tried[spares] * np.float32(scale)])

    costs = trial.losses[np.ix_(rows, rows)]
    costs[len(earlier) :] = costs[:, len(earlier) :] = np.inf
    labels = cheapest_merges(costs, max(0, len(rows) - k))
    start = Estimate(np.zeros((k, tried.shape[1]), np.float32), np.full(k, known.alpha.min()), known.beta)
    continues = np.zeros(k, bool)
    for label in range(labels.max() + 1):
        group = np.flatnonzero(labels == label)
        leader = rows[group[sizes[rows[group]].argmax()]]
        start.counts[label], start.alpha[label] = counts[group].sum(axis=0), trial.estimate.alpha[leader]
        continues[label] = leader < n
    return start, continues


def hosts_for(themes: np.ndarray, topics: np.ndarray, workers: int) -> list[int]:
    """For each theme, the topic that it can join with the least loss."""
    return losses_of(np.vstack([topics, themes]), workers)[len(topics) :, : len(topics)].argmin(axis=1).tolist()


def _still_there(topics: np.ndarray, sizes: np.ndarray, word_counts: np.ndarray) -> np.ndarray:
    """The rows of all topics but those whose words have left the corpus. The one that has lasted best stays."""
    lasting = np.minimum(word_counts / np.maximum(topics.sum(axis=0), 1e-9), 1)
    left = np.einsum("tw,w->t", topics, lasting) / np.maximum(sizes, 1e-9)
    return np.flatnonzero(left >= min(ENDED, left.max()))


def _deserving(trial: Trial, earlier: np.ndarray, n: int, k: int) -> np.ndarray:
    """The spares that are new themes, or clearly worth more than an earlier topic. One earlier topic always stays."""
    sizes = trial.estimate.counts.sum(axis=1)
    price = trial.losses[np.ix_(earlier, earlier)].min()
    worth = trial.losses[:, earlier].min(axis=1)
    is_better = (worth > np.maximum(CLEAR_CASE * price, DISTINCT * sizes)) & (sizes > SUBSTANTIAL * sizes.sum() / k)
    better = sorted((n + np.flatnonzero(is_better[n:])).tolist(), key=lambda row: -worth[row])
    return np.array(distinct([*trial.new_themes, *better], trial.estimate.counts)[: k - 1], np.int64)
