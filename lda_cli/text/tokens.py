"""Texts as arrays of tokens, a block at a time."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import DTypeLike

from lda_cli.core.arrays import offsets_of
from lda_cli.core.corpus import block_bounds
from lda_cli.text.hashing import FIT_IN_CACHE

_SIZES = struct.Struct("<4q")  # before a stored block: its texts, tokens, keys and bytes of forms


def count_between(places: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """How many of the sorted places fall in each text."""
    return np.diff(np.searchsorted(places, bounds))


def document_frequency(ids: np.ndarray, offsets: np.ndarray, size: int) -> np.ndarray:
    """How many texts each of `size` ids is in."""
    once_a_text = [ids[:0]]
    for first, stop in block_bounds(offsets, FIT_IN_CACHE):
        kind = np.int32 if size * (stop - first) < 2**31 else np.int64
        texts = np.repeat((np.arange(stop - first) * size).astype(kind), np.diff(offsets[first : stop + 1]))
        pairs = np.sort(texts + ids[offsets[first] : offsets[stop]])
        once_a_text.append((pairs - texts).take(np.flatnonzero(np.diff(pairs, prepend=kind(-1)) != 0)))
    return np.bincount(np.concatenate(once_a_text), minlength=size)


@dataclass(frozen=True)
class Tokens:
    """Text t is ids[offsets[t]:offsets[t + 1]]. Ids mean something only here; `keys` holds each one's hash."""

    ids: np.ndarray  # int32
    breaks: np.ndarray  # uint8: what follows each token, from SPACE (the next token does) to COLON
    offsets: np.ndarray
    keys: np.ndarray  # uint64; the forms of one word have different ids and the same key

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    def where(self, mask: np.ndarray) -> Tokens:
        """The same texts with only some of their tokens."""
        at = np.flatnonzero(mask)
        return Tokens(self.ids.take(at), self.breaks.take(at), np.searchsorted(at, self.offsets), self.keys)

    def texts(self, mask: np.ndarray) -> Tokens:
        """Only some of the texts."""
        if mask.all():
            return self
        chosen = np.repeat(mask, self.lengths)
        return Tokens(self.ids[chosen], self.breaks[chosen], offsets_of(self.lengths[mask]), self.keys)

    def document_frequency(self) -> np.ndarray:
        """How many texts each id is in."""
        return document_frequency(self.ids, self.offsets, len(self.keys))

    @classmethod
    def merged(cls, parts: Sequence[Tokens]) -> Tokens:
        """The texts of all parts, with one id for each key in use, in the order of the keys."""
        used = [np.bincount(part.ids, minlength=len(part.keys)) > 0 for part in parts]
        keys, numbers = np.unique(
            np.concatenate([part.keys[mask] for part, mask in zip(parts, used, strict=True)]), return_inverse=True
        )
        ids, first = [], 0
        for part, mask in zip(parts, used, strict=True):
            renumbered = np.zeros(len(mask), np.int32)
            renumbered[mask] = numbers[first : (first := first + int(mask.sum()))]
            ids.append(renumbered.take(part.ids))
        breaks, lengths = np.concatenate([p.breaks for p in parts]), np.concatenate([p.lengths for p in parts])
        return cls(np.concatenate(ids), breaks, offsets_of(lengths), keys)


@dataclass(frozen=True)
class Block:
    """What the tokenizer makes of some texts."""

    tokens: Tokens
    forms: bytes  # a line for each id: its key, then a space and the word as shown if that differs
    looks: np.ndarray  # uint64; a hash of each line
    digests: np.ndarray  # uint64; equal for texts that differ only in case, punctuation and numbers
    languages: np.ndarray  # S2; empty for a text with no letters

    def write(self, file: BinaryIO) -> None:
        """Append all but the digests to a file."""
        tokens = self.tokens
        ids, lengths = tokens.ids.astype(np.min_scalar_type(len(tokens.keys))), tokens.lengths.astype(np.int32)
        file.write(_SIZES.pack(len(tokens), len(ids), len(tokens.keys), len(self.forms)))
        for array in (ids, tokens.breaks, lengths, tokens.keys, self.looks, self.languages):
            file.write(array.tobytes())
        file.write(self.forms)


@dataclass(frozen=True)
class StoredBlock:
    rows: slice
    tokens: Tokens
    looks: np.ndarray
    forms: bytes
    languages: np.ndarray


def read_blocks(path: Path) -> Iterator[StoredBlock]:
    first = 0
    with path.open("rb") as file:

        def read(count: int, kind: DTypeLike) -> np.ndarray:
            return np.frombuffer(file.read(count * np.dtype(kind).itemsize), kind, count)

        while sizes := file.read(_SIZES.size):
            texts, length, words, form_bytes = _SIZES.unpack(sizes)
            ids, breaks = read(length, np.min_scalar_type(words)).astype(np.int32), read(length, np.uint8)
            tokens = Tokens(ids, breaks, offsets_of(read(texts, np.int32)), read(words, np.uint64))
            looks, languages = read(words, np.uint64), read(texts, "S2")
            yield StoredBlock(slice(first, first := first + texts), tokens, looks, file.read(form_bytes), languages)
