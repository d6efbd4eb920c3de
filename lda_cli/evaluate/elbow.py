"""Choosing k from a curve of held-out loss (log perplexity). The curve includes k = 1, the plain word frequencies.

While real themes are being told apart, the loss falls about evenly against log k. An elbow is where that stops.
"""

import math
from typing import Literal

FLAT = 0.2  # past an elbow, the loss falls at under this share of its earlier rate
NOISE = 0.003
MOST_OF_THE_GAIN = 0.75
CLEAR_GAIN = 0.03  # in loss, so about 3% of perplexity
LUCK = 3  # over the root of the held-out tokens: about what the best of a dozen fits gains by chance

Curve = dict[int, float]
Rule = Literal["elbow", "minimum", "no_elbow"]


def rate(curve: Curve, k: int, larger: int) -> float:
    """How fast the loss falls between two k. Close ones count as a tenth apart, or noise would look steep."""
    return (curve[k] - curve[larger] - NOISE) / max(math.log(larger / k), 0.1)


def elbow(curve: Curve) -> int | None:
    """The smallest k from which no larger one gains much."""
    ks = sorted(curve)
    for i, k in enumerate(ks[1:-1], 1):
        if max(rate(curve, k, larger) for larger in ks[i + 1 :]) < FLAT * max(rate(curve, 1, k), NOISE):
            return k
    return None


def keeps_falling(curve: Curve) -> bool:
    """Whether the curve's end is so steep that an elbow may lie beyond it."""
    ks = sorted(curve)
    middle = min(ks[:-1], key=lambda k: abs(k - 0.6 * ks[-1]))
    return elbow(curve) is None and (middle == 1 or rate(curve, middle, ks[-1]) > 0.75 * rate(curve, 1, middle))


def choose(curve: Curve, largest: int) -> tuple[int, Rule]:
    """With no elbow, the smallest k that has most of what the curve gains up to `largest`."""
    if (k := elbow(curve)) is not None:
        return k, "minimum" if curve[k] == min(curve.values()) < curve[max(curve)] - CLEAR_GAIN else "elbow"
    ks = sorted(k for k in curve if 1 < k <= largest) or [max(curve)]
    gain = curve[ks[0]] - min(curve[k] for k in ks)
    return next(k for k in ks if curve[ks[0]] - curve[k] >= MOST_OF_THE_GAIN * gain), "no_elbow"


def is_clearly_better(curve: Curve, k: int, last_k: int, held_out_tokens: int) -> bool:
    """It must predict clearly better, or do as well with a third fewer topics, which only much text can show."""
    gain, luck = curve[last_k] - curve[k], LUCK / math.sqrt(held_out_tokens)
    if k > last_k:
        return gain > max(CLEAR_GAIN, luck)
    # Fewer would retire topics that people may have named.
    return gain > max(CLEAR_GAIN, 2 * luck) or (k <= 2 * last_k / 3 and gain > -NOISE and luck < CLEAR_GAIN)
