"""Phrases of two and three words, by the score and the left-to-right joining of gensim's Phrases.

Only words that stand side by side, or around `of`, are joined: to gensim, each such run would be one sentence.
"""

from collections.abc import Sequence

import numpy as np

from lda_cli.text.cleaning.characters import GAP
from lda_cli.text.hashing import HashIndex, count_distinct, hash_pairs, is_stray
from lda_cli.text.tokens import Tokens

_HARDLY_EVER_APART = 0.8


def join_phrases(tokens: Tokens, rounds: Sequence[HashIndex]) -> tuple[Tokens, np.ndarray]:
    """The tokens with phrases joined, and where each was before: token i was places[i]:places[i + 1]."""
    places = np.arange(len(tokens.ids) + 1)
    for phrases in rounds:
        if len(phrases):
            tokens, stays = _join(tokens, phrases)
            places = np.append(places.take(stays), places[-1])
    return tokens, places


def _join(tokens: Tokens, phrases: HashIndex) -> tuple[Tokens, np.ndarray]:
    at = np.flatnonzero(tokens.breaks < GAP)
    found = phrases.find(hash_pairs(tokens.keys, tokens.ids.take(at), tokens.ids[1:].take(at)))
    hits = np.flatnonzero(found >= 0)
    at, found = at[hits], found[hits]
    # Where matches overlap, the first is taken, then the third, and so on.
    first_in_chain = np.maximum.accumulate(np.where(np.diff(at, prepend=-2) > 1, at, 0))
    taken = (at - first_in_chain) % 2 == 0
    at, found = at[taken], found[taken]

    used = np.bincount(found, minlength=len(phrases)) > 0
    ids, breaks, stays = tokens.ids.copy(), tokens.breaks.copy(), np.ones(len(tokens.ids), bool)
    ids[at] = len(tokens.keys) + (np.cumsum(used) - 1)[found]
    breaks[at] = breaks[at + 1]
    stays[at + 1] = False
    stays = np.flatnonzero(stays)
    offsets = tokens.offsets - np.searchsorted(at, tokens.offsets)
    return Tokens(ids.take(stays), breaks.take(stays), offsets, np.append(tokens.keys, phrases.hashes[used])), stays


def learn_phrases(
    sample: Tokens, min_count: int, threshold: float, earlier: Sequence[HashIndex] = ()
) -> list[HashIndex]:
    """Two rounds: pairs of words, then a pair and a word. `sample` has one id for each key.

    A phrase in `earlier` stays until it falls well short, so that it does not come and go from night to night.
    """
    pairs = _score(sample, len(sample.keys), min_count, threshold, earlier[0] if earlier else None)
    joined = _join(sample, pairs)[0]
    return [pairs, _score(joined, len(sample.keys), min_count, threshold, earlier[1] if earlier else None)]


def _score(tokens: Tokens, single_words: int, min_count: int, threshold: float, earlier: HashIndex | None) -> HashIndex:
    size = len(tokens.keys)
    word_counts = np.bincount(tokens.ids, minlength=size)
    at = np.flatnonzero(tokens.breaks[:-1] < GAP)
    pairs, counts = count_distinct(tokens.ids.take(at).astype(np.int64) * size + tokens.ids[1:].take(at))
    vocabulary = np.count_nonzero(word_counts) + len(pairs)  # gensim counts words and pairs together

    frequent = counts > min_count / 2
    (first, second), counts = np.divmod(pairs[frequent], max(size, 1)), counts[frequent]
    hashes = hash_pairs(tokens.keys, first, second)
    ease = np.where(earlier.holds(hashes), 0.5, 1.0) if earlier else 1.0
    scores = (counts - min_count * ease) / (word_counts[first] * word_counts[second]) * vocabulary
    stray = is_stray(tokens.keys)
    scored = (scores > threshold * ease) & ~stray[first] & ~stray[second]
    # The segmenter cuts words that it lacks, and leaves a fragment that is hardly ever seen without its stray: 送/餐员.
    fragment = np.where(stray[first], second, first)
    completed = (stray[first] != stray[second]) & (fragment < single_words) & (counts >= min_count * ease)
    completed &= counts >= word_counts[fragment] * (1 - (1 - _HARDLY_EVER_APART) / ease)
    at_most_three = (first < single_words) | (second < single_words)
    return HashIndex.of(hashes[(scored | completed) & at_most_three & (first != second)])
