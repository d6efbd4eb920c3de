"""All that turns a new text into a model's word ids, exactly as in training."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import orjson

from lda_cli.core.arrays import offsets_of
from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.core.documents import Documents
from lda_cli.core.errors import InputError
from lda_cli.text.hashing import HashIndex
from lda_cli.text.rules import Rules
from lda_cli.text.tokenizer import Tokenizer
from lda_cli.text.tokens import Tokens, count_between
from lda_cli.text.vocabulary.patterns import Patterns, Units
from lda_cli.text.workers import CHUNK_CHARACTERS, WORTH_WORKERS, Workers, chunks_of

FILES = RULES, TABLES = "recipe.json", "recipe.npy"
_SMALLEST_SHARED_CHUNK = 2**15


@dataclass(frozen=True)
class Recipe:
    rules: Rules
    patterns: Patterns
    words: HashIndex
    word_ids: np.ndarray  # int32, for each of `words`; spellings that look the same share an id
    vocabulary: Vocabulary
    fingerprint: str  # of the settings that made it

    def save(self, folder: Path) -> None:
        """The vocabulary is not saved here, but `load` expects it in the same folder."""
        patterns = self.patterns
        tables = [index.hashes for index in (patterns.boilerplate, *patterns.phrases, patterns.kept, self.words)]
        about = {"rules": self.rules, "fingerprint": self.fingerprint, "tables": [len(table) for table in tables]}
        (folder / RULES).write_bytes(orjson.dumps(about))
        np.save(folder / TABLES, np.concatenate([*tables, self.word_ids.astype(np.uint64)]))

    @classmethod
    def load(cls, folder: Path) -> Recipe:
        try:
            about = orjson.loads((folder / RULES).read_bytes())
            *tables, word_ids = np.split(np.load(folder / TABLES), np.cumsum(about["tables"]))
            boilerplate, *phrases, kept, words = map(HashIndex, tables)
            rules, patterns = Rules.from_json(about["rules"]), Patterns(boilerplate, phrases, kept)
            recipe = cls(
                rules, patterns, words, word_ids.astype(np.int32), Vocabulary.load(folder), about["fingerprint"]
            )
            if len(word_ids) != len(words) or recipe.word_ids.max() + 1 != len(recipe.vocabulary):
                raise ValueError("its vocabulary is another model's")
        except (OSError, EOFError, ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"The model in {folder} is damaged ({error}). Train again with `lda run --fresh`."
            ) from error
        return recipe

    @functools.cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer(self.rules)

    def encode(self, texts: list[str]) -> Corpus:
        return self._corpus(map(self.encode_chunk, chunks_of(texts)))

    def encode_stream(self, batches: Iterable[Documents], workers: int) -> Iterator[tuple[Documents, Corpus]]:
        """Each batch is answered before the next is asked for, so a slow pipe is never kept waiting."""
        seen = 0
        with Workers() as pool:
            for batch in batches:
                size = sum(map(len, batch.texts))
                seen += size
                if seen >= WORTH_WORKERS:
                    pool.start(workers)
                share = min(max(size // (2 * workers), _SMALLEST_SHARED_CHUNK), CHUNK_CHARACTERS)
                chunks = chunks_of(batch.texts, share if seen >= WORTH_WORKERS else CHUNK_CHARACTERS)
                yield batch, self._corpus(pool.map(self.encode_chunk, chunks))

    def encode_chunk(self, texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """The word ids of some texts, end to end, and how many each has."""
        units, chosen, ids = self._identify(self._tokenizer(texts).tokens)
        return ids, count_between(chosen, units.tokens.offsets)

    def spans(self, text: str) -> list[tuple[int, int, int]]:
        """Where in the text each of its words starts and ends, and its id."""
        if self.rules.pretokenized:
            tokens = self._tokenizer([text]).tokens
            starts, ends = np.array([match.span() for match in re.finditer(r"\S+", text)], np.int64).reshape(-1, 2).T
        else:
            cut = self._tokenizer.cut([text])
            block, kept = self._tokenizer.block(cut)
            tokens, starts, ends = (
                block.tokens,
                *map(cut.page.in_first_text, (cut.pieces.starts[kept], cut.pieces.ends[kept])),
            )
        units, chosen, ids = self._identify(tokens)
        first, last = units.places[chosen], units.places[chosen + 1] - 1
        return list(zip(starts[first].tolist(), ends[last].tolist(), ids.tolist(), strict=True))

    def _identify(self, words: Tokens) -> tuple[Units, np.ndarray, np.ndarray]:
        units = self.patterns.apply(words)
        numbers = self.words.find(units.tokens.keys)[units.tokens.ids]
        chosen = units.choose(numbers)[0]
        return units, chosen, self.word_ids[numbers[chosen]]

    def _corpus(self, parts: Iterable[tuple[np.ndarray, np.ndarray]]) -> Corpus:
        ids, lengths = zip((np.zeros(0, np.int32), np.zeros(0, np.int64)), *parts, strict=True)
        return Corpus(np.concatenate(ids), offsets_of(np.concatenate(lengths)), self.vocabulary)
