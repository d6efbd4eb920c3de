"""Japanese: the dictionary forms of content words, by Sudachi."""

import functools
import re
import threading
from collections.abc import Iterable, Mapping
from typing import Any

from lda_cli.core.errors import InputError
from lda_cli.text.rules import Rules
from lda_cli.text.words.lexicon import NUMBER, STOPWORD, USER_STOPWORD, Lexicon, Term, Verdict, dropped, spelling
from lda_cli.text.words.pieces import UNWANTED, Pieces

_OTHER, _NOUN, _PREDICATE, _PREFIX, _SUFFIX, _NUMERAL, _COUNTER = range(7)
_JAPANESE = re.compile(r"[々ぁ-ゖァ-ヺ㐀-鿿]")
_PASSAGE = re.compile(r"[^\n。|]{1,1500}")  # Sudachi refuses long input

_in_use = threading.Lock()


@functools.cache
def _sudachi() -> tuple[Any, Any]:
    try:
        from sudachipy import Dictionary

        dictionary = Dictionary(dict="core")
    except ImportError as error:
        raise InputError(
            'Japanese text needs the extra `ja`. Install it with: pip install "lda-cli[ja]". '
            "If the text is Chinese, set text.language to zh."
        ) from error
    return dictionary, dictionary.tokenizer()


@functools.cache
def _role(part_of_speech: int) -> int:
    major, minor, detail, *_ = _sudachi()[0].pos_of(part_of_speech)
    if major == "名詞":
        if minor == "普通名詞" and detail == "助数詞可能":
            return _COUNTER
        return {"普通名詞": _NOUN, "固有名詞": _NOUN, "数詞": _NUMERAL}.get(minor, _OTHER)
    if major in ("動詞", "形容詞", "形状詞"):
        return _OTHER if minor == "助動詞語幹" else _PREDICATE
    if major == "接尾辞":
        return _SUFFIX if minor == "名詞的" and detail in ("一般", "サ変可能") else _OTHER
    return _PREFIX if major == "接頭辞" else _OTHER


def japanese_pieces(text: str, bounds: Iterable[tuple[int, int]], stopwords: frozenset[str]) -> Pieces:
    """Analyse the given stretches of `text`. A piece is a word's standard spelling, a space and its dictionary form."""
    found: list[tuple[str, int, int]] = []
    with _in_use:
        for first, stop in bounds:
            for passage in _PASSAGE.finditer(text, first, stop):
                found += _words(passage[0], passage.start(), stopwords)
    return Pieces.of(found)


def _words(passage: str, offset: int, stopwords: frozenset[str]) -> list[tuple[str, int, int]]:
    """An affix says nothing alone, so it stays with its noun: 来客数, 新商品."""
    words: list[tuple[str, int, int]] = []
    standard = written = ""
    last_role, last_start, last_end = _OTHER, 0, 0
    for morpheme in _sudachi()[1].tokenize(passage):
        surface = morpheme.surface()
        start, end = offset + morpheme.begin(), offset + morpheme.end()
        role = _role(morpheme.part_of_speech_id())
        if not _JAPANESE.search(surface):
            last_role = _NUMERAL if role == _NUMERAL else _OTHER
            continue
        if role == _COUNTER:
            role = _OTHER if last_role == _NUMERAL else _NOUN
        if role == last_role == _NOUN and len(surface) == 1 and start == last_end:
            role = _SUFFIX  # the dictionary files many under nouns
        if role in (_PREFIX, _SUFFIX) and surface in stopwords:
            role = _OTHER
        if (last_role, role) in ((_NOUN, _SUFFIX), (_PREFIX, _NOUN)) and start == last_end:
            words.pop()
            standard, written = standard + morpheme.normalized_form(), written + surface
            role, start = _NOUN, last_start
        elif role in (_OTHER, _NUMERAL):
            written = surface
        else:
            standard, written = morpheme.normalized_form(), morpheme.dictionary_form()
        word = f"{standard.replace(' ', '')} {written}" if role in (_NOUN, _PREDICATE) else UNWANTED + written
        words.append((word, start, end))
        last_role, last_start, last_end = role, start, end
    return words


class JapaneseLexicon(Lexicon):
    def __init__(self, language: str, rules: Rules, listed: Mapping[str, Term]) -> None:
        super().__init__(language, rules, listed)
        self._stopwords = frozenset(rules.stopwords["ja"])

    def judge(self, piece: str) -> Verdict:
        key, _, written = piece.removeprefix(UNWANTED).partition(" ")
        written = "_".join(written.split())
        spellings = [spelling(written), spelling(key)] if self.listed or self.user_stopwords else []
        for plain in spellings:
            if term := self.listed.get(plain):
                return self.as_listed(term)
        if piece.startswith(UNWANTED):
            return dropped("not a content word")
        if self.user_stopwords.intersection(spellings):
            return dropped(USER_STOPWORD)
        if key in self._stopwords or written in self._stopwords:
            return dropped(STOPWORD)
        if any(map(str.isdigit, written)):
            return dropped(NUMBER)
        if len(written) == 1 and written < "\u3400":
            return dropped("a single character")
        # Joined to another word, a verb's dictionary form would make a phrase that nobody wrote.
        return key, written, "", written[-1] in "うくぐすつぬぶむるい"
