"""Shares of topics by group, and means of a column by topic."""

from dataclasses import dataclass

import numpy as np

from lda_cli.analyze.entries import BLOCK_DOCUMENTS, share_moments
from lda_cli.analyze.groups.estimates import Contrast, compare_means, compare_shares, threshold
from lda_cli.analyze.groups.values import GroupColumn, quantity, read_column
from lda_cli.analyze.run_data import RunData
from lda_cli.core.findings import Breakdown, Direction, Estimate, Group
from lda_cli.core.topics import OTHER
from lda_cli.core.wording import Phrase

HIGHLIGHTS = 5

MORE = Phrase(
    "“{topic}” is more common where {column} is {group}: {value:.1%}, against {rest:.1%} elsewhere.",
    "{column} 为“{group}”时，“{topic}”更常见：占 {value:.1%}，其余为 {rest:.1%}。",
)
LESS = Phrase(
    "“{topic}” is less common where {column} is {group}: {value:.1%}, against {rest:.1%} elsewhere.",
    "{column} 为“{group}”时，“{topic}”更少见：占 {value:.1%}，其余为 {rest:.1%}。",
)
LOWER = Phrase(
    "Mean {column} is lower in “{topic}”: {value:,.2f}, against {rest:,.2f} elsewhere.",
    "“{topic}”的 {column} 均值偏低：{value:,.2f}，其余为 {rest:,.2f}。",
)
HIGHER = Phrase(
    "Mean {column} is higher in “{topic}”: {value:,.2f}, against {rest:,.2f} elsewhere.",
    "“{topic}”的 {column} 均值偏高：{value:,.2f}，其余为 {rest:,.2f}。",
)


@dataclass(frozen=True)
class _Compared:
    documents: np.ndarray
    figures: Contrast

    @property
    def tests(self) -> int:
        return int(np.count_nonzero(self.documents)) * self.figures.score.shape[1]

    def estimate(self, part: int, quantity: int, topic_id: int, bar: float) -> Estimate:
        value, low, high, rest, score = (float(figure[part, quantity]) for figure in self.figures)
        direction: Direction = 1 if score > bar else -1 if score < -bar else 0
        return Estimate(topic_id, value, low, high, rest, direction)


def break_down(run: RunData, order: list[int], names: dict[int, str]) -> list[Breakdown]:
    """`order` gives the rows of `run.topics` as the report lists them."""
    if not len(run.assignments.shares):
        return []
    columns = [read_column(run, name) for name in _group_fields(run)]
    results = [(column, _shares(run, column), _means(run, column)) for column in columns]
    bar = threshold(sum(part.tests for _, *parts in results for part in parts if part))
    return [_breakdown(run, column, shares, means, order, names, bar) for column, shares, means in results]


def _group_fields(run: RunData) -> list[str]:
    return [name for name in dict.fromkeys(run.settings.data.group_fields) if name in run.documents.column_names]


def _shares(run: RunData, column: GroupColumn) -> _Compared | None:
    if not column.labels:
        return None
    moments = share_moments(run.assignments, column.groups, len(column.labels))
    return _Compared(moments.documents, compare_shares(moments.documents, moments.sums, moments.squares))


def _means(run: RunData, column: GroupColumn) -> _Compared | None:
    """Over the documents whose main topic each is."""
    if not column.numeric:
        return None
    k = len(run.topics.ids)
    moments = np.zeros((3, k))
    lowest, highest = np.inf, -np.inf
    for first in range(0, len(run.assignments), BLOCK_DOCUMENTS):
        topics, _ = run.assignments.main(first, first + BLOCK_DOCUMENTS)
        values = column.read(first, first + len(topics), quantity)
        known = (topics >= 0) & ~np.isnan(values)
        moments += [np.bincount(topics[known], values[known] ** power, k) for power in range(3)]
        lowest, highest = values[known].min(initial=lowest), values[known].max(initial=highest)
    if not moments[0].any():
        return None
    means = compare_means(moments[0], moments[1][:, None], moments[2][:, None])
    return _Compared(moments[0], means._replace(low=means.low.clip(lowest), high=means.high.clip(None, highest)))


def _breakdown(
    run: RunData,
    column: GroupColumn,
    shares: _Compared | None,
    means: _Compared | None,
    order: list[int],
    names: dict[int, str],
    bar: float,
) -> Breakdown:
    ids, groups, by_topic, mean = run.topics.ids, [], [], None
    if shares:
        for code in np.flatnonzero(shares.documents).tolist():
            estimates = [shares.estimate(code, row, ids[row], bar) for row in order]
            groups.append(Group(column.labels[code], int(shares.documents[code]), estimates))
    if means:
        mean = float(np.average(means.figures.value[:, 0], weights=means.documents))
        by_topic = [means.estimate(row, 0, ids[row], bar) for row in order if means.documents[row]]
        by_topic.sort(key=lambda estimate: estimate.value)

    def sentence(phrase: Phrase, estimate: Estimate, group: str = "") -> str:
        topic = names[estimate.topic_id]
        return phrase(run.report_language, topic=topic, column=column.name, group=group, **vars(estimate))

    named = [group for group in groups if group.label != column.labels[-1]]
    lowest = [sentence(LOWER, estimate) for estimate in _notable(by_topic) if estimate.stands_out < 0]
    highest = [sentence(HIGHER, estimate) for estimate in reversed(_notable(by_topic)) if estimate.stands_out > 0]
    highlights = lowest[:3] + highest[:2] or [
        sentence(MORE if estimate.stands_out > 0 else LESS, estimate, label) for label, estimate in _striking(named)
    ]
    return Breakdown(column.name, groups, mean, by_topic, highlights)


def _notable(estimates: list[Estimate]) -> list[Estimate]:
    """What a review set aside stays in the tables, but is not news."""
    return [estimate for estimate in estimates if estimate.stands_out and estimate.topic_id != OTHER]


def _striking(groups: list[Group]) -> list[tuple[str, Estimate]]:
    """One difference a topic, since a rise in one group is a fall in the others. Rises come first."""
    differences = [(group, estimate) for group in groups for estimate in _notable(group.shares)]
    differences.sort(
        key=lambda pair: (-pair[1].stands_out, -abs(pair[1].value - pair[1].rest) * pair[0].documents ** 0.5)
    )
    best: dict[int, tuple[str, Estimate]] = {}
    for group, estimate in differences:
        best.setdefault(estimate.topic_id, (group.label, estimate))
    return list(best.values())[:HIGHLIGHTS]
