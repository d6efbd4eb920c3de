"""How each word and phrase is shown: as it was most often written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from lda_cli.core.arrays import offsets_of
from lda_cli.text.cleaning.characters import OF
from lda_cli.text.hashing import hash_runs
from lda_cli.text.tokens import StoredBlock

Word = TypeVar("Word")


def _join_shown(words: Sequence[str], breaks: Iterable[int]) -> str:
    """new_york and bank_of_america, but Chinese and Japanese with nothing between."""
    phrase = words[0]
    for word, before in zip(words[1:], breaks, strict=True):
        phrase += "_of_" if before == OF else "" if _is_unspaced(phrase[-1]) or _is_unspaced(word[0]) else "_"
        phrase += word
    return phrase


def _is_unspaced(character: str) -> bool:
    return "\u3005" <= character <= "\u9fff" or character >= "\U00020000"


def key_and_shown(line: str) -> tuple[str, str]:
    """Read a line of a block's forms."""
    key, _, shown = line.partition(" ")
    return key, shown or key


def commonest_forms(forms: Iterable[tuple[Word, str, int]]) -> dict[Word, str]:
    """For each word, the form with the highest count; of equals, the shortest."""
    best: dict[Word, tuple[int, int, str]] = {}
    for word, form, count in forms:
        rank = (-count, len(form), form)
        if word not in best or rank < best[word]:
            best[word] = rank
    return {word: form for word, (_, _, form) in best.items()}


@dataclass(frozen=True)
class BlockForms:
    """The distinct forms in a block, in the order of their hashes."""

    block: StoredBlock
    hashes: np.ndarray
    counts: np.ndarray
    numbers: np.ndarray
    starts: np.ndarray  # among the block's tokens, of one occurrence
    ends: np.ndarray

    @classmethod
    def of(cls, block: StoredBlock, places: np.ndarray, numbers: np.ndarray) -> "BlockForms":
        """The tokens places[i]:places[i + 1] are the word numbers[i], or of no interest if that is -1."""
        ids, sizes = block.tokens.ids, np.diff(places)
        singles, phrases = np.flatnonzero((sizes == 1) & (numbers >= 0)), np.flatnonzero((sizes > 1) & (numbers >= 0))
        single_ids = ids.take(places.take(singles))
        counts = np.bincount(single_ids, minlength=len(block.looks))
        occurrence = np.zeros(len(block.looks), np.int64)
        occurrence[single_ids] = singles
        used = np.flatnonzero(counts)

        offsets = offsets_of(sizes[phrases])
        parts = np.arange(offsets[-1]) + np.repeat(places[phrases] - offsets[:-1], sizes[phrases])
        inner_breaks = block.tokens.breaks[parts]
        inner_breaks[offsets[1:] - 1] = 0
        looks = hash_runs(block.looks[ids[parts]] ^ inner_breaks, np.arange(len(parts)), offsets)
        hashes = np.append(block.looks[used], looks)
        hashes, inverse = np.unique(hashes, return_inverse=True)
        totals = np.bincount(inverse, np.append(counts[used], np.ones(len(phrases))), len(hashes))
        at = np.zeros(len(hashes), np.int64)
        at[inverse] = np.append(occurrence[used], phrases)
        return cls(block, hashes, totals.astype(np.int64), numbers[at], places[at], places[at + 1])


class FormCounts:
    """Counts the ways in which each of some numbered words is written. A form is spelt out only when first met."""

    def __init__(self) -> None:
        self._hashes = np.array([2**64 - 1], np.uint64)  # sorted; the last stops every search
        self._counts = np.zeros(1, np.int64)
        self._forms: dict[int, tuple[int, str, str]] = {}

    def add(self, forms: BlockForms) -> None:
        at = np.searchsorted(self._hashes, forms.hashes)
        known = self._hashes[at] == forms.hashes
        self._counts[at[known]] += forms.counts[known]
        new = np.flatnonzero(~known)
        self._hashes = np.insert(self._hashes, at[new], forms.hashes[new])
        self._counts = np.insert(self._counts, at[new], forms.counts[new])

        lines, ids = forms.block.forms.split(b"\n") if len(new) else [], forms.block.tokens.ids
        breaks = forms.block.tokens.breaks
        columns = (forms.hashes, forms.numbers, forms.starts, forms.ends, ids[forms.starts])
        for look, number, start, end, first in zip(*(column[new].tolist() for column in columns), strict=True):
            if end - start == 1:
                self._forms[look] = number, *key_and_shown(lines[first].decode())
            else:
                keys, words = zip(*(key_and_shown(lines[i].decode()) for i in ids[start:end].tolist()), strict=True)
                self._forms[look] = number, "_".join(keys), _join_shown(words, breaks[start : end - 1])

    def commonest(self, earlier: dict[str, str]) -> dict[int, tuple[str, str]]:
        """Each word's key and shown form. The form in `earlier` stays until another is twice as common."""
        forms = zip(map(self._forms.__getitem__, self._hashes[:-1].tolist()), self._counts.tolist(), strict=False)
        best = commonest_forms(
            ((number, key), shown, 2 * count if earlier.get(key) == shown else count)
            for (number, key, shown), count in forms
        )
        return {number: (key, shown) for (number, key), shown in best.items()}
