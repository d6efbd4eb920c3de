"""Windows in which a topic stands far above what the windows around it would lead one to expect."""

from dataclasses import dataclass
from math import lcm

import numpy as np

from lda_cli.analyze.trends.evidence import Chance, Level, threshold
from lda_cli.analyze.trends.totals import Totals
from lda_cli.core.windows import Windows

MIN_WINDOWS = 3
FALSE_ALARMS = 0.01  # for a whole run: all topics and windows together
MIN_RATIO = 1.5
NEIGHBOURS = 12
CREDIBLE = 1.8  # the z from which a trend or a cycle is believed enough to raise the baseline
MIN_SWINGS = 3  # how many of its own ordinary swings a restless topic has to rise

_CYCLES = {"hour": (24, 168), "day": (7,), "week": (), "month": (12,)}


@dataclass(frozen=True)
class Surge:
    window: int
    column: int
    baseline: float


def find_surges(totals: Totals, usable: np.ndarray, windows: Windows, chance: Chance) -> list[Surge]:
    """`usable` lists the windows that are not thin."""
    if len(usable) < MIN_WINDOWS:
        return []
    seen = Level.of(totals.shares[usable], totals.documents[usable])
    neighbours = _nearest(len(usable), NEIGHBOURS)
    flat = _typical(seen, neighbours, chance)
    line, higher_side = _trend(seen, neighbours, usable, flat, chance)

    baseline = flat
    cycles = (lcm(units, windows.size) // windows.size for units in _CYCLES[windows.unit])
    for rival in (line, higher_side, *(_in_phase(seen, usable, period, flat, chance) for period in cycles)):
        baseline = baseline.unless(rival.strength > baseline.strength, rival)

    needed = np.maximum(threshold(FALSE_ALARMS, seen.strength.size), MIN_SWINGS * _restlessness(chance.z(seen, line)))
    unlikely = np.minimum(chance.z(seen, baseline), chance.z(seen, flat)) >= needed
    large = seen.strength >= MIN_RATIO * baseline.strength
    return [
        Surge(int(usable[row]), int(column), float(baseline.strength[row, column]))
        for row, column in np.argwhere(unlikely & large)
    ]


def _nearest(count: int, wanted: int) -> np.ndarray:
    """For each of `count` positions, the others nearest to it, in order."""
    wanted, own = min(wanted, count - 1), np.arange(count)[:, None]
    others = np.clip(own - wanted // 2, 0, count - 1 - wanted) + np.arange(wanted)
    return others + (others >= own)


def _typical(seen: Level, others: np.ndarray, chance: Chance) -> Level:
    """The joint level of the windows in each row of `others`. One that is itself unusual counts for little."""
    strength, documents = seen.strength[others], seen.documents[others]
    median = np.median(strength, axis=1, keepdims=True)
    swing = chance.swing(Level(np.maximum(median, np.median(seen.strength, axis=0)), documents))
    total = documents.sum(axis=1)
    return Level((np.clip(strength, median - swing, median + swing) * documents).sum(axis=1) / total, total)


def _trend(seen: Level, neighbours: np.ndarray, times: np.ndarray, flat: Level, chance: Chance) -> tuple[Level, Level]:
    """Where earlier and later neighbours differ: steady growth from one to the other, and the higher side of a step."""
    half = neighbours.shape[1] // 2
    sides = neighbours[:, :half], neighbours[:, -half:]
    early, late = (_typical(seen, side, chance) for side in sides)
    differ = np.abs(chance.z(late, early)) > CREDIBLE

    start, stop = (times[side].mean(axis=1) for side in sides)
    along = np.clip((times - start) / (stop - start), -1.5, 2.5)[:, None]
    higher = early.unless(late.strength > early.strength, late)
    grown = np.maximum(early.strength, 1e-6) ** (1 - along) * np.maximum(late.strength, 1e-6) ** along
    line = Level(
        np.minimum(grown, np.minimum(3 * higher.strength, 1)),
        1 / ((1 - along) ** 2 / early.documents + along**2 / late.documents),
    )
    # A side of one or two windows could be no more than the rest of the same spike.
    between = (along >= 0) & (along <= 1) & (half >= 3)
    return flat.unless(differ, line), flat.unless(differ & between, higher)


def _in_phase(seen: Level, times: np.ndarray, period: int, flat: Level, chance: Chance) -> Level:
    """The level at the same point of other days, weeks or years, where that is credibly above the neighbours'."""
    strength, documents = flat.strength.copy(), flat.documents.copy()
    for phase in range(period if period > 1 else 0):
        rows = np.flatnonzero(times % period == phase)
        if len(rows) > 1:
            strength[rows], documents[rows] = _typical(seen, rows[_nearest(len(rows), NEIGHBOURS)], chance)
    regular = Level(strength, documents)
    return flat.unless(chance.z(regular, flat) > CREDIBLE, regular)


def _restlessness(z: np.ndarray) -> np.ndarray:
    """Each topic's ordinary swing from window to window, in standard errors. A few windows cannot tell."""
    if len(z) < 8:
        return np.zeros(z.shape[1])
    # From the median to a standard deviation, less the error of that estimate.
    return np.median(np.abs(z), axis=0) / 0.6745 / (1 + 1.2 / np.sqrt(len(z)))
