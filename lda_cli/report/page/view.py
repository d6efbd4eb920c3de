"""The part of the findings that the page has room for, and each topic's colour."""

from __future__ import annotations

from collections.abc import Iterable

from lda_cli.core.findings import Findings
from lda_cli.core.topics import OTHER

# Neighbours differ in hue, and all are dark enough to draw a line on white.
PALETTE = (
    "#3f72b5", "#e08a3c", "#3d9a84", "#cd5a5e", "#8468b8", "#c4a12f", "#4aa6c9", "#cf74a6", "#6f9e45", "#9a6d50",
    "#2c4f7c", "#b3571f", "#226b60", "#943851", "#a995d6", "#857722", "#7d9fd6", "#e39486", "#82bd96", "#664577",
)  # fmt: skip
GREY = "#98a0ab"


class View:
    """Each step of `squeeze` halves the detail; from the second on, it also halves the topics listed."""

    def __init__(self, findings: Findings, squeeze: int = 0) -> None:
        self.findings = findings
        self.squeeze = squeeze
        self.topics = findings.topics[: max(1, len(findings.topics) >> max(0, squeeze - 1))]
        self.proper_topics = [topic for topic in findings.topics if topic.id != OTHER]
        self.names = findings.names
        self.colours = topic_colours(self.names)
        self.listed = {topic.id for topic in self.topics}
        self.examples = max(1, self._room(600) // len(self.topics))  # per topic
        self.words = min(30, max(8, self._room(3000) // len(self.topics)))  # per topic
        self.rows = self._room(50)  # of a table or list
        self.cells = self._room(50_000)  # of a chart's matrix

    def halved(self) -> View:
        return View(self.findings, self.squeeze + 1)

    def closest_pairs(self, most: int) -> list[tuple[int, int, float]]:
        """Two ids and their similarity, from each topic's nearest neighbour."""
        overlaps = {
            (min(topic.id, nearest), max(topic.id, nearest)): topic.health.overlap
            for topic in self.topics
            if (nearest := topic.health.nearest_id) is not None and nearest in self.listed
        }
        return [(*pair, overlaps[pair]) for pair in sorted(overlaps, key=lambda pair: -overlaps[pair])[:most]]

    def curves(self) -> dict[str, list[tuple[int, float]]]:
        """The log-likelihood by iteration, for each phase of training that has enough steps to draw a line."""
        phases: dict[str, list[tuple[int, float]]] = {}
        for step in self.findings.steps:
            phases.setdefault(step.phase, []).append((step.iteration, step.log_likelihood))
        return {phase: steps for phase, steps in phases.items() if len(steps) > 1}

    def _room(self, most: int) -> int:
        return max(1, most >> self.squeeze)


def topic_colours(ids: Iterable[int]) -> dict[int, str]:
    """A colour follows the id, so it lasts from run to run. None repeats while another is free."""
    colours = {OTHER: GREY}
    free: list[str] = []
    for topic_id in sorted(set(ids) - {OTHER}):
        free = free or list(PALETTE)
        own = PALETTE[topic_id % len(PALETTE)]
        colours[topic_id] = own if own in free else free[0]
        free.remove(colours[topic_id])
    return colours
