"""Learning the Dirichlet priors by Minka's fixed point, from histograms of counts."""

import numpy as np

START_BETA = 0.05
SMALLEST, LARGEST = 1e-4, 10.0
STEPS = 5
AVERAGING_SMOOTHS = 2  # averaged counts want a learned beta this many times smaller than single draws do
DOUBT = 2.0  # imagined evidence for usual values, which steadies a corpus too small to learn from


def starting_alpha(k: int) -> float:
    return min(0.1, 16 / k)


def _pull(histogram: np.ndarray, prior: np.ndarray | float) -> np.ndarray:
    """The sum of digamma(n + prior) - digamma(prior) over counts n, as sums of 1 / (i + prior)."""
    at_least = np.cumsum(histogram[..., :0:-1], axis=-1)[..., ::-1]
    return (at_least / (np.asarray(prior)[..., None] + np.arange(at_least.shape[-1]))).sum(axis=-1)


def learn_alpha(alpha: np.ndarray, holdings: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """`holdings[t, n]` counts the documents with n tokens in topic t, and `lengths[n]` those with n tokens."""
    usual = min(0.1, 2 / len(alpha))
    holdings = holdings[:, : np.flatnonzero(holdings.any(axis=0))[-1] + 1]
    for _ in range(STEPS):
        alpha = (alpha * _pull(holdings, alpha) + DOUBT) / (_pull(lengths, alpha.sum()) + DOUBT / usual)
        alpha = np.clip(alpha, SMALLEST, LARGEST)
    return alpha


def learn_beta(beta: float, cells: np.ndarray, sizes: np.ndarray, n_words: int) -> float:
    """`cells[n]` counts the pairs of word and topic that occur n times."""
    from scipy.special import digamma

    for _ in range(STEPS):
        against = n_words * (digamma(sizes + n_words * beta) - digamma(n_words * beta)).sum()
        doubt = DOUBT * 20
        beta = float(np.clip((beta * _pull(cells, beta) + doubt) / (against + doubt / START_BETA), SMALLEST, LARGEST))
    return beta
