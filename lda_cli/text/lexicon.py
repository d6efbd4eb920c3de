"""What becomes of a piece of text: the word that it counts as, or why it is dropped. Decided once per piece."""

import functools
import re
import struct
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lda_cli.text.characters import FIRST_TERM
from lda_cli.text.chinese import UNWANTED, segmenter, simplified
from lda_cli.text.hashing import hash_word
from lda_cli.text.rules import Rules
from lda_cli.text.stemming import reducer
from lda_cli.text.terms import Term, Terms, spelling

NUMBER = "a number or code"
STOPWORD = "a bundled stopword"
USER_STOPWORD = "in your stopwords"

RECORD = np.dtype([("key", "<u8"), ("letters", "<u8"), ("alone", "?")])
"""The hash of the key (0 if dropped), that of the spelling (0 for a number), and whether it joins no phrase."""
_pack = struct.Struct("<QQ?").pack
_REMEMBERED = 250_000

_LONGEST_WORD = 40
_NAME_WITH_DIGITS = re.compile(r"[^\W\d]{1,12}-?\d{1,4}(?:\.\d{1,2}){0,2}[^\W\d]{0,6}|\d{1,4}(?:\.\d)?[^\W\d]{1,6}")
_QUANTITY = re.compile(
    r"[\d.]+(?:st|nd|rd|th|s|[ap]m?|h|hrs?|hours?|m|mins?|minutes?|secs?|days?|wks?|weeks?|mos?|months?|y|yrs?|years?"
    r"|x+|[kmc]m|kg|mg|ml|l|lbs?|oz|ft|in|mph|[kmgt]b|[kmg]?hz|k?w|v|bn|mln|pcs?|usd|rmb|eur|ish)"
    r"|(?:\d\d|\d\d0|\d{4})[kg]|(?:x+|no|ext|tel|qq|rmb|usd|rp)-?[\d.]+x*"
)
_SCREEN = re.compile(r"(?:480|720|1080)p")
_CLITIC = re.compile(r"^(?:[cdjlmnst]|qu|dell|all|nell|un)'(?=..)|'(?:s|ll|d|ve|re|m)$")
_STRETCHED = re.compile(r"(.)\1\1+")
_REPEATED = re.compile(r"(.)\1\1+|x+|(?:h[aeo]){2,}h?")
_SCRIPTS = (
    ("\u0370", "\u03ff", "el"),
    ("\u0400", "\u052f", "ru"),
    ("\u0600", "\u06ff", "ar"),
    ("\u0900", "\u097f", "hi"),
)
_NOT_LATIN = frozenset(["zh", "ja", *(language for _, _, language in _SCRIPTS)])

_NUMERAL = "零〇一二两三四五六七八九十百千万亿几半"
_CHINESE_QUANTITY = re.compile(
    rf"[第近约好]?[{_NUMERAL}]+[多余来]?个?(?:[个次天年月日号岁元块遍件位名条张台份种类点分秒周倍米斤家只款句层页场届]"
    rf"|小时|分钟|星期|块钱|美元)?[多半]?|百分之[{_NUMERAL}点]+|[多个]?(?:小时|分钟|月份|[万亿]元|多[万亿元年]元?)"
)
_DEGREE = re.compile(r"^(?:非常|特别|比较|有点|超级|[很太挺真超蛮好较更最])")
_GLUE = "的了吗呢吧啊呀哦啦我你他她它这那就都也还很太挺又是在给把被让"
_GARBLED = re.compile("锟|斤拷|烫烫烫|屯屯屯")


class Verdict(NamedTuple):
    key: str  # empty if the piece is dropped
    shown: str
    reason: str = ""
    alone: bool = False


def _dropped(reason: str) -> Verdict:
    return Verdict("", "", reason)


