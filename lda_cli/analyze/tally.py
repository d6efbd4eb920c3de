"""How large each topic is, and a sample of documents for the work that need not see them all."""

from dataclasses import dataclass

import numpy as np

from lda_cli.analyze.entries import entry_blocks, share_moments
from lda_cli.analyze.run_data import RunData

FEW_WORDS = 3  # a document with fewer known words than this is flagged


@dataclass(frozen=True)
class Tally:
    """Arrays follow `run.topics.ids`."""

    assigned: int
    few_words: int
    docs_count: np.ndarray
    main_count: np.ndarray
    share: np.ndarray
    spread: np.ndarray
    mean_main_share: float


def tally(run: RunData) -> Tally:
    k = len(run.topics.ids)
    docs_count, main_count = np.zeros(k, np.int64), np.zeros(k, np.int64)
    few_words, main_share = 0, 0.0
    for block in entry_blocks(run.assignments):
        docs_count += np.bincount(block.columns[block.shares > run.settings.postprocess.min_topic_prob], minlength=k)
        main_count += np.bincount(block.columns[block.leading], minlength=k)
        main_share += float(block.shares[block.leading].sum(dtype=np.float64))
        few_words += int(np.count_nonzero(rests_on_few_words(run, block.first, block.stop) & (block.counts > 0)))
    moments = share_moments(run.assignments, lambda first, stop: np.zeros(stop - first, np.intp), 1)
    assigned, sums = int(moments.documents[0]), moments.sums[0]
    spread = sums**2 / np.maximum(moments.squares[0], 1e-12)
    share = sums / max(sums.sum(), 1e-12)
    return Tally(assigned, few_words, docs_count, main_count, share, spread, main_share / max(assigned, 1))


def rests_on_few_words(run: RunData, first: int, stop: int) -> np.ndarray:
    return np.diff(run.corpus.offsets[first : stop + 1]) < FEW_WORDS


@dataclass(frozen=True)
class Sample:
    rows: np.ndarray  # in order
    columns: np.ndarray  # each one's main topic
    shares: np.ndarray  # and its share there


def sample_rows(run: RunData, size: int) -> np.ndarray:
    total = len(run.corpus)
    if total <= size:
        return np.arange(total)
    return np.unique(np.random.default_rng(run.settings.model.random_state).integers(0, total, size))


def sample_assigned(run: RunData, size: int) -> Sample:
    offsets, rows = run.assignments.offsets, sample_rows(run, size)
    rows = rows[offsets[rows + 1] > offsets[rows]]
    return Sample(rows, run.assignments.columns[offsets[rows]].astype(np.intp), run.assignments.shares[offsets[rows]])
