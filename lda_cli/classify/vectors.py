"""A text's mean word vector, from vectors that were trained here or read from a file."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from lda_cli.classify.grams import known_runs
from lda_cli.core.arrays import unit_rows
from lda_cli.core.corpus import Corpus
from lda_cli.core.errors import InputError
from lda_cli.models.tfidf import inverse_frequencies, tfidf
from lda_cli.text.hashing import HashIndex
from lda_cli.text.tokenizer import Tokenizer
from lda_cli.text.workers import chunks_of

MOST_PRETRAINED = 200_000  # such files list the commonest words first


def projected(rows: sparse.csr_array, table: np.ndarray) -> np.ndarray:
    """`rows @ table`, widening only the part of a float16 table that is needed."""
    used = np.unique(rows.indices)
    return rows[:, used] @ table[used].astype(np.float32)


@dataclass(frozen=True)
class WordVectors:
    words: HashIndex  # of the tokenizer's keys, so a pretrained word counts even if training never met it
    idf: np.ndarray
    table: np.ndarray  # float16

    @classmethod
    def of(cls, keys: np.ndarray, vectors: np.ndarray, tokenizer: Tokenizer, texts: list[str]) -> WordVectors:
        """Of several vectors for one key, the first is taken."""
        keys, firsts = np.unique(keys, return_index=True)
        words, table = HashIndex(keys), vectors[firsts]
        table = unit_rows(table - table.mean(axis=0)) * table.any(axis=1, keepdims=True)
        return cls(words, inverse_frequencies(_encode(texts, tokenizer, words)), table.astype(np.float16))

    def __call__(self, texts: list[str], tokenizer: Tokenizer) -> np.ndarray:
        return projected(tfidf(_encode(texts, tokenizer, self.words), self.idf), self.table)


def _encode(texts: list[str], tokenizer: Tokenizer, words: HashIndex) -> Corpus:
    blocks = [tokenizer(chunk).tokens for chunk in chunks_of(texts)]
    rows = np.repeat(np.arange(len(texts)), np.concatenate([block.lengths for block in blocks]))
    return known_runs((np.concatenate([block.keys[block.ids] for block in blocks]), rows), words, len(texts))


def read_pretrained(path: Path, tokenizer: Tokenizer, texts: list[str]) -> WordVectors:
    words, table = _read_word2vec(path)
    tokens = tokenizer(words).tokens
    single = np.flatnonzero(tokens.lengths == 1)
    if len(single):
        vectors = WordVectors.of(tokens.keys[tokens.ids[tokens.offsets[single]]], table[single], tokenizer, texts)
        if vectors.idf.min() < np.log(1 + len(texts)) + 0.5:  # the IDF of a word that no text holds is 0.5 more
            return vectors
    raise InputError(f"classify.vectors_path: {path} has no word of these texts. Use vectors for their language.")


def _read_word2vec(path: Path) -> tuple[list[str], np.ndarray]:
    from gensim.models import KeyedVectors

    binary = ".bin" in path.suffixes
    try:
        read = KeyedVectors.load_word2vec_format(
            str(path), binary=binary, limit=MOST_PRETRAINED, encoding="utf-8-sig", unicode_errors="replace"
        )
        # gensim would take the digits of a text file for the bytes of numbers.
        is_text = binary and not read.vectors[:1, :3].tobytes().strip(b"0123456789.-e ")
        if is_text or not read.vectors.size or not np.isfinite(read.vectors).all():
            raise ValueError
    except (OSError, EOFError, ValueError, MemoryError) as error:
        reason = getattr(error, "strerror", None) or (
            "it is not in word2vec format. The first line gives the numbers of words and of dimensions, spaces part "
            "the values, and only a binary file's name ends in .bin"
        )
        raise InputError(f"classify.vectors_path: cannot read {path}: {reason}.") from None
    return [word or "" for word in read.index_to_key], read.vectors
