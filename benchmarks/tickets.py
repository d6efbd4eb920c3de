"""Seeded corpora of any size, in English or Chinese: tickets of about 25 words on planted themes.

The words follow Zipf's law with a long tail, so the vocabulary keeps growing with the corpus, as real ones do. There
are function words, inflections, set phrases, signatures and repeated texts. A smaller corpus is the start of a larger.
"""

from importlib.resources import files
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lda_cli.core.arrays import offsets_of
from lda_cli.core.threads import stream_map

THEMES = 50
RARE_SHARE = 0.005  # of the documents, for the last theme
OWN_WORDS, BORROWED_WORDS = 60, 3000  # a theme's words: those that lead it, and those that others use too
COMMON, SHARED, ALL_WORDS = 1000, 40_000, 4_000_000
TAIL_SHARE, TAIL_EXPONENT = 0.05, 0.6  # Heaps' law with an exponent of about 0.6
TAIL_SCALE = 5000  # gives some 200,000 distinct words in a million documents
FUNCTION_SHARE, COMMON_SHARE, SIDE_THEME_SHARE = 0.33, 0.12, 0.1
SIGNED_SHARE, REPEATED_SHARE = 0.05, 0.02
DOCUMENTS_AT_ONCE = 10_000
_SLOTS = 2**16  # a distribution is a table of this many equally likely words

_FUNCTION_WORDS = {
    "en": "the to I and a my it is of for in was not that on you with have this but be at so we they from when",
    "zh": "的 了 我 是 在 也 就 都 和 你 还 吗 我们 这个 没有 但是 可以 已经 因为 所以 什么 还是 他们",
}
_SIGNATURE = {
    "en": " Sent from my mobile phone, please excuse any typing errors.",
    "zh": "感谢您的耐心等待，祝您生活愉快。",
}
_MARKS = {"en": [" ", ", ", ". ", "."], "zh": ["", "，", "。", "。"]}  # between words, clauses, sentences; at the end


class Tickets:
    def __init__(self, language: str, themes: int = THEMES, seed: int = 0) -> None:
        self.language, self.themes, self._seed = language, themes, seed
        random = np.random.default_rng(seed)
        content = _english_words(random) if language == "en" else _chinese_words(random)
        self._function_words = _FUNCTION_WORDS[language].split()
        self._words = pa.concat_arrays([content, pa.array([*self._function_words, *_MARKS[language]])])
        self._own = COMMON + random.permutation(themes * OWN_WORDS).reshape(themes, OWN_WORDS)
        pool = np.arange(COMMON + self._own.size, SHARED)
        borrowed = (random.choice(pool, BORROWED_WORDS, False, (1 / pool) / (1 / pool).sum()) for _ in range(themes))
        tables = [_zipf_table(np.append(own, more)) for own, more in zip(self._own, borrowed, strict=True)]
        function_words = ALL_WORDS + np.arange(len(self._function_words))
        self._tables = np.stack([*tables, _zipf_table(np.arange(COMMON)), _zipf_table(function_words)])
        sizes = 1 / (np.arange(themes - 1) + 10)
        self._theme_shares = np.append(sizes / sizes.sum() * (1 - RARE_SHARE), RARE_SHARE)

    def theme_words(self, theme: int) -> list[str]:
        """The words that only this theme uses."""
        return self._words.take(self._own[theme]).to_pylist()

    def write(self, path: Path, documents: int) -> None:
        """JSON Lines with id, text, created and region."""
        with path.open("wb") as file:
            for first, lines in stream_map(lambda n: (n, self._lines(n)), range(0, documents, DOCUMENTS_AT_ONCE), 2):
                wanted = lines[: documents - first]
                file.write(wanted.buffers()[2][: pc.sum(pc.binary_length(wanted)).as_py()])

    def _lines(self, first: int) -> pa.Array:
        random, n = np.random.default_rng([self._seed, first]), DOCUMENTS_AT_ONCE
        copied = np.where(random.random(n) < REPEATED_SHARE, random.integers(0, n, n), np.arange(n))
        days = np.datetime64("2024-01-01") + random.integers(0, 366, n)
        fields = (
            *('{"id":"T', pa.array(np.arange(first, first + n) + 1).cast(pa.string())),
            *('","text":"', self._texts(random, n).take(copied)),
            *('","created":"', pa.array(days).cast(pa.string())),
            *('","region":"', pa.array(["north", "south", "east", "west"]).take(random.integers(0, 4, n))),
        )
        return pc.binary_join_element_wise(*fields, '"}\n', "")

    def _texts(self, random: np.random.Generator, n: int) -> pa.Array:
        lengths = 3 + random.negative_binomial(4, 4 / 26, n)
        offsets = offsets_of(lengths)
        ids = self._word_ids(random, lengths)
        marks = random.integers(0, 16, len(ids), np.int32).clip(13) - 13
        marks[offsets[1:] - 1] = 3
        pieces = np.column_stack([ids, ALL_WORDS + len(self._function_words) + marks]).ravel()
        texts = pc.binary_join(pa.ListArray.from_arrays(2 * offsets, self._words.take(pieces)), "")
        signatures = pc.if_else(random.random(n) < SIGNED_SHARE, _SIGNATURE[self.language], "")
        return pc.binary_join_element_wise(texts, signatures, "")

    def _word_ids(self, random: np.random.Generator, lengths: np.ndarray) -> np.ndarray:
        main = random.choice(self.themes, len(lengths), p=self._theme_shares)
        side = random.integers(0, self.themes - 1, len(lengths))
        dice = random.random(lengths.sum(), np.float32)
        tail, function, common, aside = np.cumsum([TAIL_SHARE, FUNCTION_SHARE, COMMON_SHARE, SIDE_THEME_SHARE])
        tables = np.where(dice < aside, np.repeat(side, lengths), np.repeat(main, lengths))
        tables = np.where(dice < common, self.themes + (dice < function), tables)
        ids = self._tables.ravel()[tables * _SLOTS + random.integers(0, _SLOTS, len(dice), np.uint16)]
        # Every tenth common word opens a set phrase, which the next common word completes half of the time.
        opening = np.flatnonzero(ids[:-1] < COMMON)
        opening = opening[(ids[opening] % 10 == 5) & (random.random(len(opening)) < 0.5)]
        ids[opening + 1] = ids[opening] + 1
        rare = np.flatnonzero(dice < tail)
        ranks = TAIL_SCALE * random.pareto(TAIL_EXPONENT, len(rare))
        ids[rare] = COMMON + self._own.size + ranks % (ALL_WORDS - COMMON - self._own.size)
        return ids


