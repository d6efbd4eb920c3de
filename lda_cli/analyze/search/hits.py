"""Ranked rows as people see them."""

from collections.abc import Iterator

import numpy as np

from lda_cli.analyze.excerpts import COLUMNS, excerpt, plain_text
from lda_cli.analyze.run_data import RunData
from lda_cli.analyze.search.query import Hit

LEAD_IN = 40  # characters before a match
BATCH = 500


def describe_hits(
    run: RunData, names: dict[int, str], rows: np.ndarray, scores: np.ndarray, word_ids: set[int]
) -> Iterator[Hit]:
    for first in range(0, len(rows), BATCH):
        documents = run.documents.take(rows[first : first + BATCH])
        for place, (document_id, text) in enumerate(zip(documents.ids, documents.texts, strict=True)):
            row, score = int(rows[first + place]), round(float(scores[first + place]), 6)
            column = run.assignments.main(row, row + 1)[0][0]
            topic_id = run.topics.ids[column] if column >= 0 else None
            time = None if documents.times is None or np.isnat(documents.times[place]) else str(documents.times[place])
            matched = word_ids.intersection(run.corpus.document(row).tolist())
            topic = None if topic_id is None else names[topic_id]
            yield Hit(document_id, score, topic_id, topic, time, *_snippet(run, text, matched))


def _snippet(run: RunData, text: str, matched: set[int]) -> tuple[str, list[tuple[int, int]]]:
    """An excerpt is taken from near the start, so it may miss the only match."""
    snippet, marks = excerpt(run, text, matched)
    if marks or not matched or len(text) <= COLUMNS // 2:
        return snippet, marks
    # Masked before it is cut, since half a number would no longer be recognised.
    whole = run.hide(plain_text(text))
    match = next((start for start, _, word in run.spans(whole) if word in matched), 0)
    if match <= LEAD_IN:
        return snippet, marks
    start = whole.find(" ", match - LEAD_IN, match) + 1 or match - LEAD_IN
    return excerpt(run, "…" + whole[start:], matched)
