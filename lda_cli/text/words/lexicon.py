"""What becomes of a piece of text: the word that it counts as, or why it is dropped. Decided once per piece."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from lda_cli.text.cleaning.characters import fold, lower, to_codes, to_text
from lda_cli.text.hashing import hash_bytes
from lda_cli.text.rules import Rules
from lda_cli.text.words.segmenter import simplified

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

    def judge(self, piece: str) -> Verdict:
        raise NotImplementedError

    def as_listed(self, term: Term) -> Verdict:
        if not term.kept and term.key in self.user_stopwords:
            return dropped(USER_STOPWORD)
        return term.key, term.shown, term.source, True

    def look_up(self, pieces: list[str]) -> tuple[np.ndarray, bytes]:
        """The record of each piece, and a line for each one that is kept: its key, then its shown form if different."""
        if len(self) > _REMEMBERED:
            self.clear()
        entries = list(map(self.__getitem__, pieces))
        sizes = np.full((len(entries), 2), _RECORD.itemsize)
        sizes[:, 1] = np.fromiter(map(len, entries), np.int64, len(entries)) - _RECORD.itemsize
        is_line = np.repeat(np.tile([False, True], len(entries)), sizes.ravel())
        packed = np.frombuffer(b"".join(entries), np.uint8)
        return packed[~is_line].view(_RECORD), packed[is_line].tobytes()

    def __missing__(self, piece: str) -> bytes:
        """A record and its line share one object, which halves the memory and the cache misses."""
        key, shown, reason, alone = self.judge(piece)
        letters = 0 if reason is NUMBER else hash_bytes(piece.lower().encode())
        if not key:
            entry = _pack(0, 0, letters, False)
        else:
            line = key.encode()
            key_hash = look = ord(key) if reason is STRAY else hash_bytes(line)
            if shown != key:
                look = hash_bytes(line := f"{key} {shown}".encode())
            entry = _pack(key_hash, look, letters, alone) + line + b"\n"
        self[piece] = entry
        return entry
