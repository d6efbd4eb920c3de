"""Documents' shares with a planted history."""

import numpy as np

from lda_cli.analyze.trends.movements import find_slopes
from lda_cli.analyze.trends.spikes import find_surges
from lda_cli.analyze.trends.totals import Moments, Totals
from lda_cli.core.windows import Windows

TOPICS = 10


def documents(rng, history, size):
    """Shares and slots, where topic 0 leads the part `history[slot]` of each slot's `size` documents."""
    slots = np.repeat(np.arange(len(history)), size)
    main = np.where(rng.random(len(slots)) < np.asarray(history)[slots], 0, rng.integers(1, TOPICS, len(slots)))
    lead = rng.beta(6, 2, len(slots))
    shares = rng.dirichlet(np.full(TOPICS, 0.3), len(slots)) * (1 - lead)[:, None]
    shares[np.arange(len(slots)), main] += lead
    return shares.astype(np.float32), slots


def chance_of(shares):
    moments = Moments(shares.shape[1])
    moments.add(shares)
    return moments.chance()


def conclusions(shares, slots, unit="month", copies=1):
    """Spikes as (window, column), and slopes. `copies` stands for a corpus so many times as large."""
    count = slots.max() + 1
    totals = Totals.empty(count, shares.shape[1])
    totals.add(slots, shares, shares.argmax(axis=1))
    totals, chance = Totals(totals.shares * copies, totals.leading * copies), chance_of(shares)
    usable = np.flatnonzero(totals.documents >= 100)
    surges = find_surges(totals, usable, Windows(unit, 1, 0, count), chance)
    return [(surge.window, surge.column) for surge in surges], find_slopes(totals, usable, surges, chance)
