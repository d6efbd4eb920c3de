"""From a run's documents and assignments to its trends and alerts."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from lda_cli.analyze.trends.cycles import Cycle, cycles_in
from lda_cli.analyze.trends.evidence import Chance
from lda_cli.analyze.trends.movements import find_slopes
from lda_cli.analyze.trends.sentences import NEW_TOPIC, Narrator
from lda_cli.analyze.trends.spike_stories import Witnesses
from lda_cli.analyze.trends.spikes import find_surges
from lda_cli.analyze.trends.totals import Moments, Totals
from lda_cli.core.arrays import scratch_array
from lda_cli.core.topics import OTHER
from lda_cli.core.trends import Alert, Series, Trends, Window
from lda_cli.core.windows import MAX_WINDOWS, Windows, blocks_of

if TYPE_CHECKING:
    from lda_cli.analyze.run_data import RunData
    from lda_cli.core.assignments import Assignments
    from lda_cli.core.findings import Changes
    from lda_cli.core.wording import Language

MAX_CELLS = 500_000  # windows times topics


def find_trends(run: RunData, names: dict[int, str], language: Language) -> Trends | None:
    """None when the run has no column of dates."""
    times, settings, ids = run.documents.times(), run.settings.temporal, run.assignments.topic_ids
    if times is None:
        return None
    limit = min(MAX_WINDOWS, MAX_CELLS // len(ids))
    grid = Windows.covering(
        times, settings.window_unit, settings.window_size, settings.start_date, settings.end_date, limit
    )
    window_of = grid.locate(times)
    totals, cycles = Totals.empty(len(grid), len(ids)), cycles_in(times, window_of, len(ids))
    chance, main = _add_up(run.assignments, times, window_of, totals, cycles)

    windows = [
        Window(label, start, end, documents, documents < settings.min_docs)
        for label, (start, end), documents in zip(grid.labels(), grid.spans(), totals.documents.tolist(), strict=True)
    ]
    usable = np.flatnonzero(totals.documents >= settings.min_docs)
    # What a review set aside stays in the tables, but is not news.
    surges = [surge for surge in find_surges(totals, usable, grid, chance) if ids[surge.column] != OTHER]
    slopes = [slope for slope in find_slopes(totals, usable, surges, chance) if ids[slope.column] != OTHER]
    order = sorted(range(len(ids)), key=lambda column: (ids[column] == OTHER, -totals.shares[:, column].sum()))

    def series_of(totals: Totals) -> list[Series]:
        enough, strength = totals.documents >= settings.min_docs, totals.level.strength.round(6)
        shown = np.where(enough[:, None], strength.astype(object), np.array(None))
        return [Series(ids[c], names[ids[c]], shown[:, c].tolist(), totals.leading[:, c].tolist()) for c in order]

    narrator = Narrator(language, ids, names)
    patterns = []
    for cycle in cycles:
        by_slot = cycle.totals()
        if np.count_nonzero(by_slot.documents >= settings.min_docs) >= 2:
            crests = [crest for crest in cycle.crests(chance, settings.min_docs) if ids[crest.column] != OTHER]
            patterns.append(narrator.pattern(cycle.name, by_slot.documents.tolist(), series_of(by_slot), crests))

    witnesses, strength = Witnesses(run, window_of, main), totals.level.strength
    spikes = [
        narrator.spike(
            surge,
            windows[surge.window].label,
            float(strength[surge.window, surge.column]),
            int(totals.leading[surge.window, surge.column]),
            *witnesses.of(surge),
        )
        for surge in sorted(
            surges, key=lambda surge: (-surge.window, surge.baseline - strength[surge.window, surge.column])
        )
    ]

    undated = sum(int(np.isnat(block).sum()) for block in blocks_of(times))
    inside = sum(int((block >= 0).sum()) for block in blocks_of(window_of))
    outside = len(times) - undated - inside
    return Trends(
        unit=settings.window_unit,
        size=settings.window_size,
        timezone=settings.timezone,
        min_docs=settings.min_docs,
        undated=undated,
        outside=outside,
        unassigned=inside - int(totals.documents.sum()),
        summary=narrator.summary(windows, settings),
        notes=narrator.notes(windows, grid, settings, undated, outside, limit),
        windows=windows,
        series=series_of(totals),
        movements=[narrator.movement(slope) for slope in slopes],
        patterns=patterns,
        spikes=spikes,
    )


def list_alerts(
    trends: Trends | None, changes: Changes | None, names: dict[int, str], language: Language
) -> list[Alert]:
    """The topics that are new in this run, then the spikes, latest first."""
    alerts = [
        Alert(
            "new_topic",
            topic,
            names[topic],
            _busiest_window(trends, topic),
            NEW_TOPIC(language, id=topic, name=names[topic]),
        )
        for topic in (changes.new_ids if changes else [])
        if topic in names
    ]
    spikes = trends.spikes if trends else []
    return alerts + [Alert("spike", spike.topic_id, spike.name, spike.window, spike.sentence) for spike in spikes]


def _busiest_window(trends: Trends | None, topic_id: int) -> str | None:
    if trends is None or not trends.windows:
        return None
    documents = next(series.documents for series in trends.series if series.topic_id == topic_id)
    return max(zip(documents, (window.label for window in trends.windows), strict=True))[1]


def _add_up(
    assignments: Assignments, times: np.ndarray, window_of: np.ndarray, totals: Totals, cycles: list[Cycle]
) -> tuple[Chance, np.ndarray]:
    """Fill the totals in one pass. Also gives each document's main column."""
    moments, main = Moments(len(assignments.topic_ids)), scratch_array(len(assignments), np.int16)
    for first, shares in assignments.blocks():
        rows = slice(first, first + len(shares))
        main[rows] = assignments.main(rows.start, rows.stop)[0]
        counted = (window_of[rows] >= 0) & (main[rows] >= 0)
        shares, leading = shares[counted], main[rows][counted]
        moments.add(shares)
        totals.add(window_of[rows][counted], shares, leading)
        for cycle in cycles:
            cycle.add(times[rows][counted], shares, leading)
    return moments.chance(), main
