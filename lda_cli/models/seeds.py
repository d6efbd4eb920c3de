"""Rough themes, grown from single words by way of the documents that hold them."""

import numpy as np

from lda_cli.core.arrays import top_indices
from lda_cli.core.corpus import Corpus

FEWEST_DOCUMENTS = 5  # a word repeated in one document is no theme
TRIES_PER_THEME = 10
PART_OF_A_DOCUMENT = 0.3  # a document may spend only this much of its words on the theme
CLEAR_ODDS = 3.0  # in logarithms, that a document holds the theme


def grow_themes(corpus: Corpus, available: np.ndarray, promise: np.ndarray, n: int) -> list[np.ndarray]:
    """The word counts of up to n themes, drawn from the `available` counts. The most promising words go first."""
    frequencies = (corpus.word_counts() + 0.5) / len(corpus.tokens)
    documents = np.repeat(np.arange(len(corpus)), corpus.lengths)
    taken, themes = promise <= 0, []
    for word in top_indices(promise, TRIES_PER_THEME * n):
        if taken[word] or len(members := np.unique(documents[corpus.tokens == word])) < FEWEST_DOCUMENTS:
            continue
        core = np.minimum(corpus.take(members).word_counts(), available)
        odds = np.log1p(PART_OF_A_DOCUMENT * (core / core.sum() / frequencies - 1))
        members = np.union1d(members, np.flatnonzero(np.bincount(documents, odds[corpus.tokens]) > CLEAR_ODDS))
        themes.append(np.minimum(corpus.take(members).word_counts(), available))
        taken |= themes[-1] > available / 2
        if len(themes) == n:
            break
    return themes
