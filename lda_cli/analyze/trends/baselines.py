"""What the windows around each window lead one to expect of it."""

import numpy as np

from lda_cli.analyze.trends.evidence import Chance, Level
from lda_cli.core.windows import Windows

NEIGHBOURS = 12
CREDIBLE = 1.8  # the z from which a trend or a cycle is believed enough to raise the baseline
SHARP = 1.5  # the ratio that makes a step sharp


def expectations(seen: Level, usable: np.ndarray, windows: Windows, chance: Chance) -> tuple[Level, Level]:
    """The plain level of each window's neighbours, and that level raised by any trend, step or cycle.

    `seen` has a row for each of the `usable` windows.
    """
    neighbours = _nearest(len(usable), NEIGHBOURS)
    flat = _typical(seen, neighbours, chance)
    half, calm = neighbours.shape[1] // 2, _without_bursts(seen, chance)
    sides = neighbours[:, :half], neighbours[:, -half:]
    early, late = (_typical(calm, side, chance) for side in sides)
    start, stop = (usable[side].mean(axis=1) for side in sides)
    along = ((usable - start) / (stop - start))[:, None]  # 0 at the early neighbours, 1 at the late ones
    differ = np.abs(chance.z(late, early)) > CREDIBLE
    # A side of one or two windows could be no more than the rest of the same spike.
    step = differ & (along >= 0) & (along <= 1) & (half >= 3)
    baseline = flat.at_least(flat.unless(differ, _growth(early, late, along)))
    baseline = baseline.at_least(flat.unless(step, early.at_least(late)))

    # The window in which a step up happens is news, unless the same point of other cycles is as high.
    before = Level(*(np.vstack([values[:1], values[:-1]]) for values in seen))
    onset = step & (late.strength >= SHARP * early.strength) & (before.strength < SHARP * early.strength)
    onset &= (seen.strength >= SHARP * np.maximum(before.strength, early.strength)) & (chance.z(seen, before) > 4)
    for phases in _phases(windows, usable):
        there, regular = _in_phase(seen, phases, flat, chance)
        baseline = baseline.at_least(regular)
        onset &= seen.strength >= SHARP * there.strength
    return flat.unless(onset, early), baseline.unless(onset, early)


def in_pairs(seen: Level, chance: Chance) -> tuple[Level, Level]:
    """The level of each window together with the next, and that of the windows around the two."""
    sums, documents = seen.strength * seen.documents, seen.documents[:-1] + seen.documents[1:]
    others = _nearest(len(sums), NEIGHBOURS + 1)[:-1]
    others = others[others != np.arange(1, len(sums))[:, None]].reshape(len(others), -1)
    return Level((sums[:-1] + sums[1:]) / documents, documents), _typical(seen, others, chance)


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


def _growth(early: Level, late: Level, along: np.ndarray) -> Level:
    """Where a constant rate of growth through two levels leads. It is not trusted far beyond them."""
    along = np.clip(along, -1.5, 2.5)
    grown = np.maximum(early.strength, 1e-6) ** (1 - along) * np.maximum(late.strength, 1e-6) ** along
    return Level(
        np.minimum(grown, np.minimum(3 * np.maximum(early.strength, late.strength), 1)),
        1 / ((1 - along) ** 2 / early.documents + along**2 / late.documents),
    )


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


def _in_phase(seen: Level, phases: np.ndarray, flat: Level, chance: Chance) -> tuple[Level, Level]:
    """The level at the same point of other days, weeks or years (0 if there are none), and the baseline it implies."""
    there = Level(np.zeros_like(flat.strength), flat.documents.copy())
    around = Level(flat.strength.copy(), flat.documents)
    for phase in np.unique(phases):
        rows = np.flatnonzero(phases == phase)
        if 1 < len(rows) < len(phases):
            others = rows[_nearest(len(rows), NEIGHBOURS)]
            there.strength[rows], there.documents[rows] = _typical(seen, others, chance)
            around.strength[rows] = np.median(flat.strength[others], axis=1)
    growth = np.clip(flat.strength / np.maximum(around.strength, 1e-6), 1, 3)
    regular = Level(there.strength * growth, there.documents)
    return there, flat.unless(chance.z(there, around) > CREDIBLE, regular)


def _without_bursts(seen: Level, chance: Chance) -> Level:
    """Cut down clear peaks of one or two windows, which would pass for a trend. Slopes and steps stay as they are."""
    triples = np.lib.stride_tricks.sliding_window_view
    lows = triples(np.pad(seen.strength, ((2, 2), (0, 0)), "edge"), 3, axis=0).min(axis=-1)
    cut = Level(triples(lows, 3, axis=0).max(axis=-1), seen.documents)
    return seen.unless(chance.z(seen, cut) > 3, cut)
