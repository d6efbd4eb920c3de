"""A short trial of spare topics beside an earlier model's, to see what that model lacks."""

import logging
from dataclasses import dataclass, replace

import numpy as np

from lda_cli.core.arrays import top_indices
from lda_cli.core.corpus import Corpus
from lda_cli.models.coherence import TOP_WORDS, npmi
from lda_cli.models.estimate import Estimate
from lda_cli.models.folding import Folder
from lda_cli.models.merging import likelihood_losses
from lda_cli.models.sampler import EXPLORING_ALPHA, Sampler
from lda_cli.models.seeds import FEWEST_DOCUMENTS, grow_themes
from lda_cli.models.trace import Trace
from lda_cli.settings.model import ModelSettings

RISING_SPARES, SPLIT_SPARES = 4, 2
ITERATIONS = 6
TOKENS, TOKENS_PER_TOPIC, DOCUMENTS = 100_000, 2_000, 4_000  # the sample holds whichever is the most
MOST_TOKENS = 4_000_000
NOVEL, CHANCE = 0.1, 1.0  # a theme that n documents hold must have a novelty over NOVEL + CHANCE / sqrt(n)
BY_TURNOVER = 2.0  # by chance, a spare holds this many times the share of unexpected tokens that the rest does
SURE_RISE = 4.0  # standard deviations
THEME_DOCUMENTS = 0.015  # a share of the documents that is enough for any novel theme
SMALLEST_THEME = 0.04  # of the mean topic's documents: enough for a wholly novel one
SAME_THEME = 0.5  # overlap
HOLDS_A_THEME = 0.1  # of a document's tokens, and one more


@dataclass(frozen=True)
class Trial:
    estimate: Estimate  # the earlier topics and then the spare ones
    losses: np.ndarray  # of merging each pair
    new_themes: list[int]  # the rows of the spares that are news, largest first


def try_spares(
    known: Estimate, corpus: Corpus, word_counts: np.ndarray, model: ModelSettings, workers: int, split: bool
) -> Trial:
    """Spares are seeded from words on the rise and, with `split`, from topics that may hold two themes."""
    k, n_tokens = len(known.alpha), len(corpus.tokens)
    enough = max(TOKENS, TOKENS_PER_TOPIC * k, DOCUMENTS * n_tokens // len(corpus))
    sample = corpus.sample(min(enough, MOST_TOKENS), model.random_state)
    topics = known.counts * np.float32(len(sample.tokens) / max(known.counts.sum(dtype=np.float64), 1))
    expected = topics.sum(axis=0, dtype=np.float64)
    # From the whole corpus, or the luck of the sample would look like news.
    surplus = np.maximum(word_counts * (len(sample.tokens) / n_tokens) - expected, 0)
    evidence = (expected + surplus + 1) * np.log1p(surplus / (expected + 1)) - surplus  # half the Poisson deviance
    seeds = grow_themes(sample, surplus, evidence, RISING_SPARES)
    for row in _least_coherent(topics, sample) if split else ():
        seeds += grow_themes(sample, topics[row], topics[row], 1)

    counts = np.vstack([topics, *seeds], dtype=np.float32) + np.float32(1e-9)  # every word may be new
    start = Estimate(counts, np.pad(known.alpha, (0, len(seeds)), "minimum"), known.beta)
    quiet = Trace(logging.DEBUG)
    sampler = Sampler(sample, len(counts), holding_priors(model, known), workers, quiet, model.random_state)
    start_from(start, sample, sampler)
    sampler.run(ITERATIONS)
    estimate = sampler.current()

    novelty = _novelty(estimate.counts[k:], topics, surplus)
    return Trial(estimate, losses_of(estimate.counts, workers), _new_themes(estimate, novelty, sample))


def start_from(estimate: Estimate, corpus: Corpus, sampler: Sampler) -> None:
    """Under a small alpha, a document would stay in whichever topic the random start favoured."""
    loose = np.maximum(estimate.alpha, EXPLORING_ALPHA / len(estimate.alpha))
    sampler.move_to(corpus, replace(estimate, alpha=loose))
    sampler.chain.alpha = estimate.alpha.astype(np.float64)


def holding_priors(model: ModelSettings, known: Estimate) -> ModelSettings:
    """Settings under which a sampler keeps the priors that it is handed."""
    return model.model_copy(update={"alpha": 1.0, "beta": known.beta, "beta_schedule": None})


def overlaps(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The Bhattacharyya coefficient of each pair of rows: 0 with no word in common, 1 for the same distribution."""
    roots = [np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)) for counts in (first, second)]
    return np.einsum("aw,bw->ab", *roots)


def losses_of(counts: np.ndarray, workers: int) -> np.ndarray:
    """The log-likelihood lost by merging each pair of rows."""
    return likelihood_losses(np.rint(counts.T).astype(np.int32, order="C"), workers)


def distinct(rows: list[int], counts: np.ndarray) -> list[int]:
    """Without those that repeat an earlier one of them."""
    kept: list[int] = []
    for row in rows:
        if (overlaps(counts[[row]], counts[kept]) < SAME_THEME).all():
            kept.append(row)
    return kept


def _least_coherent(topics: np.ndarray, sample: Corpus) -> np.ndarray:
    """Large topics whose top words seldom meet."""
    coherence = npmi(sample, np.array([top_indices(row, TOP_WORDS) for row in topics]))
    return top_indices((np.median(coherence) - coherence) * topics.sum(axis=1), SPLIT_SPARES)


def _novelty(spares: np.ndarray, topics: np.ndarray, surplus: np.ndarray) -> np.ndarray:
    """The share of each spare's tokens that was not expected, less its likeness to an earlier topic: at most 1."""
    expected, claimed = topics.sum(axis=0, dtype=np.float64), spares.sum(axis=0)
    unexpected = np.minimum(spares, surplus).sum(axis=1) / np.maximum(spares.sum(axis=1), 1)
    turnover = np.maximum(surplus - claimed, 0).sum() / max(expected.sum() - claimed.sum(), 1)
    # A tiny spare fits within the ordinary ups and downs of common words.
    is_sure = (spares * surplus).sum(axis=1) > SURE_RISE * np.sqrt((spares**2 * (expected + 1)).sum(axis=1))
    return is_sure * (unexpected - BY_TURNOVER * turnover - overlaps(spares, topics).max(axis=1))


def _new_themes(estimate: Estimate, novelty: np.ndarray, sample: Corpus) -> list[int]:
    """The rows of the novel spares that enough documents hold.

    The more novel, the fewer are enough: left without a place, such a theme would creep over another topic's words.
    """
    k, novel = len(estimate.alpha) - len(novelty), np.flatnonzero(novelty > NOVEL)
    rows = k + novel
    if not len(rows):
        return []
    folder = Folder.of(estimate.to_topics(sample.vocabulary, len(sample)).topic_word, estimate.alpha, iterations=5)
    holders = sum(
        (folder.gamma(block)[:, rows] > 1 + HOLDS_A_THEME * block.lengths[:, None]).sum(axis=0)
        for _, block in sample.blocks(2**16)
    )
    share = np.minimum(SMALLEST_THEME / k / novelty[novel] ** 2, THEME_DOCUMENTS)
    is_widespread = holders >= np.maximum(FEWEST_DOCUMENTS, share * len(sample))
    rows = rows[is_widespread & ((novelty[novel] - NOVEL) * np.sqrt(holders) > CHANCE)]
    return distinct(sorted(rows.tolist(), key=lambda row: -estimate.counts[row].sum()), estimate.counts)
