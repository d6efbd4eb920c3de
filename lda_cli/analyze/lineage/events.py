"""From the similarities between two neighbouring windows to links, and from those to events."""

from collections.abc import Iterator

import numpy as np

from lda_cli.core.lineage import Event, Kind, Link

ORDER: tuple[Kind, ...] = ("birth", "split", "merge", "death", "continuation")


def find_links(similarity: np.ndarray, threshold: float, before: list[int], after: list[int]) -> list[Link]:
    """Each topic's best predecessor and best successor, if similar enough.

    Every pair above the threshold would also cross-link two related topics that both simply go on.
    """
    pairs = {*enumerate(similarity.argmax(axis=1)), *((row, column) for column, row in enumerate(similarity.argmax(0)))}
    return [
        Link(before[row], after[column], round(float(similarity[row, column]), 4))
        for row, column in sorted(pairs)
        if similarity[row, column] >= threshold
    ]


def find_events(window: str, links: list[Link], before: list[int], after: list[int]) -> list[Event]:
    return sorted(_events(window, links, before, after), key=lambda event: ORDER.index(event.kind))


def _events(window: str, links: list[Link], before: list[int], after: list[int]) -> Iterator[Event]:
    leaving = {topic: [link for link in links if link.source == topic] for topic in before}
    arriving = {topic: [link for link in links if link.target == topic] for topic in after}
    for topic, own in leaving.items():
        targets = [link.target for link in own]
        if not own:
            yield Event(window, "death", [topic], [], None)
        elif len(own) > 1 or len(arriving[targets[0]]) == 1:
            yield Event(window, "split" if len(own) > 1 else "continuation", [topic], targets, _weakest(own))
    for topic, own in arriving.items():
        if not own:
            yield Event(window, "birth", [], [topic], None)
        elif len(own) > 1:
            yield Event(window, "merge", [link.source for link in own], [topic], _weakest(own))


def heirs(links: list[Link]) -> dict[int, int]:
    """The topics that carry on a strand, each with the one before it: along the strongest links, one to one."""
    inherited: dict[int, int] = {}
    for link in sorted(links, key=lambda link: -link.similarity):
        if link.target not in inherited and link.source not in inherited.values():
            inherited[link.target] = link.source
    return inherited


def _weakest(links: list[Link]) -> float:
    return min(link.similarity for link in links)
