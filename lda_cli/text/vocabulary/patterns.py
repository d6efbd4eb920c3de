"""What a corpus teaches about runs of words: its boilerplate and its phrases."""

from dataclasses import dataclass

import numpy as np

from lda_cli.text.hashing import HashIndex
from lda_cli.text.tokens import Tokens, count_between
from lda_cli.text.vocabulary.boilerplate import in_boilerplate
from lda_cli.text.vocabulary.phrases import join_phrases


@dataclass(frozen=True)
class Units:
    """A block's tokens with phrases joined."""

    tokens: Tokens
    places: np.ndarray  # unit i is made of the words places[i]:places[i + 1]
    own: np.ndarray  # false for boilerplate

    def choose(self, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The units that count, given their word numbers (-1 for none), and which texts have words of their own.

        A text with nothing but boilerplate keeps that, and so still gets a topic.
        """
        known = numbers >= 0
        has_own = count_between(np.flatnonzero(known & self.own), self.tokens.offsets) > 0
        return np.flatnonzero(known & (self.own | np.repeat(~has_own, self.tokens.lengths))), has_own


@dataclass(frozen=True)
class Patterns:
    boilerplate: HashIndex
    phrases: list[HashIndex]
    kept: HashIndex  # text.keep_terms, which not even boilerplate takes away

    def apply(self, words: Tokens) -> Units:
        tokens, places = join_phrases(words, self.phrases)
        stock = in_boilerplate(words, self.boilerplate)[places[:-1]]
        return Units(tokens, places, ~stock | self.kept.holds(tokens.keys)[tokens.ids] if len(self.kept) else ~stock)