def _zipf_table(words: np.ndarray) -> np.ndarray:
    ends = np.cumsum(1 / (np.arange(len(words)) + 3))
    return words[np.searchsorted(ends, (np.arange(_SLOTS) + 0.5) / _SLOTS * ends[-1])].astype(np.int32)


def _spelt(parts: list[str], numbers: np.ndarray, length: int) -> list[pa.Array]:
    return [pa.array(parts).take(numbers // len(parts) ** place % len(parts)) for place in range(length)]


def _english_words(random: np.random.Generator) -> pa.Array:
    """Made-up words that can be pronounced. Many of the shared ones are inflections of another."""
    syllables = [start + vowel for start in [*"bcdfghklmnprstvz", "br", "st", "pl", "tr"] for vowel in "aeiou"]
    endings = pa.array(["k", "m", "p", "x"])
    numbers = random.permutation(ALL_WORDS)
    inflected = np.arange(SHARED // 2, SHARED)
    numbers[inflected] = numbers[random.integers(COMMON + THEMES * OWN_WORDS, SHARED // 2, len(inflected))]
    suffixes = np.zeros(ALL_WORDS, np.int8)
    suffixes[inflected] = random.integers(1, 4, len(inflected))
    parts = *_spelt(syllables, numbers, 3), endings.take(numbers // len(syllables) ** 3)
    return pc.binary_join_element_wise(*parts, pa.array(["", "s", "ed", "ing"]).take(suffixes), "")


def _chinese_words(random: np.random.Generator) -> pa.Array:
    """The nouns and verbs of jieba's dictionary by frequency, and then made-up names that it lacks."""
    entries = [line.split() for line in (files("jieba") / "dict.txt").read_text(encoding="utf-8").splitlines()]
    entries.sort(key=lambda entry: -int(entry[1]))
    words = [word for word, _, tag in entries if 2 <= len(word) <= 4 and tag[0] in "nv" and not word.isascii()]
    characters = sorted({word[-1] for word, _, tag in entries[:50_000] if tag == "nr"})
    names = _spelt(characters, random.integers(0, len(characters) ** 3, ALL_WORDS - len(words)), 3)
    return pa.concat_arrays([pa.array(words), pc.binary_join_element_wise(*names, "")])


def cached(work: Path, language: str, documents: int, themes: int = THEMES) -> Path:
    path = work / f"tickets_{language}_{documents}_{themes}.jsonl"
    if not path.exists():
        work.mkdir(parents=True, exist_ok=True)
        Tickets(language, themes).write(partial := path.with_suffix(".partial"), documents)
        partial.rename(path)
    return path
