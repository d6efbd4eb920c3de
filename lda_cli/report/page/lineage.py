"""Where everything goes in the page's flow diagram: a column for each window, and a lane for each strand."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

from lda_cli.core.lineage import Event, Lineage, Node, Stop
from lda_cli.core.printable import clip
from lda_cli.report.page.view import PALETTE

MOST_WINDOWS, MOST_TOPICS = 36, 800
WIDTH, NARROWEST_COLUMN, TOP, LANE = 1070, 150, 46, 44  # pixels
THINNEST, THICKEST = 4, 18
BAR = 0.62  # of a column; links cross the rest
CHARACTER = 6.3


@dataclass(frozen=True)
class Bar:
    node: Node
    x: float
    y: float  # of its middle
    height: float
    colour: str
    label: str  # empty where the name is that of the bar before
    born: bool
    dies: bool


@dataclass(frozen=True)
class Ribbon:
    path: str
    colour: str
    within_strand: bool
    source: Node
    target: Node
    similarity: float


class Diagram:
    """Of the latest windows that there is room for."""

    def __init__(self, lineage: Lineage, squeeze: int) -> None:
        oldest = lineage.topics[-(MOST_TOPICS >> squeeze) - 1 :][0].window
        self.stops: list[Stop] = [stop for stop in lineage.windows if stop.window >= oldest][-MOST_WINDOWS:]
        self._columns = {stop.window: column for column, stop in enumerate(self.stops)}
        self.column = max(NARROWEST_COLUMN, WIDTH // len(self.stops))
        self.bar, self.width = round(BAR * self.column), self.column * len(self.stops)
        self.changes: list[Event] = [
            event for event in lineage.events if event.kind != "continuation" and self._columns.get(event.window)
        ]
        nodes = {place: node for place, node in enumerate(lineage.topics) if node.window in self._columns}
        links = [link for link in lineage.links if link.source in nodes]
        strands: dict[str, list[Node]] = defaultdict(list)
        for node in nodes.values():
            strands[node.strand].append(node)
        kin = [(nodes[link.source].strand, nodes[link.target].strand) for link in links]
        lanes = _lanes({name: {self._columns[node.window] for node in own} for name, own in strands.items()}, kin)
        self.height = TOP + LANE * (1 + max(lanes.values()))
        self.colours = {name: PALETTE[place % len(PALETTE)] for place, name in enumerate(strands)}

        born = {event.after[0] for event in lineage.events if event.kind == "birth"}
        dying = {event.before[0] for event in lineage.events if event.kind == "death"}
        # One outsized topic must not thin all the others.
        largest = sorted(node.share for node in nodes.values())[len(nodes) * 19 // 20]
        self.bars = {
            place: Bar(
                node,
                self._columns[node.window] * self.column + 14,
                TOP + LANE * lanes[node.strand] + LANE - THICKEST / 2 - 3,
                round(max(THINNEST, THICKEST * min(node.share / largest, 1.2)), 1),
                self.colours[node.strand],
                self._label(node, strands[node.strand]),
                place in born,
                place in dying,
            )
            for place, node in nodes.items()
        }
        self.ribbons = [self._ribbon(self.bars[link.source], self.bars[link.target], link.similarity) for link in links]

    def _label(self, node: Node, strand: list[Node]) -> str:
        """A name has the room up to where the strand's name changes."""
        place = strand.index(node)
        if place and strand[place - 1].name == node.name:
            return ""
        columns = next((n for n, later in enumerate(strand[place:]) if later.name != node.name), len(strand) - place)
        return clip(node.name, int((columns * self.column - 28) / CHARACTER) - len(node.strand))

    def _ribbon(self, source: Bar, target: Bar, similarity: float) -> Ribbon:
        within = source.node.strand == target.node.strand
        # A branch has the width and colour of the strand that it starts or ends.
        branch = target if target.node.strand not in self._strands_in(source.node.window) else source
        start, end = (source.height, target.height) if within else [min(source.height, target.height)] * 2
        left, right = source.x + self.bar, target.x
        middle = (left + right) / 2
        a, b, c, d = (
            round(y, 1) for y in (source.y - start / 2, target.y - end / 2, target.y + end / 2, source.y + start / 2)
        )
        # The two edges bend at different places, or a steep ribbon would thin to a hair.
        shift = 0 if within else (1 if target.y > source.y else -1) * min(end / 2 + 2, 9)
        path = (
            f"M{left} {a}C{middle + shift} {a} {middle + shift} {b} {right} {b}"
            f"V{c}C{middle - shift} {c} {middle - shift} {d} {left} {d}Z"
        )
        return Ribbon(path, branch.colour, within, source.node, target.node, similarity)

    def _strands_in(self, window: str) -> set[str]:
        return {bar.node.strand for bar in self.bars.values() if bar.node.window == window}


def _lanes(columns: dict[str, set[int]], kin: list[tuple[str, str]]) -> dict[str, int]:
    """Long strands first, each followed by its branches, which go beside it. Strands that never meet share a lane."""
    related: dict[str, list[str]] = defaultdict(list)
    for one, other in kin:
        related[one].append(other)
        related[other].append(one)
    lanes: list[list[str]] = []

    def place(strand: str, beside: str | None) -> None:
        room = {*columns[strand], min(columns[strand]) - 1, max(columns[strand]) + 1}
        free = [n for n, lane in enumerate(lanes) if all(room.isdisjoint(columns[other]) for other in lane)]
        home = len(lanes) - 1
        if beside:
            home = next(n for n, lane in enumerate(lanes) if beside in lane)
            free = sorted((n for n in free if abs(n - home) <= 2), key=lambda n: abs(n - home))
        if free:
            lanes[free[0]].append(strand)
        else:
            lanes.insert(home + 1, [strand])

    placed: set[str] = set()
    for root in sorted(columns, key=lambda strand: -len(columns[strand])):
        waiting: list[tuple[str, str | None]] = [(root, None)]
        for strand, beside in waiting:
            if strand not in placed:
                placed.add(strand)
                place(strand, beside)
                waiting += [(other, strand) for other in related[strand]]
    return {strand: number for number, lane in enumerate(lanes) for strand in lane}
