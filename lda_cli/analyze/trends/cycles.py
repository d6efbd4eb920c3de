"""Patterns by hour of the day and by day of the week."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from lda_cli.analyze.trends.evidence import Chance, Level, threshold
from lda_cli.analyze.trends.totals import Totals
from lda_cli.core.windows import blocks_of, tally, units_of

FALSE_ALARMS = 0.025  # for each of the two cycles
MIN_RATIO = 1.25
FOLDS = 3  # days or weeks are dealt into this many heaps; a single event falls into one only


@dataclass(frozen=True)
class Crest:
    column: int
    slots: list[int]
    strength: float
    elsewhere: float


class Cycle:
    """Totals by hour or by weekday."""

    def __init__(self, name: Literal["hour", "weekday"], topics: int, skip_midnight: bool = False) -> None:
        self.name = name
        self.length = 24 if name == "hour" else 7
        self._skip_midnight = skip_midnight
        self._folds = Totals.empty(FOLDS * self.length, topics)

    def add(self, times: np.ndarray, shares: np.ndarray, main: np.ndarray) -> None:
        rows = ~_at_midnight(times) if self._skip_midnight else slice(None)
        slots = units_of(times[rows], "hour" if self.name == "hour" else "day") % (FOLDS * self.length)
        self._folds.add(slots.astype(np.int16), shares[rows], main[rows])

    def totals(self) -> Totals:
        return Totals(self._by_fold(self._folds.shares).sum(axis=0), self._by_fold(self._folds.leading).sum(axis=0))

    def crests(self, chance: Chance, min_docs: int) -> list[Crest]:
        """For each topic the stretch of slots in which it stands out most, if it does so time and again."""
        stretches = [
            [(first + step) % self.length for step in range(width)]
            for width in range(1, self.length * 3 // 4 + 1)
            for first in range(self.length)
        ]
        member = np.zeros((len(stretches), self.length))
        for row, slots in enumerate(stretches):
            member[row, slots] = 1
        shares, documents = self._by_fold(self._folds.shares), self._by_fold(self._folds.documents)

        inside, outside = (Level.of(part @ shares, documents @ part.T) for part in (member, 1 - member))
        seen = np.minimum(inside.documents, outside.documents) >= 10
        again = (chance.z(inside, outside) > 1.3) & (inside.strength > 1.1 * outside.strength)
        regular = (again | ~seen).all(axis=0) & (seen.sum(axis=0) >= 2)

        inside, outside = (Level.of(part @ shares.sum(0), part @ documents.sum(0)) for part in (member, 1 - member))
        z = chance.z(inside, outside) * (np.minimum(inside.documents, outside.documents) >= min_docs)
        found = regular & (z >= threshold(FALSE_ALARMS, z.size)) & (inside.strength >= MIN_RATIO * outside.strength)
        crests = [
            Crest(column, stretches[row], float(inside.strength[row, column]), float(outside.strength[row, column]))
            for column, row in enumerate(z.round(6).argmax(axis=0))
            if found[row, column]
        ]
        return sorted(crests, key=lambda crest: crest.elsewhere - crest.strength)

    def _by_fold(self, values: np.ndarray) -> np.ndarray:
        return values.reshape(FOLDS, self.length, *values.shape[1:])


def cycles_in(times: np.ndarray, window_of: np.ndarray, topics: int) -> list[Cycle]:
    """The cycles that these times can show: dates alone have no hours, and monthly dates no weekdays."""
    midnights = 0

    def hours_of(block: np.ndarray) -> np.ndarray:
        nonlocal midnights
        midnights += int(_at_midnight(block).sum())
        return units_of(block, "hour")

    pairs = zip(blocks_of(times), blocks_of(window_of), strict=True)
    hours, rows = tally(hours_of(block[windows >= 0]) for block, windows in pairs)
    days = np.unique(hours // 24)
    cycles = []
    # Bare dates that were converted from another zone show two hours, thanks to summer time.
    if len(days) >= 2 and len(np.unique(hours % 24)) > 3:
        # Rows with a bare date, among others with a time, would pile up at midnight.
        cycles.append(Cycle("hour", topics, skip_midnight=midnights > 2 * rows.sum() / len(np.unique(hours % 24))))
    if len(days) >= 5 and days[-1] - days[0] >= 6 and np.median(np.diff(days)) < 7:
        cycles.append(Cycle("weekday", topics))
    return cycles


def _at_midnight(times: np.ndarray) -> np.ndarray:
    return times.view(np.int64) % 86_400 == 0
