"""The Chinese libraries: jieba in either of its builds, and OpenCC."""

import functools
import importlib
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple


class Segmenter(NamedTuple):
    cut: Callable[[str], list[str]]
    tag: Callable[[str], list[tuple[str, str]]]
    knows: Callable[[str], Any]  # true for a word of its dictionary


@functools.cache
def segmenter(name: str) -> Segmenter:
    if name == "rjieba":
        import rjieba

        return Segmenter(rjieba.cut, rjieba.tag, rjieba.has_word)
    jieba = _quietly_imported("jieba")
    original = jieba.Tokenizer()
    # Its own start-up shares one cache file between all users, and reading that is no faster than this.
    original.FREQ, original.total = original.gen_pfdict(original.get_dict_file())
    original.initialized = True
    tagger = functools.cache(lambda: _quietly_imported("jieba.posseg").POSTokenizer(original))
    return Segmenter(original.lcut, lambda text: list(map(tuple, tagger().cut(text))), original.FREQ.get)


def _quietly_imported(name: str) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about pkg_resources, and escapes in its patterns
        return importlib.import_module(name)


@functools.cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC("t2s").convert


def simplified(text: str) -> str:
    """The text in simplified characters, of the same length."""
    convert = _converter()
    converted = convert(text)
    return converted if len(converted) == len(text) else "".join(convert(c)[:1] or c for c in text)
