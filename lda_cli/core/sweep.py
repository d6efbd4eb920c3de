"""The outcome of the search over k."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class SweepPoint:
    k: int
    perplexity: float | None  # held out, lower is better; None where it cannot be measured
    coherence: float  # NPMI, higher is better
    diversity: float


@dataclass(frozen=True)
class Sweep:
    points: list[SweepPoint]  # by rising k
    chosen_k: int
    rule: Literal["elbow", "minimum", "no_elbow", "too_little_text", "kept"]  # kept: no clear case against the last k
    reason: str  # the same, as an English sentence
