"""Windows in which a topic stands far above what is expected of it."""

from dataclasses import dataclass

import numpy as np

from lda_cli.analyze.trends.baselines import SHARP, expectations, in_pairs
from lda_cli.analyze.trends.evidence import Chance, Level, threshold
from lda_cli.analyze.trends.totals import Totals
from lda_cli.core.windows import Windows

MIN_WINDOWS, MIN_WINDOWS_FOR_PAIRS = 3, 6
MIN_DOCUMENTS = 4
LASTING = 3  # windows, up to the last, that make a rise a new level
MIN_SWINGS = 3  # how many of its own ordinary swings a restless topic has to rise
BEYOND_SWINGS = 0.4  # unless its ratio exceeds the least one by this much


@dataclass(frozen=True)
class Bar:
    """What one measure has to pass."""

    ratio: float
    false_alarms: float  # over all topics and windows together


# In small windows counts show a spike far sooner than strengths, so they get most of the false alarms allowed.
STRENGTH, COUNT = Bar(1.5, 0.005), Bar(2, 0.02)


@dataclass(frozen=True)
class Surge:
    window: int
    column: int
    baseline: float  # the strength expected
    usual_documents: float  # how many were expected to have it as their main topic
    by_strength: bool  # whether the strength shows it, or only the number of those documents


def find_surges(totals: Totals, usable: np.ndarray, windows: Windows, chance: Chance) -> list[Surge]:
    """`usable` lists the windows that are not thin.

    Much of a topic's strength can come from small shares in other topics' documents. Three times as many documents
    about it then barely raise its strength by half, so those documents are also counted.
    """
    if len(usable) < MIN_WINDOWS:
        return []
    documents, coin = totals.documents[usable], Chance(np.zeros(1), np.ones(1))
    strong, baseline = _far_above(Level.of(totals.shares[usable], documents), usable, windows, chance, STRENGTH)
    many, usual = _far_above(Level.of(totals.leading[usable], documents), usable, windows, coin, COUNT)
    many &= totals.shares[usable] > baseline * documents[:, None]
    usual = usual * documents[:, None]
    return [
        Surge(
            int(usable[row]),
            int(column),
            float(baseline[row, column]),
            float(usual[row, column]),
            bool(strong[row, column]),
        )
        for row, column in np.argwhere(_without_plateaus(strong | many, totals.level.strength[usable]))
    ]


def _without_plateaus(spikes: np.ndarray, strength: np.ndarray) -> np.ndarray:
    """No later window can show that a recent step lasts, so each would be news again. Keep only the sharp rises."""
    to_the_end = np.logical_and.accumulate(spikes[::-1])[::-1]
    level = to_the_end[:-1] & (strength[1:] < SHARP * strength[:-1]) & (to_the_end.sum(axis=0) >= LASTING)
    return np.vstack([spikes[:1], spikes[1:] & ~level])


def _far_above(
    seen: Level, usable: np.ndarray, windows: Windows, chance: Chance, bar: Bar
) -> tuple[np.ndarray, np.ndarray]:
    """For each window and topic, whether it is a spike, and its baseline."""
    flat, baseline = expectations(seen, usable, windows, chance)
    restlessness, expected = _restlessness(seen, chance), baseline.strength.copy()

    def passes(level: Level, usual: Level, flat: Level, false_alarms: float) -> np.ndarray:
        # Documents come whole, which makes the test too eager unless part of one is discounted.
        discounted = Level(level.strength - (chance.high - chance.low) / 3 / level.documents, level.documents)
        z = np.minimum(chance.z(discounted, flat), chance.z(discounted, usual))
        ratio = level.strength / np.maximum(usual.strength, 1e-9)
        unusual = (z >= MIN_SWINGS * restlessness) | (ratio >= bar.ratio + BEYOND_SWINGS)
        large = (ratio >= bar.ratio) & (level.strength * level.documents >= MIN_DOCUMENTS)
        return (z >= threshold(false_alarms, z.size)) & unusual & large

    spikes = passes(seen, baseline, flat, bar.false_alarms)
    if len(usable) < MIN_WINDOWS_FOR_PAIRS:
        return spikes, expected
    # Two high windows in a row each raise the other's baseline, though together they are the better evidence.
    pairs, around = in_pairs(seen, chance)
    found, halves = passes(pairs, around, around, bar.false_alarms / 4), (np.s_[:-1], np.s_[1:])
    for half in halves:
        found &= seen.strength[half] >= np.maximum(bar.ratio * around.strength, SHARP * baseline.strength[half])
    for half in halves:
        np.copyto(expected[half], around.strength, where=found & ~spikes[half])
        spikes[half] |= found
    return spikes, expected


def _restlessness(seen: Level, chance: Chance) -> np.ndarray:
    """Each topic's ordinary swing from one window to the next, in standard errors. A few windows cannot tell."""
    count, topics = seen.strength.shape
    if count < 8:
        return np.zeros(topics)
    steps = chance.z(*(Level(seen.strength[part], seen.documents[part]) for part in (np.s_[1:], np.s_[:-1])))
    # Spikes leave a low quantile alone. It is scaled to a standard deviation, less the error of that estimate.
    return np.quantile(np.abs(steps), 0.4, axis=0) / 0.524 / (1 + 1.4 / np.sqrt(count))
