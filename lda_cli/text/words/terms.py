"""The user's terms (kept terms, dictionary entries, synonyms), found in a text before it is cut into words."""

from collections.abc import Iterator

import numpy as np

from lda_cli.core.printable import one_line
from lda_cli.text.cleaning.characters import DIGIT, KANA, LETTER, kinds_of, lower, to_codes, to_text
from lda_cli.text.rules import Rules
from lda_cli.text.words.lexicon import Lexicon, Term, Verdict, spelling
from lda_cli.text.words.pieces import Pieces
from lda_cli.text.words.segmenter import segmenter, simplified

_SLOTS = 2**20


class TermLexicon(Lexicon):
    def judge(self, piece: str) -> Verdict:
        return self.as_listed(self.listed[piece])


class Terms:
    def __init__(self, rules: Rules) -> None:
        kept = {spelling(term): term for term in rules.keep_terms}

        def term_for(written: str, source: str) -> Term:
            plain = spelling(written)
            return Term("_".join(one_line(written).split()), plain.replace(" ", "_"), plain in kept, source)

        self.listed = {spelling(term): term_for(term, "in the user dictionary") for term in rules.dictionary_terms}
        for variant, term in rules.synonyms.items():
            self.listed[spelling(variant)] = term_for(term, "a synonym")
            self.listed.setdefault(spelling(term), term_for(term, "a listed term"))
        self.listed |= {plain: term_for(term, "in text.keep_terms") for plain, term in kept.items()}

        # A term that comes out whole anyway is left alone, so that it does not break up longer words.
        self._sought = {
            plain for plain in self.listed if len(plain) > 1 and not _comes_out_whole(plain, plain in kept, rules)
        }
        lengths: dict[str, set[int]] = {}
        for plain in self._sought:
            lengths.setdefault(plain[:2], set()).add(len(plain))
        self._lengths = {opening: sorted(sizes, reverse=True) for opening, sizes in lengths.items()}
        self._openings = np.zeros(_SLOTS, bool)
        self._openings[_slots(to_codes("".join(lengths)))[::2]] = True
        self._has_chinese = not all(map(str.isascii, self._sought))

    def take_from(self, codes: np.ndarray) -> Pieces:
        """Find the terms, the longest first, and blank them in `codes`."""
        found = list(self._find(codes)) if self._sought else []
        for _, start, end in found:
            codes[start:end] = ord("|")
        return Pieces.of(found)

    def _find(self, codes: np.ndarray) -> Iterator[tuple[str, int, int]]:
        text = to_text(lower(codes))
        if self._has_chinese:
            text = simplified(text)
        kinds = kinds_of(codes)
        in_word = (kinds == LETTER) | (kinds == DIGIT)
        inside = np.append(False, in_word[1:] & in_word[:-1])
        done = 0
        for start in np.flatnonzero(self._openings[_slots(to_codes(text))] & ~inside[:-1]).tolist():
            if start < done:
                continue
            for length in self._lengths.get(text[start : start + 2], ()):
                if (plain := text[start : start + length]) in self._sought and not inside[start + len(plain)]:
                    yield plain, start, (done := start + len(plain))
                    break


def _slots(codes: np.ndarray) -> np.ndarray:
    """A hash of each pair of neighbouring characters."""
    return (codes[:-1] * np.uint32(40503) + codes[1:]) % np.uint32(_SLOTS)


def _comes_out_whole(plain: str, kept: bool, rules: Rules) -> bool:
    if plain.isalnum() and (plain.isascii() or (kinds_of(to_codes(plain)) < KANA).all()):
        return True
    return not kept and not plain.isascii() and plain.isalpha() and segmenter(rules.segmenter).knows(plain)
