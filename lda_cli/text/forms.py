"""How each word and phrase is shown: as it was most often written."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from lda_cli.text.phrases import LONGEST_PHRASE
from lda_cli.text.tokens import Tokens


def join_shown(words: Iterable[str]) -> str:
    """new_york, but Chinese and Japanese with nothing between."""
    phrase = ""
    for word in words:
        phrase += "_" + word if phrase and not (_is_unspaced(phrase[-1]) or _is_unspaced(word[0])) else word
    return phrase


def _is_unspaced(character: str) -> bool:
    return "\u3005" <= character <= "\u9fff" or character >= "\U00020000"


class FormCounts:
    """Counts the ways in which each of some numbered words is written."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[int, str] | tuple[int, str, str, str]] = Counter()

    def add(self, words: Tokens, forms: bytes, places: np.ndarray, numbers: np.ndarray) -> None:
        """Count a block, in which words[places[i]:places[i + 1]] is the word numbers[i], or of no interest if -1."""
        lines = [*forms.decode().split("\n"), ""]
        at = np.flatnonzero(numbers >= 0)
        first, sizes, numbers = places[at], places[at + 1] - places[at], numbers[at]

        single = sizes == 1
        ids = words.ids[first[single]]
        number_of = np.zeros(len(words.keys), np.int64)
        number_of[ids] = numbers[single]
        counts = np.bincount(ids)
        ids = np.flatnonzero(counts)
        self._add(zip(number_of[ids].tolist(), map(lines.__getitem__, ids.tolist()), strict=True), counts[ids])

        first, sizes, numbers = first[~single], sizes[~single], numbers[~single]
        parts = [np.where(i < sizes, words.ids.take(first + i, mode="clip"), -1) for i in range(LONGEST_PHRASE)]
        spellings = (parts[0].astype(np.int64) * len(lines) + parts[1]) * len(lines) + parts[2]
        _, at, counts = np.unique(spellings, return_index=True, return_counts=True)
        columns = (map(lines.__getitem__, part[at].tolist()) for part in parts)
        self._add(zip(numbers[at].tolist(), *columns, strict=True), counts)

    def _add(self, forms: Iterable[tuple], counts: np.ndarray) -> None:
        totals, known = self._counts, self._counts.get
        for form, count in zip(forms, counts.tolist(), strict=True):
            totals[form] = known(form, 0) + count

    def commonest(self, earlier: dict[str, str]) -> dict[int, tuple[str, str]]:
        """Each word's key and shown form. The form in `earlier` stays until another is twice as common."""
        counts: Counter[tuple[int, str, str]] = Counter()
        for (number, *lines), count in self._counts.items():
            if len(lines) == 1:
                key, shown = lines[0].split(" ")
            else:
                keys, words = zip(*(line.split(" ") for line in lines if line), strict=True)
                key, shown = "_".join(keys), join_shown(words)
            counts[number, key, shown] += 2 * count if earlier.get(key) == shown else count
        best: dict[int, tuple[int, int, str, str]] = {}
        for (number, key, shown), count in counts.items():
            rank = (-count, len(shown), shown, key)
            if number not in best or rank < best[number]:
                best[number] = rank
        return {number: (key, shown) for number, (_, _, shown, key) in best.items()}
