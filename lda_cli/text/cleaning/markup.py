"""Undoes what happened to a text on its way here: entities, tags, escapes and decomposed accents.

Every step keeps the text's length, so a word's place in the original is always known.
"""

import functools
import html
import re
import unicodedata

import numpy as np

from lda_cli.text.cleaning.characters import FILLER, SEPARATOR, fold, to_codes, to_text

_ENTITY = re.compile(r"&(?:amp;){0,3}(?:#\d{1,7};?|#[xX][\da-fA-F]{1,6};?|[A-Za-z][A-Za-z\d]{1,9};|quot|[lg]t\b)")
_HIDDEN = re.compile(r"<(?:(script|style|head)\b[^<>\x01]*>|!--)", re.IGNORECASE)
_TAG = re.compile(
    rf"<{FILLER}*(?:/?([A-Za-z][\w:-]*+)(?:(?:\s++[\w:-]++){{1,3}}\s*+=[^<>\x01]*+|\s*+/?|\s++(?:nowrap|checked|selected|noshade|controls))|[!?][A-Za-z\[][^<>\x01]*+)>"
)
_FORUM_TAG = re.compile(r"\[/?(?:[biu]|url|img|quote|code|color|size|font|cid|image)(?:[=:][^\[\]\x01]{0,200})?\]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}[A-Za-z]")  # in logs pasted from a terminal
_LINE_TAGS = frozenset(["br", "p", "div", "li", "tr", "td", "hr", "h1", "h2", "h3", "h4", "blockquote"])
_ESCAPE = re.compile(r"\\(?:r\\n|n|t(?![a-z]))")
_EXCEL_ESCAPE = re.compile(r"_x000[AD]_")
_COMBINED = re.compile(r"[^\n][\u0300-\u036f\u3099\u309a]{1,3}")


def plain_text(text: str) -> tuple[np.ndarray, np.ndarray]:
    """The code points as a reader would see them, and the places in `text` of those that are left out."""
    if "&" in text:
        text = text.replace("&nbsp;", " " * 6).replace("&nbsp", " " * 5)
        text = _ENTITY.sub(lambda match: _unescaped(match[0]), text)
    if "\\" in text:
        text = _ESCAPE.sub(_line_break, text)
    if "_" in text:
        text = _EXCEL_ESCAPE.sub(_line_break, text)
    if "<" in text:
        text = _TAG.sub(_blank_tag, _without_hidden(text))
    if "[" in text:
        text = _FORUM_TAG.sub(_blank, text)
    if "\x1b" in text:
        text = _COLOUR_CODE.sub(_blank, text)
    codes = _composed(fold(to_codes(text)))
    fillers = np.flatnonzero(codes == ord(FILLER))
    return np.delete(codes, fillers) if len(fillers) else codes, fillers


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _line_break(match: re.Match[str]) -> str:
    return "\n".ljust(len(match[0]))


def _composed(codes: np.ndarray) -> np.ndarray:
    """Join accents to their letters, in place."""
    marks = np.flatnonzero(((codes >= 0x300) & (codes <= 0x36F)) | (codes == 0x3099) | (codes == 0x309A))
    text, done = to_text(codes) if len(marks) else "", 0
    for start in (marks - 1).tolist():
        if start >= done and (match := _COMBINED.match(text, start)):
            done = match.end()
            codes[start:done] = to_codes(_padded(unicodedata.normalize("NFC", match[0]), done - start))
    return codes


def _padded(text: str, length: int) -> str:
    return text[:length].ljust(length, FILLER)


@functools.lru_cache(4096)
def _unescaped(entity: str) -> str:
    name = entity[1:].replace("amp;", "")
    return _padded(html.unescape(f"&{name}").replace(SEPARATOR, " "), len(entity))


def _blank_tag(tag: re.Match[str]) -> str:
    return ("\n" if (tag[1] or "").lower() in _LINE_TAGS else " ").ljust(len(tag[0]))


def _without_hidden(text: str) -> str:
    """Blank scripts, style sheets and comments. One that never closes is only a mention, and stays."""
    pieces, done, end_of_text = [], 0, -1
    unclosed: set[str] = set()
    for opening in _HIDDEN.finditer(text):
        if opening.start() > end_of_text:
            end_of_text, unclosed = text.find("\x01", opening.end()) % (len(text) + 1), set()
        closer = f"</{opening[1].lower()}>" if opening[1] else "-->"
        if opening.start() < done or closer in unclosed:
            continue
        if closing := re.compile(closer, re.IGNORECASE).search(text, opening.end(), end_of_text):
            pieces += [text[done : opening.start()], " " * (closing.end() - opening.start())]
            done = closing.end()
        else:
            unclosed.add(closer)
    return "".join([*pieces, text[done:]])
