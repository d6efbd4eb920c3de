"""Signatures, disclaimers and form labels: sentences that recur across texts and are not what those are about.

Frequency alone would also erase a complaint that many people word alike, so a frequent sentence needs one more sign:
it is part of a long fixed passage, it is a label in a form, or it sits at the edge of texts and tells nothing of them.
"""

from dataclasses import dataclass

import numpy as np

from lda_cli.text.characters import COLON, STOP
from lda_cli.text.hashing import HashIndex, count_distinct, hash_runs
from lda_cli.text.tokens import Tokens

_FEWEST_TEXTS = 8
_LEAST_SHARE = 0.003
_MOST_CANDIDATES = 1000
_TEXTS_EXAMINED = 200
_TOKENS_EXAMINED = 30_000
_LONG_PASSAGE = 15  # different words, stopwords aside
_LONG_OPENING = 7  # people open with their complaint, so a short opening is never taken for a banner
_LONGEST_LABEL = 4
_NEARLY_ALL = 0.85


def _sentences(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """The offsets and hashes of the sentences. A label differs from the same words with no colon."""
    offsets = np.append(0, np.flatnonzero(tokens.breaks >= STOP) + 1)
    return offsets, hash_runs(tokens.keys[tokens.ids], offsets) + (tokens.breaks[offsets[1:] - 1] == COLON)


def in_boilerplate(tokens: Tokens, boilerplate: HashIndex) -> np.ndarray:
    """For each token, whether its sentence is one of these."""
    if not len(boilerplate):
        return np.zeros(len(tokens.ids), bool)
    offsets, hashes = _sentences(tokens)
    return np.repeat(boilerplate.holds(hashes), np.diff(offsets))


@dataclass(frozen=True)
class _Candidate:
    """A frequent sentence, and the company that it keeps."""

    hash: int
    places: np.ndarray  # among all sentences
    is_label: bool
    fixed_words: int  # those in nearly every text that has the sentence, its own included
    independent: bool  # the other words of those texts are no commoner there than anywhere


def learn_boilerplate(sample: Tokens, languages: np.ndarray) -> HashIndex:
    """`sample` holds distinct texts, with one id for each key.

    Each language is searched apart, since beside texts in another language any sentence seems telling.
    """
    fewest = max(_FEWEST_TEXTS, _LEAST_SHARE * len(sample))
    common = [language for language, count in zip(*count_distinct(languages), strict=True) if count >= fewest]
    found = [_boilerplate_of(sample.texts(languages == language), fewest) for language in common]
    return HashIndex.of(np.concatenate(found) if found else [])


def _boilerplate_of(sample: Tokens, fewest: float) -> np.ndarray:
    offsets, hashes = _sentences(sample)
    rows = np.searchsorted(sample.offsets, offsets[:-1], "right") - 1
    candidates = _candidates(sample, offsets, hashes, rows, fewest)
    found = np.zeros(len(hashes), bool)

    for candidate in candidates:
        found[candidate.places] = candidate.fixed_words >= _LONG_PASSAGE
    if np.count_nonzero(np.bincount(rows[~found])) < len(sample) / 2:
        found[:] = False  # the corpus is made of stock passages, so they are its content

    labels = [candidate for candidate in candidates if candidate.is_label]
    labels_in_text = np.zeros(len(sample), np.int32)
    for label in labels:
        labels_in_text[rows[label.places]] += 1
    for label in labels:
        found[label.places] |= label.independent or np.mean(labels_in_text[rows[label.places]] > 1) > 0.5

    _peel_edges([c for c in candidates if c.independent and not c.is_label], rows, found)
    return hashes[found]


def _peel_edges(candidates: list[_Candidate], rows: np.ndarray, found: np.ndarray) -> None:
    """Mark the sentences that nearly always close or open a text, then those next to them, and so on."""
    while candidates := [candidate for candidate in candidates if not found[candidate.places[0]]]:
        left = np.flatnonzero(~found)
        opens, closes = np.zeros((2, len(rows)), bool)
        opens[left], closes[left] = (
            np.diff(rows[left], prepend=-1) > 0,
            np.diff(rows[left], append=len(rows) + rows[-1]) > 0,
        )
        peeled = [
            candidate
            for candidate in candidates
            if np.mean((closes & ~opens)[candidate.places]) >= _NEARLY_ALL
            or (candidate.fixed_words >= _LONG_OPENING and np.mean((opens & ~closes)[candidate.places]) >= _NEARLY_ALL)
        ]
        if not peeled:
            return
        for candidate in peeled:
            found[candidate.places] = True


def _candidates(
    sample: Tokens, offsets: np.ndarray, hashes: np.ndarray, rows: np.ndarray, fewest: float
) -> list[_Candidate]:
    distinct, counts = count_distinct(hashes)
    commonest = np.argsort(-counts, kind="stable")[:_MOST_CANDIDATES]
    frequent = HashIndex.of(distinct[commonest[counts[commonest] >= fewest]])
    if not len(frequent):
        return []
    numbers = frequent.find(hashes)
    hits = np.flatnonzero(numbers >= 0)
    hits = hits[np.argsort(numbers[hits], kind="stable")]
    frequency = sample.document_frequency()

    candidates = []
    for places in np.split(hits, np.flatnonzero(np.diff(numbers[hits])) + 1):
        texts = count_distinct(rows[places])[0]
        if len(texts) >= fewest:
            start, end = offsets[places[0] : places[0] + 2]
            is_label = sample.breaks[end - 1] == COLON and end - start <= _LONGEST_LABEL
            company = _company(sample, texts, frequency)
            candidates.append(_Candidate(int(hashes[places[0]]), places, bool(is_label), *company))
    return candidates


def _company(sample: Tokens, texts: np.ndarray, frequency: np.ndarray) -> tuple[int, bool]:
    """How many words these texts nearly all share, and whether their other words are like any text's."""
    share = len(texts) / len(sample)
    mean_length = np.mean(sample.offsets[texts + 1] - sample.offsets[texts])
    size = int(min(len(texts), _TEXTS_EXAMINED, max(_FEWEST_TEXTS, _TOKENS_EXAMINED / mean_length)))
    texts = texts[np.linspace(0, len(texts) - 1, size, dtype=np.int64)]
    each = [np.sort(sample.ids[sample.offsets[t] : sample.offsets[t + 1]]) for t in texts.tolist()]
    ids = np.concatenate(each)
    is_new = np.diff(ids, prepend=-1) != 0
    is_new[np.cumsum([len(text) for text in each[:-1]], dtype=np.int64)] = True
    words, counts = count_distinct(ids[is_new])
    fixed = counts >= _NEARLY_ALL * size
    # Long texts share everyday words without sharing a passage.
    passage = (
        np.count_nonzero(fixed & (frequency[words] < 3 * share * len(sample))) if mean_length > 200 else fixed.sum()
    )
    others = ~fixed & (frequency[words] > 1)
    words, counts = words[others], counts[others]
    if counts.sum() < 1.5 * size:
        return int(passage), False  # the sentence is about all that these texts say
    # How much likelier a word of one of these texts is in another of them than in any text: 1 if they are unrelated,
    # and at most 1 / share.
    lift = np.average((counts - 1) / (size - 1) / ((frequency[words] - 1) / (len(sample) - 1)), weights=counts)
    return int(passage), bool(lift < 1.05 + min(0.45, (1 / share - 1) / 3))
