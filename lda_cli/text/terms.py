"""The user's terms (kept terms, dictionary entries, synonyms), found in a text before it is cut into words."""

from dataclasses import dataclass

import numpy as np

from lda_cli.text.characters import DIGIT, FIRST_TERM, KANA, LETTER, fold, kinds_of, lower, to_codes, to_text
from lda_cli.text.chinese import segmenter, simplified
from lda_cli.text.rules import Rules

_SLOTS = 2**20


@dataclass(frozen=True)
class Term:
    shown: str
    key: str
    kept: bool  # never dropped
    source: str  # for --explain


def spelling(term: str) -> str:
    """What a term is matched by: no case, no full-width or traditional forms, single spaces."""
    if not term.isascii():
        term = simplified(to_text(lower(fold(to_codes(term)))))
    return " ".join(term.lower().split())


class Terms:
    def __init__(self, rules: Rules) -> None:
        kept = {spelling(term): term for term in rules.keep_terms}

        def term_for(written: str, source: str) -> Term:
            plain = spelling(written)
            return Term("_".join(written.split()), plain.replace(" ", "_"), plain in kept, source)

        self.by_spelling = {spelling(term): term_for(term, "in the user dictionary") for term in rules.dictionary_terms}
        for variant, term in rules.synonyms.items():
            self.by_spelling[spelling(variant)] = term_for(term, "a synonym")
            self.by_spelling.setdefault(spelling(term), term_for(term, "a listed term"))
        self.by_spelling |= {plain: term_for(term, "in text.keep_terms") for plain, term in kept.items()}

        # A term that comes out whole anyway is left alone, so that it does not break up longer words.
        self.sought = [
            plain for plain in self.by_spelling if len(plain) > 1 and not _comes_out_whole(plain, plain in kept, rules)
        ]
        self._numbers = {plain: number for number, plain in enumerate(self.sought)}
        lengths: dict[str, set[int]] = {}
        for plain in self.sought:
            lengths.setdefault(plain[:2], set()).add(len(plain))
        self._lengths = {opening: sorted(sizes, reverse=True) for opening, sizes in lengths.items()}
        self._openings = np.zeros(_SLOTS, bool)
        self._openings[_slots(to_codes("".join(lengths)))[::2]] = True
        self._has_chinese = not all(map(str.isascii, self.sought))

    def mark(self, codes: np.ndarray) -> dict[int, int]:
        """Replace each term by its own code point amid spaces. Returns where each term ends, by where it starts."""
        if not self.sought:
            return {}
        text = to_text(lower(codes))
        if self._has_chinese:
            text = simplified(text)
        kinds = kinds_of(codes)
        in_word = (kinds == LETTER) | (kinds == DIGIT)
        inside = np.append(False, in_word[1:] & in_word[:-1])
        ends, done = {}, 0
        for start in np.flatnonzero(self._openings[_slots(to_codes(text))] & ~inside[:-1]).tolist():
            if start < done:
                continue
            for length in self._lengths.get(text[start : start + 2], ()):
                number = self._numbers.get(text[start : start + length])
                if number is not None and not inside[start + length]:
                    ends[start] = done = start + length
                    codes[start:done] = ord(" ")
                    codes[start] = FIRST_TERM + number
                    break
        return ends


def _slots(codes: np.ndarray) -> np.ndarray:
    """A hash of each pair of neighbouring characters."""
    return (codes[:-1] * np.uint32(40503) + codes[1:]) % np.uint32(_SLOTS)


def _comes_out_whole(plain: str, kept: bool, rules: Rules) -> bool:
    if plain.isalnum() and (plain.isascii() or (kinds_of(to_codes(plain)) < KANA).all()):
        return True
    return not kept and not plain.isascii() and plain.isalpha() and segmenter(rules.segmenter).knows(plain)
