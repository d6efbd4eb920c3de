"""Chinese: jieba's words, found in the simplified spelling and shown as they were written."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

import numpy as np

from lda_cli.core.arrays import offsets_of
from lda_cli.text.cleaning.characters import to_codes, to_text
from lda_cli.text.rules import Rules
from lda_cli.text.words.lexicon import NUMBER, STOPWORD, STRAY, USER_STOPWORD, Lexicon, Term, Verdict, dropped
from lda_cli.text.words.pieces import UNWANTED, Pieces, numbered
from lda_cli.text.words.segmenter import segmenter, simplified

_LONGEST_RUN = 2000  # jieba's time is quadratic in the length of some runs
_RUNS_AT_ONCE = 100  # a call costs as much as cutting a short run

_NUMERALS = "零〇一二两三四五六七八九十百千万亿几半"
_QUANTITY = re.compile(
    rf"[第近约好]?[{_NUMERALS}]+[多余来]?个?(?:[个次天年月日号岁元块遍件位名条张台份种类点分秒周倍米斤家只款句层页场届根碗盒杯瓶袋股颗粒片]"
    rf"|小时|分钟|星期|块钱|美元)?[多半]?|[{_NUMERALS}]+分之[{_NUMERALS}点]+|点[多半钟]|[多个]?(?:小时|分钟|月份|块钱|[万亿]元|多[万亿元年]元?)"
)
_DEGREE = re.compile(r"非常|特别|比较|有点|超级|[很太挺真超蛮好较更最]")
_GLUE = "的了吗呢吧啊呀哦啦我你他她它这那就都也还很太挺又是在给把被让"
_GLUE_AFTER = "得着个"
_GLUE_BEFORE = _GLUE + "员们者儿"  # with suffixes, which belong to the word before: 快递/员点/了
_MERE_DEGREE = ("很", "非常")  # the others also start real words: 太平洋, 特别行政区
# Most words neither start nor end with one of these, and need no closer look.
_TELLING_FIRST = frozenset(f"{_NUMERALS}{_GLUE_BEFORE}第近约好多个小分月点块非特比有超真蛮较更最妳{UNWANTED}")
_TELLING_LAST = frozenset(f"{_GLUE}{_GLUE_AFTER}著")


def chinese_pieces(codes: np.ndarray, chinese: np.ndarray, rules: Rules) -> Pieces:
    """Segment the characters that the mask `chinese` marks.

    A piece is the simplified word; if it was written otherwise, a space and that spelling follow.
    """
    written = to_text(np.where(chinese, codes, np.uint32(ord(" "))))
    text = simplified(written)
    words, ids = numbered(chain(" ", _cut(text, rules)))
    words, ids = words[1:], ids[ids > 0] - 1  # without the space, which is number 0
    lengths = np.array([len(word.lstrip(UNWANTED)) for word in words] if rules.parts_of_speech else [*map(len, words)])
    lengths = lengths[ids]
    starts = np.flatnonzero(chinese)[offsets_of(lengths)[:-1]]
    ends = starts + lengths
    if text != written:
        converted = np.flatnonzero(to_codes(text) != to_codes(written))
        at = np.searchsorted(starts, converted, "right") - 1
        spellings, numbers = numbered(
            f"{words[word]} {written[start:end]}"
            for word, start, end in zip(ids[at].tolist(), starts[at].tolist(), ends[at].tolist(), strict=True)
        )
        ids[at] = len(words) + numbers
        words += spellings
    return Pieces(words, ids, starts, ends)


def _cut(text: str, rules: Rules) -> Iterator[str]:
    engine, tags = segmenter(rules.segmenter), tuple(rules.parts_of_speech)
    runs = text.split()
    if max(map(len, runs), default=0) > _LONGEST_RUN:
        runs = re.findall(rf"\S{{1,{_LONGEST_RUN}}}", text)
    if not tags:
        groups = (" ".join(runs[first : first + _RUNS_AT_ONCE]) for first in range(0, len(runs), _RUNS_AT_ONCE))
        return chain.from_iterable(map(engine.cut, groups))
    return (word if tag.startswith(tags) else UNWANTED + word for run in runs for word, tag in engine.tag(run))


class ChineseLexicon(Lexicon):
    def __init__(self, language: str, rules: Rules, listed: Mapping[str, Term]) -> None:
        super().__init__(language, rules, listed)
        self._stopwords = frozenset(rules.stopwords["zh"])
        self._single = frozenset(rules.single_characters)
        self._named = self._stopwords.union(self.user_stopwords, listed)
        self._knows = segmenter(rules.segmenter).knows

    def judge(self, piece: str) -> Verdict:
        first, last = piece[0], piece[-1]
        if not (
            first == last
            or first in _TELLING_FIRST
            or last in _TELLING_LAST
            or piece in self._named
            or min(piece) < "〇"
        ):
            return piece, piece, "", False
        word, _, written = piece.lstrip(UNWANTED).partition(" ")
        word, written = word.lower(), written or word
        if term := self.listed.get(word):
            return self.as_listed(term)
        if first == UNWANTED:
            return dropped("not among text.parts_of_speech")
        if (
            len(word) == 1
            and not word.isascii()
            and word not in self._single
            and (word not in self._named or word in _NUMERALS)
        ):
            return word, written, STRAY, False
        if reason := self._fault(word):
            return dropped(reason)
        core = self._core(word)
        if core != word and (reason := self._fault(core)):
            return dropped(reason)
        start = word.find(core)
        return core, written[start : start + len(core)], "", core != word

    def _core(self, word: str) -> str:
        """The segmenter glues function words to their neighbours: 太慢, 很漂亮, 送的."""
        if degree := _DEGREE.match(word):
            bare = word[degree.end() :]
            if bare in self._single or (degree[0] in _MERE_DEGREE and (len(bare) > 1 or bare in self._stopwords)):
                return bare
            if len(bare) == 1 and bare not in self._stopwords and bare not in _GLUE:
                return word  # 很差 says more than nothing
        if (word[0] in _GLUE_BEFORE or word[-1] in _GLUE + _GLUE_AFTER) and not self._knows(word):
            return word.lstrip(_GLUE_BEFORE).rstrip(_GLUE + _GLUE_AFTER)
        return word

    def _fault(self, word: str) -> str:
        if word in self.user_stopwords:
            return USER_STOPWORD
        if word in self._stopwords or word.replace("著", "着").replace("妳", "你") in self._stopwords:
            return STOPWORD
        if len(word) < 2:
            return "" if word in self._single else "too short"
        if _QUANTITY.fullmatch(word):
            return NUMBER
        return STOPWORD if word[0] in self._stopwords and not word.strip(word[0]) else ""
