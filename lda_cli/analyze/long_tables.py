"""The tables that have a row for each document or word, streamed as Arrow batches."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from lda_cli.analyze.entries import Entries, entry_blocks
from lda_cli.analyze.group_values import shown_value
from lda_cli.analyze.run_data import RunData
from lda_cli.analyze.tally import rests_on_few_words
from lda_cli.analyze.words import WordUse
from lda_cli.core.arrays import offsets_of, top_indices
from lda_cli.core.findings import LongTables

if TYPE_CHECKING:
    import pyarrow as pa

STEPS = 10_000  # shares are written to four places


def long_tables(run: RunData, use: WordUse, names: dict[int, str]) -> LongTables:
    ordered = [names[topic_id] for topic_id in run.topics.ids]
    return LongTables(
        partial(_documents, run, ordered),
        partial(_document_topics, run, ordered),
        partial(_topic_words, run, use, ordered),
    )


def _documents(run: RunData, names: list[str]) -> Iterator[pa.RecordBatch]:
    import pyarrow as pa
    import pyarrow.compute as pc

    topic_ids, topic_names = pa.array(run.topics.ids), pa.array(names)
    keys = pa.array([f'"{topic_id}":' for topic_id in run.topics.ids])
    figures = pa.array([str(step / STEPS) for step in range(STEPS + 1)])
    for block in entry_blocks(run.assignments):
        assigned = block.counts > 0
        main, share = np.zeros(len(assigned), np.int32), np.zeros(len(assigned))
        main[assigned], share[assigned] = block.columns[block.leading], _steps(block.shares[block.leading]) / STEPS
        main_topic = pa.array(main, mask=~assigned)

        further = block.shares > run.settings.postprocess.min_topic_prob
        further[block.leading] = False
        counts = np.bincount(block.rows[further], minlength=len(assigned))
        pairs = pc.binary_join_element_wise(
            keys.take(block.columns[further]), figures.take(_steps(block.shares[further])), ""
        )
        lists = pa.ListArray.from_arrays(offsets_of(counts).astype(np.int32), pairs, mask=pa.array(counts == 0))
        columns = {
            "id": _ids(run, block),
            "topic_id": topic_ids.take(main_topic),
            "share": pa.array(share, mask=~assigned),
            "topic_name": pa.DictionaryArray.from_arrays(main_topic, topic_names),
            "other_topics": pc.binary_join_element_wise("{", pc.binary_join(lists, ","), "}", ""),
            "few_words": pa.array(rests_on_few_words(run, block.first, block.stop).view(np.int8), mask=~assigned),
        }
        for name in run.documents.column_names:
            header = name
            while header.casefold() in map(str.casefold, columns):
                header = f"input_{header}"
            columns[header] = _group_cells(run, name, block)
        yield pa.record_batch(columns)


def _steps(shares: np.ndarray) -> np.ndarray:
    return np.rint(np.minimum(shares, 1) * STEPS).astype(np.int32)


def _ids(run: RunData, block: Entries) -> pa.Array:
    return run.documents.arrow["id"][block.first : block.stop].combine_chunks()


def _group_cells(run: RunData, name: str, block: Entries) -> pa.Array:
    import pyarrow as pa

    cells = run.documents.column(name)[block.first : block.stop].combine_chunks().dictionary_encode()
    shown = [shown_value(run, name, cell) for cell in cells.dictionary.to_pylist()]
    return pa.DictionaryArray.from_arrays(cells.indices, pa.array(shown, pa.string()))


def _document_topics(run: RunData, names: list[str]) -> Iterator[pa.RecordBatch]:
    import pyarrow as pa

    topic_ids, topic_names = pa.array(run.topics.ids), pa.array(names)
    for block in entry_blocks(run.assignments):
        kept = block.shares > run.settings.postprocess.min_topic_prob
        kept[block.leading] = True
        columns = {
            "id": _ids(run, block).take(block.rows[kept]),
            "topic_id": topic_ids.take(block.columns[kept]),
            "topic_name": pa.DictionaryArray.from_arrays(block.columns[kept], topic_names),
            "share": pa.array(_steps(block.shares[kept]) / STEPS),
        }
        yield pa.record_batch(columns)


def _topic_words(run: RunData, use: WordUse, names: list[str]) -> Iterator[pa.RecordBatch]:
    """Each topic's words by weight, down to those that it is expected to have used half a time."""
    import pyarrow as pa

    words = pa.array([run.hide(word) for word in run.topics.vocabulary.words], pa.string())
    for row, topic_id in enumerate(run.topics.ids):
        weights = use.topic_word[row]
        count = max(int((weights * use.sizes[row] >= 0.5).sum()), run.settings.postprocess.top_words_per_topic)
        word_ids = top_indices(weights, count)
        columns = {
            "topic_id": pa.repeat(topic_id, len(word_ids)),
            "topic_name": pa.repeat(names[row], len(word_ids)),
            "word": words.take(word_ids),
            "weight": pa.array(weights[word_ids]),
            "exclusivity": pa.array(use.exclusivity(row, word_ids).astype(np.float64).round(4)),
        }
        yield pa.record_batch(columns)
