"""Windows in which a topic stands far above what the windows around it would lead one to expect."""

from dataclasses import dataclass

import numpy as np

from lda_cli.analyze.trends.evidence import Chance, Level, threshold
from lda_cli.analyze.trends.totals import Totals
from lda_cli.core.windows import Windows

MIN_WINDOWS = 3
FALSE_ALARMS = 0.01  # for a whole run: all topics and windows together
MIN_RATIO = 1.5
MIN_DOCUMENTS = 4  # whole documents' worth of the topic
NEIGHBOURS = 12
CREDIBLE = 1.8  # the z from which a trend or a cycle is believed enough to raise the baseline
MIN_SWINGS = 3  # how many of its own ordinary swings a restless topic has to rise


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
    line, higher_side = _trend(_without_bursts(seen, chance), neighbours, usable, flat, chance)

    baseline = flat.at_least(line).at_least(higher_side)
    for phases in _phases(windows, usable):
        baseline = baseline.at_least(_in_phase(seen, phases, flat, chance))

    needed = np.maximum(threshold(FALSE_ALARMS, seen.strength.size), MIN_SWINGS * _restlessness(seen, chance))
    unlikely = np.minimum(chance.z(seen, baseline), chance.z(seen, flat)) >= needed
    large = (seen.strength >= MIN_RATIO * baseline.strength) & (totals.shares[usable] >= MIN_DOCUMENTS)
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
    higher = early.at_least(late)
    grown = np.maximum(early.strength, 1e-6) ** (1 - along) * np.maximum(late.strength, 1e-6) ** along
    line = Level(
        np.minimum(grown, np.minimum(3 * higher.strength, 1)),
        1 / ((1 - along) ** 2 / early.documents + along**2 / late.documents),
    )
    # A side of one or two windows could be no more than the rest of the same spike.
    between = (along >= 0) & (along <= 1) & (half >= 3)
    return flat.unless(differ, line), flat.unless(differ & between, higher)


def _phases(windows: Windows, usable: np.ndarray) -> list[np.ndarray]:
    """For each cycle that could explain a peak, the point in it at which each window starts."""
    starts = windows.first + windows.size * usable  # hours and days count from a Monday
    cycles = {
        "hour": [starts % 24, starts % 168, starts % 168 >= 120],
        "day": [starts % 7, starts % 7 >= 5],
        "week": [],
        "month": [starts % 12],
    }
    return cycles[windows.unit]


def _in_phase(seen: Level, phases: np.ndarray, flat: Level, chance: Chance) -> Level:
    """The level at the same point of other days, weeks or years, where it credibly stands above their neighbours'."""
    there, around = (Level(flat.strength.copy(), flat.documents.copy()) for _ in range(2))
    for phase in np.unique(phases):
        rows = np.flatnonzero(phases == phase)
        if 1 < len(rows) < len(phases):
            others = rows[_nearest(len(rows), NEIGHBOURS)]
            there.strength[rows], there.documents[rows] = _typical(seen, others, chance)
            around.strength[rows] = np.median(flat.strength[others], axis=1)
    growth = np.clip(flat.strength / np.maximum(around.strength, 1e-6), 1, 3)
    return flat.unless(chance.z(there, around) > CREDIBLE, Level(there.strength * growth, there.documents))


def _without_bursts(seen: Level, chance: Chance) -> Level:
    """Cut down clear peaks of one or two windows, which would pass for a trend. Slopes and steps stay as they are."""
    triples = np.lib.stride_tricks.sliding_window_view
    lows = triples(np.pad(seen.strength, ((2, 2), (0, 0)), "edge"), 3, axis=0).min(axis=-1)
    cut = Level(triples(lows, 3, axis=0).max(axis=-1), seen.documents)
    return seen.unless(chance.z(seen, cut) > 3, cut)


def _restlessness(seen: Level, chance: Chance) -> np.ndarray:
    """Each topic's ordinary swing from one window to the next, in standard errors. A few windows cannot tell."""
    count, topics = seen.strength.shape
    if count < 8:
        return np.zeros(topics)
    steps = chance.z(*(Level(seen.strength[part], seen.documents[part]) for part in (np.s_[1:], np.s_[:-1])))
    # Spikes leave a low quantile alone. It is scaled to a standard deviation, less the error of that estimate.
    return np.quantile(np.abs(steps), 0.4, axis=0) / 0.524 / (1 + 1.4 / np.sqrt(count))
