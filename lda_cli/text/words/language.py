"""Which language each text is in: by script, then by function words, and else as the rest of the corpus."""

from collections import Counter
from itertools import repeat

import numpy as np

from lda_cli.text.cleaning.characters import CHINESE_HAN, HAN, KANA
from lda_cli.text.rules import Profile, Rules
from lda_cli.text.tokens import count_between
from lda_cli.text.words.pieces import Pieces

UNSPACED = ("zh", "ja")


def unspaced_evidence(
    codes: np.ndarray, kinds: np.ndarray, bounds: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each text: its number of Chinese and Japanese characters, whether it is clearly Chinese, and Japanese."""
    size = count_between(np.flatnonzero(kinds >= KANA), bounds)
    chinese_only = count_between(np.flatnonzero(kinds == CHINESE_HAN), bounds)
    at = np.flatnonzero(kinds == KANA)
    # The kana of an emoticon stand alone or repeat, and Chinese borrows の and the long dash.
    at = at[((kinds[at - 1] >= KANA) | (kinds[at + 1] >= KANA)) & (codes[at] != codes[at - 1])]
    at = at[~np.isin(codes[at], [ord(character) for character in "のーノヽヾゞ"])]
    kana = count_between(at, bounds)
    endings = count_between(at[(kinds[at - 1] == HAN) & (codes[at] < ord("ァ"))], bounds)
    japanese = (
        (kana > 2 * chinese_only) & (kana >= 0.15 * size) & ((kana >= 3) | ((endings > 0) & (kana >= 0.25 * size)))
    )
    return size, ~japanese & ((chinese_only > kana) | ((kana == 0) & (size >= 20))), japanese


def choose_japanese(profile: Profile, chinese: np.ndarray, japanese: np.ndarray) -> np.ndarray:
    """Which texts to read as Japanese, given the evidence."""
    if len(profile.unspaced) == 1:
        return np.full(len(chinese), profile.unspaced[0] == "ja")
    return ~chinese if profile.unspaced[0] == "ja" else japanese


class FunctionWords:
    """Tells spaced languages apart by how many different stopwords of each a text holds."""

    def __init__(self, rules: Rules) -> None:
        self._profile = rules.profile
        self.usual = rules.profile.spaced[0]
        self._languages: dict[str, list[str]] = {}
        for language, words in rules.stopwords.items():
            if language not in UNSPACED:
                for word in dict.fromkeys(words):
                    if len(word) > 1:
                        self._languages.setdefault(word, []).append(language)
        self._is_usual = {word: self.usual in languages for word, languages in self._languages.items()}

    def votes(self, pieces: Pieces) -> np.ndarray:
        """For each piece: 1 for a stopword of the usual language, 0 for one of others only, else 2."""
        return np.frombuffer(bytes(map(self._is_usual.get, map(str.lower, pieces.words), repeat(2))), np.uint8)[
            pieces.ids
        ]

    def unusual_texts(self, pieces: Pieces, offsets: np.ndarray) -> dict[int, str]:
        """The texts that are not in the usual language, each with its own. Text t starts at piece offsets[t]."""
        if self._profile.fixed:
            return {}
        votes = self.votes(pieces)
        foreign, usual = (count_between(np.flatnonzero(votes == vote), offsets) for vote in (0, 1))
        least = 1 if len(self._profile.spaced) > 1 else 2
        doubtful = np.flatnonzero((foreign >= least) & (2 * foreign >= usual)).tolist()
        found = {
            t: self._choose({pieces.words[i].lower() for i in pieces.ids[offsets[t] : offsets[t + 1]].tolist()})
            for t in doubtful
        }
        return {t: language for t, language in found.items() if language != self.usual}

    def _choose(self, words: set[str]) -> str:
        votes = Counter(language for word in words for language in self._languages.get(word, ()))
        listed = self._profile.spaced
        # A language that the corpus is not known to hold needs one more word, and a fair share of them.
        scores = {
            language: votes[language] - (language not in listed)
            for language in (*listed, *sorted(votes))
            if language in listed or votes[language] >= 0.15 * len(words)
        }
        return max(scores, key=scores.__getitem__)