class Lexicon(dict[str, bytes]):
    """Maps the pieces of texts in one language to their packed RECORD, and remembers them."""

    def __init__(self, language: str, rules: Rules, terms: Terms) -> None:
        super().__init__()
        self.forms: dict[str, str] = {}  # the key, a space and the shown form, of the pieces that are kept
        self._rules = rules
        self._terms = terms
        self._user_stopwords = frozenset(map(spelling, rules.user_stopwords))

    def judge(self, piece: str) -> Verdict:
        raise NotImplementedError

    def records(self, pieces: list[str]) -> np.ndarray:
        if len(self) > _REMEMBERED:
            self.clear()
            self.forms.clear()
        return np.frombuffer(b"".join(map(self.__getitem__, pieces)), RECORD)

    def __missing__(self, piece: str) -> bytes:
        key, shown, reason, alone = self.judge(piece)
        if key:
            self.forms[piece] = f"{key} {shown}"
        letters = 0 if reason is NUMBER else hash_word(piece.lower())
        self[piece] = record = _pack(hash_word(key) if key else 0, letters, alone)
        return record

    def _listed(self, term: Term) -> Verdict:
        if not term.kept and term.key in self._user_stopwords:
            return _dropped(USER_STOPWORD)
        return Verdict(term.key, term.shown, term.source, alone=True)


class _Spelling:
    """One spaced language's stopwords and stemmer, and the user's words by their stems."""

    def __init__(self, language: str, rules: Rules, terms: Terms, user_stopwords: frozenset[str]) -> None:
        self.stopwords = frozenset(rules.stopwords.get(language, ()))
        self.reduce = reducer(language, rules.word_forms, rules.stemmer)
        self.stopped_keys = frozenset(self.reduce(word) for word in user_stopwords if word.isalpha())
        # A name with capitals, such as Windows, has no other forms.
        self.terms = {
            self.reduce(plain): term
            for plain, term in terms.by_spelling.items()
            if plain.isalpha() and plain < "\u3000" and (term.key != plain or term.shown.islower())
        }


class SpacedLexicon(Lexicon):
    def __init__(self, language: str, rules: Rules, terms: Terms) -> None:
        super().__init__(language, rules, terms)
        self._spelling_of: Callable[[str], _Spelling] = functools.cache(
            lambda code: _Spelling(code, rules, terms, self._user_stopwords)
        )
        self._latin = self._spelling_of("en" if language in _NOT_LATIN else language)

    def judge(self, piece: str) -> Verdict:
        language = self._latin
        if piece.isascii():
            word = piece.lower()
        elif ord(piece[0]) >= FIRST_TERM:
            return self._listed(self._terms.by_spelling[self._terms.sought[ord(piece[0]) - FIRST_TERM]])
        else:
            word = "".join(unicodedata.normalize("NFKC", piece).replace("İ", "i").lower().split())
            language = next(
                (self._spelling_of(code) for low, high, code in _SCRIPTS if low <= word[0] <= high), language
            )
        if "'" in word and word not in language.stopwords:
            word = _CLITIC.sub("", word)
        # Listing IT or US must not bring back "it" and "us".
        if (term := self._terms.by_spelling.get(word)) and not (
            term.shown.isupper() and word in language.stopwords and not piece.isupper()
        ):
            return self._listed(term)
        if word in language.stopwords:
            return _dropped(STOPWORD)
        if word in self._user_stopwords:
            return _dropped(USER_STOPWORD)
        if not word.isalpha() and any(map(str.isdigit, word)):
            return self._with_digits(word, piece)
        return self._ordinary(word, language)

    def _with_digits(self, word: str, piece: str) -> Verdict:
        is_name = _NAME_WITH_DIGITS.fullmatch(word) and not _QUANTITY.fullmatch(word)
        if is_name or word in ("b2b", "b2c", "c2c", "p2p", "o2o") or _SCREEN.fullmatch(word):
            return Verdict(word.replace("-", ""), piece if piece.lower() == word else word)
        return _dropped(NUMBER)

    def _ordinary(self, word: str, language: _Spelling) -> Verdict:
        if len(word) < 2 or len(word) > _LONGEST_WORD:
            return _dropped("a single letter" if len(word) < 2 else "too long to be a word")
        if _REPEATED.fullmatch(word):
            return _dropped("a redaction mark or filler")
        if _STRETCHED.search(word) and language.stopwords & {
            _STRETCHED.sub(r"\1", word),
            _STRETCHED.sub(r"\1\1", word),
        }:
            return _dropped(STOPWORD)
        if "-" in word and language.stopwords.issuperset(word.split("-")):
            return _dropped(STOPWORD)
        key = language.reduce(word.replace("-", "")) or word
        if term := language.terms.get(key):
            return self._listed(term)
        if key in language.stopped_keys:
            return _dropped("a form of a word " + USER_STOPWORD)
        if self._rules.word_forms == "lemma":
            return _dropped(STOPWORD) if key in language.stopwords else Verdict(key, key)
        return Verdict(key, word)


