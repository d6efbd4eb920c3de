"""A dated corpus as the nights of a sliding window, and themes to plant in them."""

import csv
import gzip
import json
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Self

NIGHTS = 30
REPLACED = 0.1  # of the window, each night
HELD_OUT_EVERY = 10
PLANTED = 0.03


@dataclass(frozen=True)
class Replay:
    texts: list[str]  # oldest first

    @classmethod
    def read(cls, path: Path) -> Self:
        if path.suffix == ".csv":
            with path.open(encoding="gbk", newline="") as file:
                rows = [(row["comment_time"], row["comment"]) for row in csv.DictReader(file)]
        else:
            with gzip.open(path, "rt", encoding="utf-8") as lines:
                rows = [(row["time"] or "", row["text"]) for row in map(json.loads, lines)]
        return cls([text for _, text in sorted(rows, key=lambda row: row[0])])

    def training(self, night: int) -> list[str]:
        """Night 0 is the first fit."""
        return [self.texts[row] for row in self._window(night) if row % HELD_OUT_EVERY]

    def held_out(self, night: int) -> list[str]:
        """From the same days, without any text that some night trained on."""
        trained = {text for row, text in enumerate(self.texts) if row % HELD_OUT_EVERY}
        return [self.texts[row] for row in self._window(night) if self.texts[row] not in trained]

    def _window(self, night: int) -> range:
        step = int(len(self.texts) / (NIGHTS + 1 / REPLACED))
        return range(night * step, night * step + round(step / REPLACED))


def planted(texts: list[str], words: list[str], lengths: list[int], separator: str) -> list[str]:
    """The texts, and so many more made of `words` that those are PLANTED of all. Their lengths are among `lengths`."""
    rng, weights = random.Random(0), [1 / (rank + 5) for rank in range(len(words))]
    count = round(len(texts) * PLANTED / (1 - PLANTED))
    return texts + [separator.join(rng.choices(words, weights, k=rng.choice(lengths))) for _ in range(count)]
