"""Telling running text from labels, codes, names and numbers."""

import re

_LOOKED_AT = 400  # characters of a cell
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3041-\u30ff\u3400-\u9fff]")
_WORD = re.compile(r"(?<!\S)[\"'(“‘¿¡]?[^\W\d_][^\s\d_/@=\\]*(?!\S)")
# Chinese and Japanese sentences have punctuation or particles; names and addresses of the same length have neither.
_SENTENCE_SIGN = re.compile(r"[，。！？、,!?…的了是很不没沒也吗嗎呢吧啊我你はがをにで]|[すたいる]$")
_FIGURE = re.compile(r"[-+#$€£¥]?\d[\d\s.,:/+%TZE年月日时分秒-]*(?:[AP]M)?")


def word_count(cell: str) -> float:
    start = cell[:_LOOKED_AT]
    spaced, characters = _UNSPACED.subn(" ", start)
    return characters / 2 + len(_WORD.findall(spaced))


def is_prose(cell: str) -> bool:
    start = cell[:_LOOKED_AT]
    if len(_UNSPACED.findall(start)) < 4:
        return word_count(start) >= 4
    return word_count(start) >= 3 and bool(_SENTENCE_SIGN.search(start))


def is_figure(cell: str) -> bool:
    """A number, date or time."""
    return len(cell) < 40 and bool(_FIGURE.fullmatch(cell.strip()))