class ChineseLexicon(Lexicon):
    def __init__(self, language: str, rules: Rules, terms: Terms) -> None:
        super().__init__(language, rules, terms)
        self._stopwords = frozenset(rules.stopwords["zh"])
        self._single = frozenset(rules.single_characters)
        self._knows = segmenter(rules.segmenter).knows

    def judge(self, piece: str) -> Verdict:
        written = piece.removeprefix(UNWANTED)
        word = simplified(written).lower()
        if term := self._terms.by_spelling.get(word):
            return self._listed(term)
        if written != piece:
            return _dropped("not among text.parts_of_speech")
        if reason := self._fault(word):
            return _dropped(reason)
        core = self._core(word)
        if core != word and (reason := self._fault(core)):
            return _dropped(reason)
        start = word.find(core)
        return Verdict(core, written[start : start + len(core)], alone=core != word)

    def _core(self, word: str) -> str:
        """The segmenter glues function words to their neighbours: 太慢, 送的."""
        if (bare := _DEGREE.sub("", word)) in self._single or (bare in self._stopwords and word[0] in "很太挺非"):
            return bare
        if (word[0] in _GLUE or word[-1] in _GLUE) and not self._knows(word):
            return word.strip(_GLUE)
        return word

    def _fault(self, word: str) -> str:
        if word in self._user_stopwords:
            return USER_STOPWORD
        if word in self._stopwords or word.replace("著", "着").replace("妳", "你") in self._stopwords:
            return STOPWORD
        if len(word) < 2:
            return "" if word in self._single else "a single character"
        if _CHINESE_QUANTITY.fullmatch(word):
            return NUMBER
        if _GARBLED.search(word):
            return "garbled text"
        return STOPWORD if word[0] in self._stopwords and not word.strip(word[0]) else ""


class JapaneseLexicon(Lexicon):
    def __init__(self, language: str, rules: Rules, terms: Terms) -> None:
        super().__init__(language, rules, terms)
        self.stopwords = frozenset(rules.stopwords["ja"])

    def judge(self, piece: str) -> Verdict:
        key, _, written = piece.removeprefix(UNWANTED).partition(" ")
        written = "_".join(written.split())
        spellings = [spelling(written), spelling(key)] if self._terms.by_spelling or self._user_stopwords else []
        for plain in spellings:
            if term := self._terms.by_spelling.get(plain):
                return self._listed(term)
        if piece.startswith(UNWANTED):
            return _dropped("not a content word")
        if self._user_stopwords.intersection(spellings):
            return _dropped(USER_STOPWORD)
        if key in self.stopwords or written in self.stopwords:
            return _dropped(STOPWORD)
        if any(map(str.isdigit, written)):
            return _dropped(NUMBER)
        if len(written) == 1 and written < "\u3400":
            return _dropped("a single character")
        # Joined to another word, a verb's dictionary form would make a phrase that nobody wrote.
        return Verdict(key, written, alone=written[-1] in "うくぐすつぬぶむるい" and key[-1] == written[-1])


def lexicon_for(language: str, rules: Rules, terms: Terms) -> Lexicon:
    return {"zh": ChineseLexicon, "ja": JapaneseLexicon}.get(language, SpacedLexicon)(language, rules, terms)
