"""Rates that follow a random walk from window to window. Matrices are windows by walks.

A walk's count in a window is Poisson, with a mean of its exposure times the exponential of the walk.
"""

import numpy as np

VARIANCES = 0.01 * 3.0 ** np.arange(11)  # of a walk over the whole period
MOMENTA = (0.0, 0.5, 1.0)
JUDGED_CELLS = 300_000
NEWTON_STEPS, CLOSE_ENOUGH = 12, 0.05
IMAGINED_COUNT = 0.5  # at the usual rate, spread over the windows
RECENT_WINDOWS = 4


def smooth(counts: np.ndarray, exposure: np.ndarray, steps: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
    """The most probable walks, given the variance of each step. Each Newton step is one run of a Kalman smoother."""
    imagined, steps = np.float32(IMAGINED_COUNT / len(counts)), steps.astype(np.float32)
    counts, exposure = counts + imagined, exposure + imagined
    walks = np.zeros_like(counts) if start is None else start.copy()
    for _ in range(NEWTON_STEPS):
        sureness = exposure * np.exp(walks)
        pull = sureness * (walks - 1) + counts
        for t, variance in enumerate(steps):
            kept = 1 / (1 + variance * sureness[t])
            sureness[t + 1] += kept * sureness[t]
            pull[t + 1] += kept * pull[t]
        pull[-1] /= sureness[-1]
        for t in range(len(steps) - 1, -1, -1):
            pull[t] = (steps[t] * pull[t] + pull[t + 1]) / (1 + steps[t] * sureness[t])
        change = np.minimum(pull - walks, 1.5)  # upwards, Newton's steps overshoot
        walks += change
        if np.quantile(np.abs(change).max(axis=0), 0.99) < CLOSE_ENOUGH:
            break
    return walks


def learn_steps(counts: np.ndarray, exposure: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """Each step's variance: in proportion to its length, and such that one set of documents best predicts another.

    `counts` and `exposure` hold a matrix for each set.
    """
    counts, exposure = _some(counts), _some(exposure)
    lengths = np.diff(positions) / max(positions[-1] - positions[0], 1)
    best, walks = (-np.inf, 0.0), None
    for variance in VARIANCES:
        walks = smooth(counts[0], exposure[0], variance * lengths, walks)
        best = max(best, (_score(counts[1], exposure[1], walks), variance))
        if variance > 5 * best[1]:
            break
    return best[1] * lengths


def forecast(
    walks: np.ndarray, counts: np.ndarray, exposure: np.ndarray, steps: np.ndarray, positions: np.ndarray
) -> np.ndarray:
    """The next window: the last one, plus as much of the recent slope as would have best foretold the last one."""
    if len(walks) < 3:
        return walks[-1]
    counts, exposure = _some(counts), _some(exposure)
    before = smooth(counts[:-1], exposure[:-1], steps[:-1])
    trend = _slope(before, positions[:-1]) * float(positions[-1] - positions[-2])
    momentum = max(MOMENTA, key=lambda part: _score(counts[-1], exposure[-1], before[-1] + part * trend.clip(-2, 2)))
    return walks[-1] + momentum * _slope(walks, positions)


def _slope(walks: np.ndarray, positions: np.ndarray) -> np.ndarray:
    first = max(0, len(walks) - RECENT_WINDOWS)
    return (walks[-1] - walks[first]) / float(positions[-1] - positions[first])


def _score(counts: np.ndarray, exposure: np.ndarray, walks: np.ndarray) -> float:
    return float((counts * walks - exposure * np.exp(walks)).sum(dtype=np.float64))


def _some(matrices: np.ndarray) -> np.ndarray:
    """Enough of the walks to choose one number by."""
    return np.ascontiguousarray(matrices[..., :: 1 + matrices.shape[-2] * matrices.shape[-1] // JUDGED_CELLS])
