"""Users' text made fit to show: what it holds, and how much room it takes."""

import re
import unicodedata

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def one_line(text: str) -> str:
    """Without line breaks, control characters or marks that turn the direction of writing."""
    return " ".join(_CONTROLS.sub(" ", _INVISIBLE.sub("", text)).split())


def width(text: str) -> int:
    """The columns that a line fills. Chinese and Japanese characters take two."""
    if text.isascii():
        return len(text)
    return sum(
        0
        if unicodedata.category(character) in ("Mn", "Me", "Cf")
        else 1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
    )


def clip(text: str, columns: int) -> str:
    """At most so wide, ending in "…" if it had to be cut."""
    if width(text) <= columns:
        return text
    used = 0
    for position, character in enumerate(text):
        used += width(character)
        if used >= columns:
            return text[:position].rstrip() + "…"
    return text
