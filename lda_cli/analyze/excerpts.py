"""A short, readable and safe quotation from a document."""

import html
import re
from bisect import bisect_left

from lda_cli.analyze.run_data import RunData
from lda_cli.core.masking import MASKS
from lda_cli.core.printable import one_line, width

COLUMNS = 280
READ = 1500  # characters from the start of a document in which to look
MARGIN = 300  # longer than any address or number, so that one cut in half is never shown

_TAG = re.compile(r"</?[A-Za-z][A-Za-z0-9]*(?:\s+[\w-]+=[^<>]{0,500})?\s*/?>")
_ENTITY = re.compile(r"&(?:#?\w{1,12};|nbsp)")
_MASK = re.compile("|".join(map(re.escape, MASKS)))
_SENTENCE_END = re.compile(r"[.!?] |[。！？]")


def excerpt(run: RunData, text: str, word_ids: set[int]) -> tuple[str, list[tuple[int, int]]]:
    """The stretch of a text that has most of these words, on one line and masked, and where they are in it."""
    plain = plain_text(text)
    shown = run.hide(plain[: READ + MARGIN])
    continues = len(plain) > READ + MARGIN or len(text) > 50 * READ
    masks = [match.span() for match in _MASK.finditer(shown)]
    if continues:
        shown = shown[: _clear_of(masks, max(len(shown) - MARGIN, 0))]
    spans = _disjoint([(start, end) for start, end, word_id in run.spans(shown) if word_id in word_ids], masks)

    start, end = _window(shown, [start for start, _ in spans], COLUMNS * len(shown) // max(width(shown), 1))
    end = _clear_of(masks, end)
    opening, closing = "…" * (start > 0), "…" * (continues or end < len(shown))
    shift = len(opening) - start
    highlights = [(first + shift, last + shift) for first, last in spans if start <= first and last <= end]
    return opening + shown[start:end] + closing, highlights


def plain_text(text: str) -> str:
    """On one line and without markup. Of a very long text, only the start."""
    return one_line(_ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub(" ", text[: 50 * READ])))


def _clear_of(masks: list[tuple[int, int]], cut: int) -> int:
    return next((end for start, end in masks if start < cut < end), cut)


def _disjoint(spans: list[tuple[int, int]], masks: list[tuple[int, int]]) -> list[tuple[int, int]]:
    kept: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if (not kept or kept[-1][1] <= start) and not any(start < last and first < end for first, last in masks):
            kept.append((start, end))
    return kept


def _window(text: str, marks: list[int], length: int) -> tuple[int, int]:
    """From the start of a sentence to the end of a word. The opening wins unless a later stretch is much richer."""
    if len(text) <= length:
        return 0, len(text)

    def richness(start: int) -> tuple[float, int]:
        count = bisect_left(marks, start + length) - bisect_left(marks, start)
        return count * (1 if start else 1.5), start if count else -start

    start = max([0, *(match.end() for match in _SENTENCE_END.finditer(text[:-1]))], key=richness)
    end = min(start + length, len(text))
    space = text.rfind(" ", end - 20, end + 1)
    return start, space if end < len(text) and space > start else end
