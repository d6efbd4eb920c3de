"""From texts to tokens. A block of texts is worked on as one array, yet no text affects another's tokens."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import chain, compress, count

import numpy as np

from lda_cli.core.arrays import offsets_of
from lda_cli.text.characters import GAP, HAN, KANA, LETTER, SEPARATOR, SPACE, STOP, TERM, kinds_of, to_text
from lda_cli.text.chinese import chinese_pieces, segmenter
from lda_cli.text.hashing import hash_runs, hash_word
from lda_cli.text.japanese import japanese_pieces
from lda_cli.text.language import FunctionWords, choose_japanese, count_between, profile_of, unspaced_evidence
from lda_cli.text.lexicon import Lexicon, lexicon_for
from lda_cli.text.markup import plain_text
from lda_cli.text.noise import find_noise
from lda_cli.text.rules import Rules
from lda_cli.text.spaced import Pieces, spaced_pieces
from lda_cli.text.terms import Terms
from lda_cli.text.tokens import Block, Tokens

_BETWEEN = f"\n{SEPARATOR}\n"
SURVEY_TEXTS = 2000
_SURVEY_LENGTH = 400


class Page:
    """Texts laid end to end and cleaned. Text t lies between bounds[t] and bounds[t + 1]."""

    def __init__(self, texts: list[str]) -> None:
        joined = _BETWEEN.join(["", *(text.replace(SEPARATOR, " ") for text in texts), ""])
        self.codes, self._origins = plain_text(joined)
        self.bounds = np.flatnonzero(self.codes == ord(SEPARATOR))
        self.noise = list(find_noise(self.codes))
        for start, end, _ in self.noise:
            self.codes[start:end] = ord("|")

    def in_first_text(self, places: np.ndarray) -> np.ndarray:
        """Where places on the page were in the first text as it was given."""
        return (places if self._origins is None else self._origins[places]) - len(_BETWEEN)


@dataclass(frozen=True)
class Cut:
    """A page's pieces in reading order, kept or not. Piece p is words[ids[p]], judged by lexicons[ids[p]]."""

    page: Page
    kinds: np.ndarray
    ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    groups: list[tuple[Lexicon, list[str]]]  # the distinct pieces, in the order of their ids
    languages: list[str]  # by text; empty where a text has no letters


def _numbered(words: list[str]) -> tuple[list[str], np.ndarray]:
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, words), np.int32, len(words))
    return list(numbers), ids


