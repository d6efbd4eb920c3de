"""Sums over the stored shares, a block at a time and with no dense matrix."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from lda_cli.core.assignments import Assignments

BLOCK_DOCUMENTS = 2**16
BLOCK_ENTRIES = 2**20


@dataclass(frozen=True)
class Entries:
    """The listed shares of documents first to stop. Each document's come together, largest first."""

    first: int
    stop: int
    counts: np.ndarray  # per document
    rows: np.ndarray  # per entry, counted from `first`
    columns: np.ndarray
    shares: np.ndarray
    leading: np.ndarray  # the position of each assigned document's first entry


@dataclass(frozen=True)
class Moments:
    documents: np.ndarray  # the assigned ones, by group
    sums: np.ndarray  # of shares, groups by topics
    squares: np.ndarray


def entry_blocks(assignments: Assignments) -> Iterator[Entries]:
    size = max(1, min(BLOCK_DOCUMENTS, BLOCK_ENTRIES * len(assignments) // max(len(assignments.shares), 1)))
    for first in range(0, len(assignments), size):
        offsets = assignments.offsets[first : first + size + 1]
        counts, span = np.diff(offsets), slice(offsets[0], offsets[-1])
        rows = np.repeat(np.arange(len(counts)), counts)
        leading = offsets[:-1][counts > 0] - offsets[0]
        columns = assignments.columns[span].astype(np.intp)
        yield Entries(first, first + len(counts), counts, rows, columns, assignments.shares[span], leading)


def share_moments(assignments: Assignments, codes_of: Callable[[int, int], np.ndarray], groups: int) -> Moments:
    """Sums by group and topic, where `codes_of(first, stop)` gives each document's group from 0.

    A share too small to be listed counts as an even part of what its document has left over.
    """
    k = len(assignments.topic_ids)
    documents, sums, squares = np.zeros(groups, np.int64), np.zeros((groups, k)), np.zeros((groups, k))
    for block in entry_blocks(assignments):
        codes, assigned = codes_of(block.first, block.stop).astype(np.intp), block.counts > 0
        shares = block.shares.astype(np.float64)
        left_over = np.maximum(1 - np.bincount(block.rows, shares, len(codes)), 0) * assigned
        unlisted = left_over / np.maximum(k - block.counts, 1)
        cells = codes[block.rows] * k + block.columns
        documents += np.bincount(codes[assigned], minlength=groups)
        for total, listed, rest in ((sums, shares, unlisted), (squares, shares**2, unlisted**2)):
            total += np.bincount(codes, rest, groups)[:, None]
            total += np.bincount(cells, listed - rest[block.rows], groups * k).reshape(groups, k)
    return Moments(documents, sums, squares)
