"""Text as an array of code points, and what kind of character each one is."""

import unicodedata
from collections.abc import Callable

import numpy as np

# The first five are the strengths of the break after a word. OF, for the word "of" alone, is no character's kind.
SPACE, OF, GAP, STOP, COLON, LETTER, DIGIT, KANA, HAN, CHINESE_HAN = range(10)

SEPARATOR = "\x01"  # between the texts of a block
FILLER = "\u200b"  # pads a replacement to the length of what it replaces, and is then taken out

_LOOKALIKES = dict.fromkeys("’‘ʼ´`", "'") | dict.fromkeys("‐‑", "-") | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")


def to_codes(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def to_text(codes: np.ndarray) -> str:
    return str(np.ascontiguousarray(codes, "<u4").data, "utf-32-le")


def runs(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each run of true values starts and ends. The mask begins and ends with false."""
    edges = np.flatnonzero(mask[1:] != mask[:-1]) + 1
    return edges[::2], edges[1::2]


class CharacterMap:
    """Applies a function to every code point of an array, calling it once for each distinct one."""

    def __init__(self, function: Callable[[str], int], dtype: type) -> None:
        self._function = function
        self._successors: np.ndarray = np.zeros(0x110000, dtype)  # the value plus one; zero until known

    def __call__(self, codes: np.ndarray) -> np.ndarray:
        values = self._successors.take(codes)
        if not values.all():
            for code in np.flatnonzero(np.bincount(codes[values == 0])).tolist():
                self._successors[code] = self._function(chr(code)) + 1
            values = self._successors.take(codes)
        values -= 1
        return values


def _folded(character: str) -> int:
    if character in _LOOKALIKES:
        return ord(_LOOKALIKES[character])
    category = unicodedata.category(character)
    if category == "Cf" or "\ufe00" <= character <= "\ufe0f" or "\U000e0100" <= character <= "\U000e01ef":
        return ord(FILLER)
    if category.startswith("C") and character not in ("\n", SEPARATOR):
        return ord(" ")
    plain = unicodedata.normalize("NFKC", character)
    return ord(plain if len(plain) == 1 and category not in ("So", "No") else character)


def _kind(character: str) -> int:
    code, category = ord(character), unicodedata.category(character)
    if 0x3400 <= code <= 0x9FFF or 0x20000 <= code < 0x40000 or character in "々〇":
        return HAN if character.encode("cp932", "ignore") else CHINESE_HAN
    if 0x3041 <= code <= 0x30FF and category.startswith("L"):
        return KANA
    if category.startswith("L") or (category in ("Mn", "Mc") and not 0x20D0 <= code <= 0x309A):
        return LETTER
    if category == "Nd":
        return DIGIT
    if character in f".!?;。…؟।\n{SEPARATOR}":
        return STOP
    return {" ": SPACE, ":": COLON}.get(character, GAP)


def _lowered(character: str) -> int:
    return ord(character.lower()[0])


fold = CharacterMap(_folded, np.uint32)
"""Full-width and other look-alike forms become plain ones, invisible characters FILLER, and control ones spaces."""
kinds_of = CharacterMap(_kind, np.uint8)
lower = CharacterMap(_lowered, np.uint32)
