"""From texts to tokens. A block of texts is worked on as one array, yet no text affects another's tokens."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from lda_cli.core.arrays import offsets_of
from lda_cli.text.cleaning.characters import GAP, HAN, KANA, LETTER, OF, SPACE, STOP, kinds_of, to_text
from lda_cli.text.cleaning.page import Page
from lda_cli.text.hashing import hash_runs, hash_word
from lda_cli.text.rules import Rules
from lda_cli.text.tokens import Block, Tokens
from lda_cli.text.words.chinese import ChineseLexicon, chinese_pieces
from lda_cli.text.words.expressions import Expressions
from lda_cli.text.words.japanese import JapaneseLexicon, japanese_pieces
from lda_cli.text.words.language import FunctionWords, choose_japanese, unspaced_evidence
from lda_cli.text.words.lexicon import Lexicon
from lda_cli.text.words.pieces import Pieces, numbered
from lda_cli.text.words.spaced import spaced_pieces
from lda_cli.text.words.spaced_lexicon import SpacedLexicon
from lda_cli.text.words.terms import TermLexicon, Terms

_TERMS = "terms"
_OF = np.uint64(hash_word("of"))
_LEXICONS: dict[str, type[Lexicon]] = {"zh": ChineseLexicon, "ja": JapaneseLexicon, _TERMS: TermLexicon}


@dataclass(frozen=True)
class Cut:
    """A page cut into pieces, none of them dropped yet."""

    page: Page
    kinds: np.ndarray
    pieces: Pieces
    groups: list[tuple[Lexicon, list[str]]]  # pieces.words, divided among the lexicons that judge them
    languages: list[str]  # by text; empty where a text has no letters


class Tokenizer:
    """Calling it is a pure function of the rules and the texts; what it remembers only makes it faster."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.terms = Terms(rules)
        self._function_words = FunctionWords(rules)
        self._expressions = Expressions(rules)
        self._lexicons: dict[str, Lexicon] = {}

    def __reduce__(self) -> tuple[type, tuple[Rules]]:
        return Tokenizer, (self.rules,)

    def __call__(self, texts: list[str]) -> Block:
        return _as_given(texts) if self.rules.pretokenized else self.block(self.cut(texts))[0]

    def _lexicon(self, language: str) -> Lexicon:
        if language not in self._lexicons:
            self._lexicons[language] = _LEXICONS.get(language, SpacedLexicon)(language, self.rules, self.terms.listed)
        return self._lexicons[language]

    def cut(self, texts: list[str]) -> Cut:
        page = Page(texts)
        parts = {_TERMS: self.terms.take_from(page.codes)}
        kinds = kinds_of(page.codes)
        size, chinese, japanese = unspaced_evidence(page.codes, kinds, page.bounds)
        japanese = choose_japanese(self.rules.profile, chinese, japanese) & (size > 0)
        if japanese.any():
            bounds = np.column_stack([page.bounds[:-1], page.bounds[1:]])[japanese].tolist()
            parts["ja"] = japanese_pieces(to_text(page.codes), bounds, frozenset(self.rules.stopwords["ja"]))
        if (size[~japanese] > 0).any():
            parts["zh"] = chinese_pieces(page.codes, _chinese_characters(page, kinds, japanese), self.rules)

        spaced = spaced_pieces(page.codes, kinds)
        offsets = np.searchsorted(spaced.starts, page.bounds)
        unusual = self._function_words.unusual_texts(spaced, offsets)
        languages = np.full(len(texts), self._function_words.usual)
        languages[list(unusual)] = list(unusual.values())
        for language in sorted({self._function_words.usual, *unusual.values()}):
            parts[language] = spaced.where(np.repeat(languages == language, np.diff(offsets))) if unusual else spaced

        languages = np.where(size >= np.diff(offsets), np.where(japanese, "ja", "zh"), languages)
        languages[size + np.diff(offsets) == 0] = ""
        parts = {language: part for language, part in parts.items() if part.words} or {_TERMS: parts[_TERMS]}
        groups = [(self._lexicon(language), part.words) for language, part in parts.items()]
        return Cut(page, kinds, Pieces.interleaved(list(parts.values())), groups, languages.tolist())

    def block(self, cut: Cut) -> tuple[Block, np.ndarray]:
        """The tokens of a cut page, and which of its pieces they are."""
        records, lines = zip(*(lexicon.look_up(words) for lexicon, words in cut.groups), strict=True)
        keys, looks, letters, alone = (
            np.concatenate([part[field] for part in records]) for field in ("key", "look", "letters", "alone")
        )
        pieces, bounds = cut.pieces, np.searchsorted(cut.pieces.starts, cut.page.bounds)
        is_word = keys != 0
        is_kept = is_word[pieces.ids]
        is_kept[self._expressions.find(pieces, letters)] = False
        kept = np.flatnonzero(is_kept)
        ids, offsets = pieces.ids[kept], np.searchsorted(kept, bounds)
        breaks = _breaks(cut, kept, offsets, alone[ids], letters == _OF)
        tokens = Tokens((np.cumsum(is_word, dtype=np.int32) - 1)[ids], breaks, offsets, keys[is_word])

        spelt = np.flatnonzero((letters != 0)[pieces.ids])
        digests = hash_runs(letters, pieces.ids[spelt], np.searchsorted(spelt, bounds))
        return Block(tokens, b"".join(lines), looks[is_word], digests, np.array(cut.languages, "S2")), kept