class Tokenizer:
    """Calling it is a pure function of the rules and the texts; what it remembers only makes it faster."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.terms = Terms(rules)
        self._function_words = FunctionWords(rules)
        self._lexicons: dict[str, Lexicon] = {}

    def __reduce__(self) -> tuple[type, tuple[Rules]]:
        return Tokenizer, (self.rules,)

    def lexicon(self, language: str) -> Lexicon:
        if language not in self._lexicons:
            self._lexicons[language] = lexicon_for(language, self.rules, self.terms)
        return self._lexicons[language]

    def __call__(self, texts: list[str]) -> Block:
        return _as_given(texts) if self.rules.pretokenized else self.block(self.cut(texts))[0]

    def cut(self, texts: list[str]) -> Cut:
        page = Page(texts)
        term_ends = self.terms.mark(page.codes)
        kinds = kinds_of(page.codes)
        size, chinese, japanese = unspaced_evidence(page.codes, kinds, page.bounds)
        japanese = choose_japanese(self.rules.profile, chinese, japanese) & (size > 0)
        parts = self._unspaced(page, kinds, japanese) if size.any() else {}

        pieces = _spaced_and_terms(page.codes, kinds, term_ends)
        offsets = np.searchsorted(pieces.starts, page.bounds)
        words, ids = _numbered(pieces.words)
        languages = np.full(len(texts), usual := self._function_words.usual)
        unusual = self._function_words.unusual_texts(words, ids, offsets)
        languages[list(unusual)] = list(unusual.values())
        for language in sorted(set(unusual.values())):
            parts[language] = pieces.where(np.repeat(languages == language, np.diff(offsets)))
        rest = np.repeat(languages == usual, np.diff(offsets)) if unusual else slice(None)

        groups = [(self.lexicon(usual), words)]
        columns = [(ids[rest], pieces.starts[rest], pieces.ends[rest])]
        for language, part in parts.items():
            words, ids = _numbered(part.words)
            columns.append((ids + sum(len(group) for _, group in groups), part.starts, part.ends))
            groups.append((self.lexicon(language), words))
        ids, starts, ends = map(np.concatenate, zip(*columns, strict=True))
        order = np.argsort(starts, kind="stable") if parts else slice(None)

        languages = np.where(size >= np.diff(offsets), np.where(japanese, "ja", "zh"), languages)
        languages[size + np.diff(offsets) == 0] = ""
        return Cut(page, kinds, ids[order], starts[order], ends[order], groups, languages.tolist())

    def _unspaced(self, page: Page, kinds: np.ndarray, japanese: np.ndarray) -> dict[str, Pieces]:
        parts = {}
        chinese = kinds >= HAN
        # A lone letter may belong to the word beside it (A股, T恤).
        at = np.flatnonzero(kinds == LETTER)
        beside = np.minimum(kinds[at - 1], kinds[at + 1]), np.maximum(kinds[at - 1], kinds[at + 1])
        lone = at[(beside[1] >= HAN) & ((beside[0] < LETTER) | (beside[0] >= HAN)) & (page.codes[at] < 128)]
        chinese[lone] = True
        if japanese.any():
            bounds = list(zip(page.bounds[:-1][japanese].tolist(), page.bounds[1:][japanese].tolist(), strict=True))
            parts["ja"] = japanese_pieces(to_text(page.codes), bounds, frozenset(self.rules.stopwords["ja"]))
            chinese[page.bounds[0] : page.bounds[-1]] &= np.repeat(~japanese, np.diff(page.bounds))
        if chinese.any():
            engine, tags = segmenter(self.rules.segmenter), tuple(self.rules.parts_of_speech)
            parts["zh"] = chinese_pieces(page.codes, chinese, engine, tags)
        return parts

    def block(self, cut: Cut) -> tuple[Block, np.ndarray]:
        """The tokens of a cut page, and which of its pieces they are."""
        records, forms = [], []
        for lexicon, words in cut.groups:
            records.append(lexicon.records(words))
            forms += map(lexicon.forms.__getitem__, compress(words, records[-1]["key"].tolist()))
        keys, letters, alone = (np.concatenate([r[field] for r in records]) for field in ("key", "letters", "alone"))
        is_word = keys != 0
        kept = np.flatnonzero(is_word[cut.ids])
        ids = cut.ids[kept]
        offsets = np.searchsorted(cut.starts[kept], cut.page.bounds)
        breaks = _breaks(cut, kept, offsets, alone[ids])
        tokens = Tokens((np.cumsum(is_word, dtype=np.int32) - 1)[ids], breaks, offsets, keys[is_word])

        spelt = np.flatnonzero((letters != 0)[cut.ids])
        digests = hash_runs(letters[cut.ids[spelt]], np.searchsorted(cut.starts[spelt], cut.page.bounds))
        return Block(tokens, "\n".join(forms), digests, dict(Counter(filter(None, cut.languages)))), kept


def _spaced_and_terms(codes: np.ndarray, kinds: np.ndarray, term_ends: dict[int, int]) -> Pieces:
    if not term_ends:
        return spaced_pieces(codes, kinds)
    at = np.array(list(term_ends))
    kinds[at] = GAP
    pieces = spaced_pieces(codes, kinds)
    kinds[at] = TERM
    words = [*pieces.words, *to_text(codes[at])]
    starts, ends = np.append(pieces.starts, at), np.append(pieces.ends, list(term_ends.values()))
    order = np.argsort(starts, kind="stable")
    return Pieces([words[i] for i in order.tolist()], starts[order], ends[order])


def _breaks(cut: Cut, kept: np.ndarray, offsets: np.ndarray, alone: np.ndarray) -> np.ndarray:
    """The strongest break between each kept piece and the next one in its text."""
    if not len(kept):
        return np.zeros(0, np.uint8)
    starts, ends = cut.starts[kept], cut.ends[kept]
    stretches = np.column_stack([ends, np.append(starts[1:], 0)])
    filled = np.diff(offsets) > 0
    last = offsets[1:][filled] - 1
    stretches[last, 1] = cut.page.bounds[1:][filled]
    breaks = np.maximum.reduceat(cut.kinds * (cut.kinds < LETTER), stretches.ravel())[::2].copy()

    # No phrase spans a dropped word, a stray kana or a space between Chinese words.
    unspaced = (cut.kinds[ends[:-1] - 1] >= KANA) & (cut.kinds[starts[1:]] >= KANA)
    apart = (np.diff(kept) > 1) | alone[1:] | alone[:-1] | (unspaced & (starts[1:] > ends[:-1]))
    breaks[:-1][apart & (breaks[:-1] == SPACE)] = GAP
    breaks[last] = np.maximum(breaks[last], STOP)
    return breaks


def _as_given(texts: list[str]) -> Block:
    documents = [text.split() for text in texts]
    words, ids = _numbered(list(chain.from_iterable(documents)))
    keys = np.array(list(map(hash_word, words)), np.uint64)
    offsets = offsets_of(np.array(list(map(len, documents)), np.int64))
    tokens = Tokens(ids, np.full(len(ids), STOP, np.uint8), offsets, keys)
    return Block(tokens, "\n".join(f"{word} {word}" for word in words), np.zeros(len(texts), np.uint64), {})


def with_languages(rules: Rules, sample: list[str], setting: str) -> tuple[Rules, str]:
    """The rules with the profile of the corpus that `sample` is from, and the commonest language in it."""
    page = Page([text[:_SURVEY_LENGTH] for text in sample])
    kinds = kinds_of(page.codes)
    size, chinese, japanese = unspaced_evidence(page.codes, kinds, page.bounds)
    pieces = spaced_pieces(page.codes, kinds)
    words, ids = _numbered(pieces.words)
    function_words = FunctionWords(rules)
    unusual = function_words.unusual_texts(words, ids, np.searchsorted(pieces.starts, page.bounds))
    telling = count_between(pieces.starts[function_words.has_any(words)[ids]], page.bounds) > size
    evidence = Counter(unusual.get(t, function_words.usual) for t in np.flatnonzero(telling).tolist())
    evidence.update(zh=int(chinese.sum()), ja=int(japanese.sum()))
    profile = profile_of(evidence, len(sample), setting)
    mostly_unspaced = 2 * np.count_nonzero(size > count_between(pieces.starts, page.bounds)) > len(sample)
    main = (profile.unspaced if mostly_unspaced else profile.spaced)[0]
    return replace(rules, profile=profile), main if setting == "auto" else setting
