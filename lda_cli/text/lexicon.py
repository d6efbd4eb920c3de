"""What becomes of a piece of text: the word that it counts as, or why it is dropped. Decided once per piece."""

import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from lda_cli.text.characters import fold, lower, to_codes, to_text
from lda_cli.text.hashing import hash_word
from lda_cli.text.rules import Rules
from lda_cli.text.segmenter import simplified

NUMBER = "a number or code"
STRAY = "a single character"
STOPWORD = "a bundled stopword"
USER_STOPWORD = "in your stopwords"

Verdict = tuple[str, str, str, bool]
"""The key (empty if the piece is dropped), the word as shown, the reason, and whether it joins no phrase.

A STRAY has a key, yet is dropped in the end unless a phrase takes it in.
"""

# Hashes of the key (0 if dropped), of the key with the shown form, and of the spelling (0 for a number).
_RECORD = np.dtype([("key", "<u8"), ("look", "<u8"), ("letters", "<u8"), ("alone", "?")])
_pack = struct.Struct("<QQQ?").pack
_REMEMBERED = 340_000


def dropped(reason: str) -> Verdict:
    return "", "", reason, False


@dataclass(frozen=True)
class Term:
    """What a kept term, a dictionary entry or a synonym counts as."""

    shown: str
    key: str
    kept: bool  # never dropped
    source: str  # for --explain


def spelling(term: str) -> str:
    """What the user's words are matched by: no case, no full-width or traditional forms, single spaces."""
    if not term.isascii():
        term = simplified(to_text(lower(fold(to_codes(term)))))
    return " ".join(term.lower().split())


class Lexicon(dict[str, bytes]):
    """Judges the pieces of texts in one language, and remembers a packed record of each."""

    def __init__(self, language: str, rules: Rules, listed: Mapping[str, Term]) -> None:
        super().__init__()
        self.rules = rules
        self.listed = listed  # by spelling
        self.user_stopwords = frozenset(map(spelling, rules.user_stopwords))
        self._forms: dict[str, str] = {}

    def judge(self, piece: str) -> Verdict:
        raise NotImplementedError

    def as_listed(self, term: Term) -> Verdict:
        if not term.kept and term.key in self.user_stopwords:
            return dropped(USER_STOPWORD)
        return term.key, term.shown, term.source, True

    def records(self, pieces: list[str]) -> np.ndarray:
        if len(self) > _REMEMBERED:
            self.clear()
            self._forms.clear()
        return np.frombuffer(b"".join(map(self.__getitem__, pieces)), _RECORD)

    def forms(self, pieces: list[str]) -> Iterator[str]:
        """For kept pieces among those last recorded: the key, then a space and the shown form if that differs."""
        return map(self._forms.get, pieces, pieces)

    def __missing__(self, piece: str) -> bytes:
        key, shown, reason, alone = self.judge(piece)
        small = piece.lower()
        letters = 0 if reason is NUMBER else hash_word(small)
        key_hash = look = letters if key == small else hash_word(key) if key else 0
        if reason is STRAY:
            key_hash = look = ord(key)
        if shown != key:
            self._forms[piece] = form = f"{key} {shown}"
            look = hash_word(form)
        elif key and key != piece:
            self._forms[piece] = key
        self[piece] = record = _pack(key_hash, look, letters, alone)
        return record
