"""A dynamic model's top words by window, and the words that rise and fade."""

import numpy as np

from lda_cli.analyze.run_data import RunData
from lda_cli.analyze.words import BLEND, Ranking, WordUse
from lda_cli.core.arrays import top_indices
from lda_cli.core.structure import TopicDrift, WordDrift, WordMove
from lda_cli.models.drift import Drift

MOST_MOVES = 8
CLEAR_RATIO, STANDARD_ERRORS = 1.5, 4
FEWEST_TOKENS = 20  # of a topic in a window; with fewer, its words there are only its neighbours'
MOST_WORDS = 200_000  # over all topics and windows


def find_word_drift(run: RunData, use: WordUse, rankings: list[Ranking], order: list[int]) -> WordDrift | None:
    if "walks" not in run.topics.model.parameters:
        return None
    drift = Drift.of(run.topics.model)
    labels = drift.window_labels.tolist()
    count = min(run.settings.postprocess.top_words_per_topic, max(3, MOST_WORDS // (len(order) * len(labels))))
    topics = {run.topics.ids[row]: _topic(run, drift, row, rankings[row].frequent, use, count) for row in order}
    return WordDrift(labels, drift.window_documents.tolist(), topics)


def _topic(run: RunData, drift: Drift, row: int, word_ids: np.ndarray, use: WordUse, count: int) -> TopicDrift:
    members = np.flatnonzero(run.topics.destinations == row)
    sizes = np.vstack([drift.window_tokens, drift.window_tokens[-1]])[:, members] + 1e-6
    weights = sum(drift.of_topic(member, word_ids) * sizes[:, [n]] for n, member in enumerate(members.tolist()))
    tokens, words = sizes.sum(axis=1), [run.word(word_id) for word_id in word_ids.tolist()]
    weights = weights / tokens[:, None]
    relevance = np.log(weights) - (1 - BLEND) * np.log(use.overall[word_ids])
    top_words = [
        {words[n]: float(f"{in_window[n]:.4g}") for n in top_indices(scores, count)}
        for in_window, scores in zip(weights, relevance, strict=True)
    ]

    periods = _first_and_last_third(tokens[:-1])
    early, late = (np.average(weights[period], axis=0, weights=tokens[period]) for period in periods)
    error = np.sqrt((early + late) / 2 * sum(1 / tokens[period].sum() for period in periods))

    def moves(lower: np.ndarray, higher: np.ndarray) -> list[WordMove]:
        clearness = np.where(higher >= CLEAR_RATIO * lower, (higher - lower) / error, 0)
        clear = [n for n in top_indices(clearness, MOST_MOVES) if clearness[n] >= STANDARD_ERRORS]
        return [WordMove(words[n], float(early[n]), float(late[n]), weights[:, n].round(6).tolist()) for n in clear]

    spans = (" – ".join(dict.fromkeys(drift.window_labels[period][[0, -1]].tolist())) for period in periods)
    return TopicDrift(top_words, (tokens >= FEWEST_TOKENS).tolist(), moves(early, late), moves(late, early), *spans)


def _first_and_last_third(tokens: np.ndarray) -> tuple[slice, slice]:
    """By the topic's own tokens, so that a topic of a few years is compared within them."""
    ends, n = np.cumsum(tokens) / tokens.sum(), len(tokens)
    first, last = np.searchsorted(ends, [1 / 3, 2 / 3]).tolist()
    first = min(first, max(n - 2, 0))
    return slice(0, first + 1), slice(min(max(last, first + 1), n - 1), n)
