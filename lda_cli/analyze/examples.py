"""Documents that are typical of a topic and unlike one another."""

import numpy as np

from lda_cli.analyze.excerpts import excerpt
from lda_cli.analyze.run_data import RunData
from lda_cli.analyze.tally import sample_assigned
from lda_cli.core.arrays import top_indices
from lda_cli.core.findings import Example

SAMPLE = 500_000
SHORTLIST = 50
ENOUGH_WORDS = 8
OPENING_WORDS = 120  # about what an excerpt is chosen from
ALL_EXAMPLES = 1500  # with very many topics each gets fewer
ALIKE = 0.6  # the most that two examples may have in common, as a part of all their words


def find_examples(run: RunData, top_words: list[np.ndarray]) -> list[list[Example]]:
    """For each of `run.topics.ids`, whose best word ids are given."""
    count = min(run.settings.report.examples, max(2, ALL_EXAMPLES // len(top_words)))
    sample = sample_assigned(run, SAMPLE)
    examples = []
    for column, word_ids in enumerate(top_words):
        led = sample.columns == column
        rows, shares = sample.rows[led], sample.shares[led]
        chosen = typical_rows(run, column, rows, shares, count)
        documents, wanted = run.documents.take(chosen), set(word_ids.tolist())
        quotes = [excerpt(run, text, wanted) for text in documents.texts]
        figures = zip(documents.ids, quotes, shares[np.searchsorted(rows, chosen)].tolist(), strict=True)
        examples.append([Example(document_id, text, share, marks) for document_id, (text, marks), share in figures])
    return examples


def typical_rows(run: RunData, column: int, rows: np.ndarray, shares: np.ndarray, count: int) -> list[int]:
    """The best `count` of some rows, given their shares in one topic. Near copies are passed over."""
    if not count or not len(rows):
        return []
    lengths = run.corpus.offsets[rows + 1] - run.corpus.offsets[rows]
    # A share grows surer with length, which alone would favour the longest documents.
    merit = (
        shares * np.minimum(lengths / ENOUGH_WORDS, 1) * np.minimum(OPENING_WORDS / np.maximum(lengths, 1), 1) ** 0.1
    )
    weights = run.topics.topic_word[column]
    shortlist = _distinct_best(run, rows, merit, SHORTLIST + 2 * count)
    words = {position: set(run.corpus.document(rows[position])[:OPENING_WORDS].tolist()) for position in shortlist}
    scores = {
        position: merit[position] * np.sqrt(weights[list(ids)].sum() / np.sqrt(max(len(ids), ENOUGH_WORDS)))
        for position, ids in words.items()
    }
    likeness = dict.fromkeys(scores, 0.0)
    chosen: list[int] = []
    while likeness and len(chosen) < count:
        best = max(likeness, key=lambda position: scores[position] * (1 - likeness[position]))
        chosen.append(int(rows[best]))
        del likeness[best]
        for position in likeness:
            shared = len(words[position] & words[best]) / len(words[position] | words[best])
            likeness[position] = max(likeness[position], shared)
        likeness = {position: shared for position, shared in likeness.items() if shared <= ALIKE}
    return chosen


def _distinct_best(run: RunData, rows: np.ndarray, merit: np.ndarray, count: int) -> list[int]:
    """Copies of a canned text must not fill the shortlist. Their merit and three of their words give them away."""
    starts, lasts = run.corpus.offsets[rows], run.corpus.offsets[rows + 1] - 1
    keys = merit.astype(np.float64)
    for place, weight in ((starts, np.pi), ((starts + lasts) // 2, np.e), (lasts, np.sqrt(2))):
        keys += weight * run.corpus.tokens[place]
    distinct = np.sort(np.unique(keys, return_index=True)[1])
    return distinct[top_indices(merit[distinct], count)].tolist()
