"""The tables that have a row for each document or word, streamed as Arrow batches."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from lda_cli.analyze.entries import Entries, entry_blocks
from lda_cli.analyze.groups.values import shown_value
from lda_cli.analyze.run_data import RunData
from lda_cli.analyze.signs import shown_weights
from lda_cli.analyze.tally import rests_on_few_words
from lda_cli.analyze.words import WordUse
from lda_cli.core.arrays import top_indices
from lda_cli.core.arrow_arrays import lists, numbers, strings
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

    topic_ids, other_topics = np.array(run.topics.ids), _OtherTopics(run)
    for block in entry_blocks(run.assignments):
        assigned = block.counts > 0
        main, share = np.zeros(len(assigned), np.int32), np.zeros(len(assigned))
        main[assigned], share[assigned] = block.columns[block.leading], _steps(block.shares[block.leading]) / STEPS
        columns = {
            "id": _ids(run, block),
            "topic_id": numbers(topic_ids[main], assigned),
            "share": numbers(share, assigned),
            "topic_name": _coded(numbers(main, assigned), names),
            "other_topics": other_topics.of(block),
            "few_words": numbers(rests_on_few_words(run, block.first, block.stop).view(np.int8), assigned),
        }
        for name in run.documents.column_names:
            header = name
            while header.casefold() in map(str.casefold, columns):
                header = f"input_{header}"
            cells = run.documents.column(name)[block.first : block.stop].combine_chunks().dictionary_encode()
            columns[header] = _coded(
                cells.indices, [shown_value(run, name, cell) for cell in cells.dictionary.to_pylist()]
            )
        yield pa.RecordBatch.from_arrays(list(columns.values()), list(columns))


class _OtherTopics:
    """Each document's further shares as JSON, put together from ready-made pieces."""

    def __init__(self, run: RunData) -> None:
        self._floor = run.settings.postprocess.min_topic_prob
        self._keys = strings(f'"{topic_id}":' for topic_id in run.topics.ids)
        self._figures = strings(str(step / STEPS) for step in range(STEPS + 1))

    def of(self, block: Entries) -> pa.Array:
        import pyarrow.compute as pc

        opening, comma, closing, nothing = strings(["{", ",", "}", ""])
        further = block.shares > self._floor
        further[block.leading] = False
        keys = self._keys.take(numbers(block.columns[further]))
        pairs = pc.binary_join_element_wise(keys, self._figures.take(numbers(_steps(block.shares[further]))), nothing)
        joined = pc.binary_join(lists(pairs, np.bincount(block.rows[further], minlength=len(block.counts))), comma)
        return pc.binary_join_element_wise(opening, joined, closing, nothing)


def _document_topics(run: RunData, names: list[str]) -> Iterator[pa.RecordBatch]:
    import pyarrow as pa

    for block in entry_blocks(run.assignments):
        kept = block.shares > run.settings.postprocess.min_topic_prob
        kept[block.leading] = True
        columns = [
            _ids(run, block).take(numbers(block.rows[kept])),
            numbers(np.array(run.topics.ids)[block.columns[kept]]),
            _coded(numbers(block.columns[kept]), names),
            numbers(_steps(block.shares[kept]) / STEPS),
        ]
        yield pa.RecordBatch.from_arrays(columns, ["id", "topic_id", "topic_name", "share"])


def _topic_words(run: RunData, use: WordUse, names: list[str]) -> Iterator[pa.RecordBatch]:
    """Each topic's words by weight, down to those that it is expected to have used half a time."""
    import pyarrow as pa

    words = strings(map(run.hide, run.topics.vocabulary.words))
    for row, topic_id in enumerate(run.topics.ids):
        weights = use.topic_word[row]
        count = max(int((weights * use.sizes[row] >= 0.5).sum()), run.settings.postprocess.top_words_per_topic)
        word_ids = top_indices(weights, count)
        columns = [
            numbers(np.full(len(word_ids), topic_id)),
            _coded(numbers(np.zeros(len(word_ids), np.int32)), [names[row]]),
            words.take(numbers(word_ids)),
            numbers(shown_weights(run, row, word_ids)),
            numbers(use.exclusivity(row, word_ids).astype(np.float64).round(4)),
        ]
        yield pa.RecordBatch.from_arrays(columns, ["topic_id", "topic_name", "word", "weight", "exclusivity"])


def _steps(shares: np.ndarray) -> np.ndarray:
    return np.rint(np.minimum(shares, 1) * STEPS).astype(np.int32)


def _ids(run: RunData, block: Entries) -> pa.Array:
    return run.documents.arrow["id"][block.first : block.stop].combine_chunks()


def _coded(codes: pa.Array, texts: list[str]) -> pa.Array:
    import pyarrow as pa

    return pa.DictionaryArray.from_arrays(codes, strings(texts))
