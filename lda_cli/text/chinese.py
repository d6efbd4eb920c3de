"""Chinese: jieba's words, found in the simplified spelling and returned as they were written."""

import functools
import logging
import re
import warnings
from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np

from lda_cli.core.arrays import offsets_of
from lda_cli.text.characters import to_codes, to_text
from lda_cli.text.spaced import Pieces

UNWANTED = "\t"  # put before a piece whose part of speech is not wanted
_LONGEST_RUN = re.compile(r"\S{1,2000}")  # jieba's time is quadratic in the length of some runs


@functools.cache
def _converter() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")


def simplified(text: str) -> str:
    """The text in simplified characters, of the same length."""
    converted: str = _converter().convert(text)
    if len(converted) == len(text):
        return converted
    return "".join(_converter().convert(character)[:1] or character for character in text)


class Segmenter:
    def __init__(self, name: str) -> None:
        self._name = name
        self._engine = _original_jieba() if name == "jieba" else __import__("rjieba")

    @property
    def cut(self) -> Callable[[str], list[str]]:
        return self._engine.lcut if self._name == "jieba" else self._engine.cut

    def tag(self, text: str) -> list[tuple[str, str]]:
        if self._name == "jieba":
            from jieba import posseg

            return [(word, tag) for word, tag in posseg.cut(text)]
        return self._engine.tag(text)

    def knows(self, word: str) -> bool:
        return bool(self._engine.get_FREQ(word) if self._name == "jieba" else self._engine.has_word(word))


segmenter = functools.cache(Segmenter)


def _original_jieba() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about pkg_resources, and escapes in its patterns
        import jieba

    jieba.setLogLevel(logging.CRITICAL)
    # Its own start-up shares a cache file between all users, and reading that is no faster than this.
    with jieba.dt.lock:
        if not jieba.dt.initialized:
            jieba.dt.FREQ, jieba.dt.total = jieba.dt.gen_pfdict(jieba.dt.get_dict_file())
            jieba.dt.initialized = True
    return jieba


def chinese_pieces(codes: np.ndarray, chinese: np.ndarray, engine: Segmenter, tags: tuple[str, ...]) -> Pieces:
    """Segment the characters that the mask `chinese` marks. With `tags`, other parts of speech are UNWANTED."""
    written = to_text(np.where(chinese, codes, np.uint32(ord(" "))))
    text = simplified(written)
    parts = text.split()
    if max(map(len, parts)) > 2000:
        parts = _LONGEST_RUN.findall(text)
    if tags:
        tagged = list(chain.from_iterable(map(engine.tag, parts)))
        words = [word for word, _ in tagged]
    else:
        words = list(chain.from_iterable(map(engine.cut, parts)))
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    starts = np.flatnonzero(chinese)[offsets_of(lengths)[:-1]]
    ends = starts + lengths
    if text != written:
        converted = np.flatnonzero(to_codes(text) != to_codes(written))
        for i in set((np.searchsorted(starts, converted, "right") - 1).tolist()):
            words[i] = written[starts[i] : ends[i]]
    if tags:
        words = [
            word if tag.startswith(tags) else UNWANTED + word for word, (_, tag) in zip(words, tagged, strict=True)
        ]
    return Pieces(words, starts, ends)
