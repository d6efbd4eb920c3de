"""Finds the words of scripts that put spaces between them."""

from itertools import chain, pairwise

import numpy as np

from lda_cli.text.cleaning.characters import COLON, DIGIT, GAP, LETTER, SPACE, runs, to_text
from lda_cli.text.words.pieces import Pieces, numbered

_WORDS_AT_ONCE = 2000  # so few stay in the processor's cache


def spaced_pieces(codes: np.ndarray, kinds: np.ndarray) -> Pieces:
    """Also weakens, in `kinds`, the punctuation that ends no sentence, as in 10:30 and node.js."""
    in_word = (kinds == LETTER) | (kinds == DIGIT)
    starts, ends = runs(in_word)
    in_word[_joiners(codes, kinds, starts, ends)] = True
    in_word[_name_endings(codes, kinds, ends[ends - starts == 1])] = True
    starts, ends = runs(in_word)
    text = to_text(np.where(in_word, codes, np.uint32(ord(" "))))
    stretches = pairwise([*starts[::_WORDS_AT_ONCE].tolist(), len(text)])
    return Pieces(*numbered(chain.from_iterable(text[a:b].split() for a, b in stretches)), starts, ends)


def _joiners(codes: np.ndarray, kinds: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Places of the signs inside one word: don't, e-mail, covid-19, U.S, 3.5, AT&T."""
    pairs = np.flatnonzero((starts[1:] - ends[:-1] == 1) & (codes[ends[:-1]] != ord(" ")))
    at = ends[pairs]
    sign, left, right = codes[at], at - starts[pairs], ends[pairs + 1] - at - 1
    after_letter, before_letter = kinds[at - 1] == LETTER, kinds[at + 1] == LETTER
    letters, digits = after_letter & before_letter, (kinds[at - 1] == DIGIT) & (kinds[at + 1] == DIGIT)
    hyphen, dot = sign == ord("-"), sign == ord(".")

    kinds[at[hyphen | dot | (sign == ord("_"))]] = SPACE
    kinds[at[digits & (kinds[at] == COLON)]] = GAP
    return at[
        ((sign == ord("'")) & letters)
        | (hyphen & letters & (np.minimum(left, right) <= 2))
        | (hyphen & after_letter & (kinds[at + 1] == DIGIT) & (right <= 3))
        | ((hyphen | dot) & digits)
        | (dot & letters & (left == 1) & (right == 1))
        | ((sign == ord("&")) & letters & (np.maximum(left, right) <= 2))
    ]


def _name_endings(codes: np.ndarray, kinds: np.ndarray, after_one: np.ndarray) -> np.ndarray:
    """Places of the signs that end C++ and C#."""
    at = after_one[kinds[after_one - 1] == LETTER]
    plus = at[(codes[at] == ord("+")) & (codes[at + 1] == ord("+"))]
    sharp = at[
        (codes[at] == ord("#"))
        & np.isin(codes[at - 1], list(b"CcFf"))
        & (kinds[at + 1] != DIGIT)
        & (kinds[at + 1] != LETTER)
    ]
    return np.concatenate([plus, plus + 1, sharp])
