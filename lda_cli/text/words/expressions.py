"""Stopwords of several words. `due` and `order` say something, but not in `due to` and `in order to`."""

import numpy as np

from lda_cli.text.hashing import HashIndex, hash_word
from lda_cli.text.rules import Rules
from lda_cli.text.words.pieces import Pieces


class Expressions:
    """Those of every language are sought in every text, as several words seldom agree by chance."""

    def __init__(self, rules: Rules) -> None:
        kept = set(map(str.lower, rules.keep_terms))
        # By the hash of a word that is no stopword: the hashes of each expression that holds it, and its place there.
        self._around: dict[int, list[tuple[np.ndarray, int]]] = {}
        for stopwords in rules.stopwords.values():
            for words in (entry.split("_") for entry in stopwords if "_" in entry):
                hashes = np.array(list(map(hash_word, words)), np.uint64)
                for place, word in enumerate(words):
                    if word not in stopwords and word not in kept:
                        self._around.setdefault(hash_word(word), []).append((hashes, place))
        self._sought = HashIndex.of(list(self._around))

    def find(self, pieces: Pieces, letters: np.ndarray) -> np.ndarray:
        """The places of the words that stand in an expression. `letters` hashes pieces.words in small letters."""
        candidates = np.flatnonzero(self._sought.holds(letters).take(pieces.ids))
        spelt = letters[pieces.ids[candidates]]
        found = [candidates[:0]]
        for word in set(spelt.tolist()):
            for hashes, place in self._around[word]:
                at = candidates[spelt == np.uint64(word)]
                at = at[(at >= place) & (at - place + len(hashes) <= len(pieces.ids))]
                window = at[:, None] + np.arange(-place, len(hashes) - place)
                side_by_side = pieces.starts[window[:, 1:]] - pieces.ends[window[:, :-1]] == 1
                found.append(at[(letters[pieces.ids[window]] == hashes).all(axis=1) & side_by_side.all(axis=1)])
        return np.concatenate(found)
