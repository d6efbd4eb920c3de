"""The words of spaced languages: stopwords, numbers, names and stems."""

import functools
import re
import unicodedata
from collections.abc import Callable, Mapping

from lda_cli.text.rules import Rules
from lda_cli.text.words.lexicon import NUMBER, STOPWORD, USER_STOPWORD, Lexicon, Term, Verdict, dropped
from lda_cli.text.words.stemming import reducer

_LONGEST_WORD = 40
_NAME_WITH_DIGITS = re.compile(
    r"(?:[^\W\d]{1,2}-)?[^\W\d]{1,12}-?\d{1,4}(?:\.\d{1,2}){0,2}[^\W\d]{0,6}|\d{1,4}(?:\.\d)?[^\W\d]{1,6}"
)
_QUANTITY = re.compile(
    r"[\d.]+(?:st|nd|rd|th|s|[ap]m?|h|hrs?|hours?|m|mins?|minutes?|secs?|days?|wks?|weeks?|mos?|months?|y|yrs?|years?"
    r"|x+|[kmc]m|kg|mg|ml|l|lbs?|oz|ft|in|mph|[kmgt]b|[kmg]?hz|k?w|v|bn|mln|pcs?|usd|rmb|eur|ish)"
    r"|(?:\d\d|\d\d0|\d{4})[kg]|(?:x+|no|ext|tel|qq|rmb|usd|rp)-?[\d.]+x*"
)
_SCREEN = re.compile(r"(?:480|720|1080)p")
_CLITIC = re.compile(r"^(?:[cdjlmnst]|qu|dell|all|nell|un)'(?=..)|'(?:s|ll|d|ve|re|m)$")
_STRETCHED = re.compile(r"(.)\1\1+")
_REPEATED = re.compile(r"(.)\1\1+|[x/-]+|.*xxxx.*|(?:h[aeo]){2,}h?")
_ODD = re.compile(r"(.)\1\1|^(?:xx|h.h)")
_SCRIPTS = (
    ("\u0370", "\u03ff", "el"),
    ("\u0400", "\u052f", "ru"),
    ("\u0600", "\u06ff", "ar"),
    ("\u0900", "\u097f", "hi"),
)
_NOT_LATIN = frozenset(["zh", "ja", *(language for _, _, language in _SCRIPTS)])


class _Spelling:
    """One spaced language's stopwords and stemmer, and the user's words by their stems."""

    def __init__(self, language: str, rules: Rules, listed: Mapping[str, Term], user_stopwords: frozenset[str]) -> None:
        self.stopwords = frozenset(rules.stopwords.get(language, ()))
        self.reduce = reducer(language, rules.word_forms, rules.stemmer)
        self.stopped_keys = frozenset(self.reduce(word) for word in user_stopwords if word.isalpha())
        # A name with capitals, such as Windows, has no other forms.
        self.terms = {
            self.reduce(plain): term
            for plain, term in listed.items()
            if plain.isalpha() and plain < "\u3000" and (term.key != plain or term.shown.islower())
        }


class SpacedLexicon(Lexicon):
    def __init__(self, language: str, rules: Rules, listed: Mapping[str, Term]) -> None:
        super().__init__(language, rules, listed)
        self._spelling_of: Callable[[str], _Spelling] = functools.cache(
            lambda code: _Spelling(code, rules, listed, self.user_stopwords)
        )
        self._latin = self._spelling_of("en" if language in _NOT_LATIN else language)

    def __missing__(self, piece: str) -> bytes:
        if piece.isascii() and piece.isalpha() and not piece.islower() and (small := piece.lower()) not in self.listed:
            self[piece] = entry = self[small]
            return entry
        return super().__missing__(piece)

    def judge(self, piece: str) -> Verdict:
        language = self._latin
        if piece.isascii():
            word = piece.lower()
        else:
            word = "".join(unicodedata.normalize("NFKC", piece).replace("İ", "i").lower().split())
            language = next(
                (self._spelling_of(code) for low, high, code in _SCRIPTS if low <= word[0] <= high), language
            )
        if "'" in word and word not in language.stopwords:
            word = _CLITIC.sub("", word)
        # Listing IT or US must not bring back "it" and "us".
        if (term := self.listed.get(word)) and not (
            term.shown.isupper() and word in language.stopwords and not piece.isupper()
        ):
            return self.as_listed(term)
        if word in language.stopwords:
            return dropped(STOPWORD)
        if word in self.user_stopwords:
            return dropped(USER_STOPWORD)
        if not word.isalpha() and any(map(str.isdigit, word)):
            return self._with_digits(word, piece)
        return self._ordinary(word, language)

    def _with_digits(self, word: str, piece: str) -> Verdict:
        is_name = _NAME_WITH_DIGITS.fullmatch(word) and not _QUANTITY.fullmatch(word)
        if is_name or word in ("b2b", "b2c", "c2c", "p2p", "o2o") or _SCREEN.fullmatch(word):
            return word.replace("-", ""), piece if piece.lower() == word else word, "", False
        return dropped(NUMBER)

    def _ordinary(self, word: str, language: _Spelling) -> Verdict:
        if len(word) < 2 or len(word) > _LONGEST_WORD:
            return dropped("a single letter" if len(word) < 2 else "too long to be a word")
        if _ODD.search(word):
            if _REPEATED.fullmatch(word):
                return dropped("a redaction mark or filler")
            if language.stopwords & {_STRETCHED.sub(r"\1", word), _STRETCHED.sub(r"\1\1", word)}:
                return dropped(STOPWORD)
        if "-" in word and language.stopwords.issuperset(word.split("-")):
            return dropped(STOPWORD)
        key = language.reduce(word.replace("-", "")) or word
        if term := language.terms.get(key):
            return self.as_listed(term)
        if key in language.stopped_keys:
            return dropped("a form of a word " + USER_STOPWORD)
        if self.rules.word_forms == "lemma":
            return dropped(STOPWORD) if key in language.stopwords else (key, key, "", False)
        return key, word, "", False
