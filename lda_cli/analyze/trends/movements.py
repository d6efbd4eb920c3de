"""Topics that rise or fall over the whole period."""

from dataclasses import dataclass

import numpy as np

from lda_cli.analyze.trends.evidence import Chance, Level, threshold
from lda_cli.analyze.trends.spikes import Surge
from lda_cli.analyze.trends.totals import Totals

FALSE_ALARMS = 0.025
MIN_RATIO = 1.2
MIN_DOCUMENTS = 10  # whole documents' worth of the topic


@dataclass(frozen=True)
class Slope:
    column: int
    early: float
    late: float


def find_slopes(totals: Totals, usable: np.ndarray, surges: list[Surge], chance: Chance) -> list[Slope]:
    """Compare the first third of the windows with the last, leaving out a topic's spikes. Largest change first."""
    topics, documents = totals.shares.shape[1], totals.documents
    calm = np.ones(totals.shares.shape, bool)
    for surge in surges:
        calm[surge.window, surge.column] = False

    early, late = (Level(np.zeros(topics), np.ones(topics)) for _ in range(2))
    steady = np.zeros(topics, bool)
    for column in range(topics):
        windows = usable[calm[usable, column]]
        if len(windows) < 2:
            continue
        third = (len(windows) + 1) // 3
        for level, part in ((early, windows[:third]), (late, windows[-third:])):
            level.documents[column] = documents[part].sum()
            level.strength[column] = totals.shares[part, column].sum() / level.documents[column]
        direction = np.sign(late.strength[column] - early.strength[column])
        steady[column] = _climbs(direction * totals.shares[windows, column] / documents[windows])

    unlikely = np.abs(chance.z(late, early)) >= threshold(FALSE_ALARMS, 2 * topics)
    large = np.maximum(early.strength, late.strength) >= MIN_RATIO * np.minimum(early.strength, late.strength)
    large &= early.strength * early.documents + late.strength * late.documents >= MIN_DOCUMENTS
    slopes = [
        Slope(int(column), float(early.strength[column]), float(late.strength[column]))
        for column in np.flatnonzero(steady & unlikely & large)
    ]
    return sorted(slopes, key=lambda slope: -abs(slope.late - slope.early))


def _climbs(values: np.ndarray) -> bool:
    """Whether a line through the values rises by twice its standard error, which mere ups and downs seldom do."""
    steps, values = np.arange(len(values)) - (len(values) - 1) / 2, values - values.mean()
    slope = steps @ values / (steps @ steps)
    scatter = np.sum((values - slope * steps) ** 2) / max(len(values) - 2, 1)
    return bool(slope > 2 * np.sqrt(scatter / (steps @ steps)))