def _chinese_characters(page: Page, kinds: np.ndarray, japanese: np.ndarray) -> np.ndarray:
    chinese = kinds >= HAN
    # A lone letter may belong to the word beside it: A股, T恤.
    at = np.flatnonzero(kinds == LETTER)
    lesser, greater = np.minimum(kinds[at - 1], kinds[at + 1]), np.maximum(kinds[at - 1], kinds[at + 1])
    chinese[at[(greater >= HAN) & ((lesser < LETTER) | (lesser >= HAN)) & (page.codes[at] < 128)]] = True
    if japanese.any():
        chinese[page.bounds[0] : page.bounds[-1]] &= np.repeat(~japanese, np.diff(page.bounds))
    return chinese


def _breaks(cut: Cut, kept: np.ndarray, offsets: np.ndarray, alone: np.ndarray, is_of: np.ndarray) -> np.ndarray:
    """The strongest break between each kept piece and the next one in its text."""
    if not len(kept):
        return np.zeros(0, np.uint8)
    starts, ends = cut.pieces.starts[kept], cut.pieces.ends[kept]
    stretches = np.column_stack([ends, np.append(starts[1:], 0)])
    filled = np.diff(offsets) > 0
    last = offsets[1:][filled] - 1
    stretches[last, 1] = cut.page.bounds[1:][filled]
    breaks = np.maximum.reduceat(cut.kinds * (cut.kinds < LETTER), stretches.ravel())[::2].copy()

    # No phrase spans a space between Chinese words, or a dropped word other than the one in "bank of america".
    steps = np.diff(kept)
    linked = np.flatnonzero(steps == 2)
    linked = linked[is_of[cut.pieces.ids[kept[linked] + 1]] & (breaks[linked] == SPACE)]
    breaks[linked], steps[linked] = OF, 1
    unspaced = (cut.kinds[ends[:-1] - 1] >= KANA) & (cut.kinds[starts[1:]] >= KANA)
    apart = (steps > 1) | alone[1:] | alone[:-1] | (unspaced & (starts[1:] > ends[:-1]))
    breaks[:-1][apart & (breaks[:-1] < GAP)] = GAP
    breaks[last] = np.maximum(breaks[last], STOP)
    return breaks


def _as_given(texts: list[str]) -> Block:
    documents = [text.split() for text in texts]
    words, ids = numbered(chain.from_iterable(documents))
    keys = np.array(list(map(hash_word, words)), np.uint64)
    offsets = offsets_of(np.array(list(map(len, documents)), np.int64))
    tokens = Tokens(ids, np.full(len(ids), STOP, np.uint8), offsets, keys)
    return Block(
        tokens,
        "\n".join(words).encode("utf-8", "replace"),
        keys,
        np.zeros(len(texts), np.uint64),
        np.zeros(len(texts), "S2"),
    )
