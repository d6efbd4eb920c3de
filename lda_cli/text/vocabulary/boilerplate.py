"""Signatures, disclaimers and form labels: sentences that recur across texts and are not what those are about.

Frequency alone would also erase a complaint that many people word alike, so a frequent sentence needs one more sign:
it is part of a long fixed passage, it is a label in a form, or it sits at the edge of texts and tells nothing of them.
"""

import functools
from dataclasses import dataclass

import numpy as np

from lda_cli.text.cleaning.characters import COLON, STOP
from lda_cli.text.hashing import HashIndex, count_distinct, hash_runs, is_stray
from lda_cli.text.tokens import Tokens

_FEWEST_TEXTS = 8
_LEAST_SHARE = 0.003
_MOST_CANDIDATES = 1000
_TEXTS_EXAMINED = 200
_LONG_PASSAGE = 15  # different words, stopwords aside
_LONG_OPENING = 7  # people open with their complaint, so a short opening is never taken for a banner
_LONG_TEXT = 200
_LONGEST_LABEL = 4
_NEARLY_ALL = 0.85
_TOO_MANY_TO_AGREE = 0.25  # no complaint closes this share of different texts word for word
_FIRST_LOOK = 12  # texts


def _sentences(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """The offsets and hashes of the sentences. A label differs from the same words with no colon."""
    offsets = np.append(0, np.flatnonzero(tokens.breaks >= STOP) + 1)
    return offsets, hash_runs(tokens.keys, tokens.ids, offsets) + (tokens.breaks[offsets[1:] - 1] == COLON)


def in_boilerplate(tokens: Tokens, boilerplate: HashIndex) -> np.ndarray:
    """For each token, whether its sentence is one of these."""
    if not len(boilerplate):
        return np.zeros(len(tokens.ids), bool)
    offsets, hashes = _sentences(tokens)
    return np.repeat(boilerplate.holds(hashes), np.diff(offsets))


@dataclass(frozen=True)
class _Candidate:
    """A frequent sentence, and the company that it keeps."""

    sample: Tokens
    frequency: np.ndarray  # of each word in the sample's texts
    places: np.ndarray  # among all sentences
    texts: np.ndarray
    is_label: bool

    @property
    def share(self) -> float:
        return len(self.texts) / len(self.sample)

    def has_fixed_words(self, at_least: int) -> bool:
        """Whether so many words, its own included, are in nearly every text that has the sentence."""
        for texts in (_FIRST_LOOK, _TEXTS_EXAMINED):
            words, counts, size = self._words_in(texts)
            fixed = (counts >= _NEARLY_ALL * size) & ~is_stray(self.sample.keys[words])
            # Long texts share everyday words without sharing a passage.
            if counts.sum() > _LONG_TEXT * size:
                fixed &= self.frequency[words] < 3 * len(self.texts)
            if np.count_nonzero(fixed) < at_least:
                return False
        return True

    @functools.cached_property
    def tells_nothing(self) -> bool:
        """Whether the other words of its texts are no commoner there than anywhere."""
        words, counts, size = self._words_in(_TEXTS_EXAMINED)
        others = (counts < _NEARLY_ALL * size) & (self.frequency[words] > 1)
        words, counts = words[others], counts[others]
        if counts.sum() < 1.5 * size:
            return False  # the sentence is about all that these texts say
        # How much likelier a word of one of these texts is in another of them than in any text: 1 if they are
        # unrelated, and at most 1 / share.
        lifts = (counts - 1) / (size - 1) / ((self.frequency[words] - 1) / (len(self.sample) - 1))
        return bool(np.average(lifts, weights=counts) < 1.05 + min(0.45, (1 / self.share - 1) / 3))

    def _words_in(self, most: int) -> tuple[np.ndarray, np.ndarray, int]:
        """The words of some of its texts, how many of those each is in, and how many texts they are."""
        size = min(len(self.texts), most)
        texts = self.texts[np.arange(size) * len(self.texts) // size]
        bounds = zip(self.sample.offsets[texts].tolist(), self.sample.offsets[texts + 1].tolist(), strict=True)
        each = [self.sample.ids[start:end] for start, end in bounds]
        owners = np.repeat(np.arange(size), [len(ids) for ids in each])
        pairs = count_distinct(np.concatenate(each).astype(np.int64) * size + owners)[0]
        return *count_distinct(pairs // size), size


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
        found[candidate.places] = candidate.has_fixed_words(_LONG_PASSAGE)
    if np.count_nonzero(np.bincount(rows[~found])) < len(sample) / 2:
        found[:] = False  # the corpus is made of stock passages, so they are its content

    labels = [candidate for candidate in candidates if candidate.is_label]
    labels_in_text = np.zeros(len(sample), np.int32)
    for label in labels:
        labels_in_text[rows[label.places]] += 1
    for label in labels:
        found[label.places] |= np.mean(labels_in_text[rows[label.places]] > 1) > 0.5 or label.tells_nothing

    _peel_edges([candidate for candidate in candidates if not candidate.is_label], rows, found)
    return hashes[found]


def _peel_edges(candidates: list[_Candidate], rows: np.ndarray, found: np.ndarray) -> None:
    """Mark the sentences that nearly always close or open a text, then those next to them, and so on."""
    while candidates := [candidate for candidate in candidates if not found[candidate.places[0]]]:
        left = np.flatnonzero(~found)
        opens, closes = np.zeros((2, len(rows)), bool)
        changes = np.concatenate([[True], np.diff(rows[left]) > 0, [True]])
        opens[left], closes[left] = changes[:-1] & ~changes[1:], changes[1:] & ~changes[:-1]
        peeled = [c for c in candidates if _is_signature(c, closes) or _is_banner(c, opens)]
        if not peeled:
            return
        for candidate in peeled:
            found[candidate.places] = True


def _is_signature(candidate: _Candidate, closes: np.ndarray) -> bool:
    at_end = closes[candidate.places].mean() >= _NEARLY_ALL
    return bool(at_end) and (candidate.share > _TOO_MANY_TO_AGREE or candidate.tells_nothing)


def _is_banner(candidate: _Candidate, opens: np.ndarray) -> bool:
    at_start = opens[candidate.places].mean() >= _NEARLY_ALL
    return bool(at_start) and candidate.has_fixed_words(_LONG_OPENING) and candidate.tells_nothing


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
            candidates.append(_Candidate(sample, frequency, places, texts, bool(is_label)))
    return candidates
