"""Latent Dirichlet allocation: a Gibbs sampler finds the topics, and gensim's variational passes finish them."""

import logging

import numpy as np

from lda_cli.core.arrays import offsets_of
from lda_cli.core.corpus import Corpus
from lda_cli.core.progress import progress
from lda_cli.core.stopwatch import Stopwatch
from lda_cli.core.topics import Fit, Topics
from lda_cli.models import priors, reasons
from lda_cli.models.estimate import Estimate
from lda_cli.models.passes import run_passes
from lda_cli.models.sampler import Sampler, with_spares
from lda_cli.models.trace import Trace
from lda_cli.models.warm_start import continue_from
from lda_cli.settings.model import ModelSettings

SEARCH_TOKENS, SEARCH_TOKENS_PER_TOPIC = 2_000_000, 40_000
LARGE = 3  # times the sample; then the topics also settle on the sample
LONG_DOCUMENT, WORTH_EVENING = 300, 0.95  # tokens; the share of all tokens that is left
USUAL_ITERATIONS, USUAL_ON_A_LARGE_CORPUS = 160, 13
TOKENS_OVER_ALL_STARTS, MOST_STARTS = 20_000, 12


def fit(corpus: Corpus, k: int, model: ModelSettings, workers: int, earlier: Topics | None) -> Fit:
    watch, trace = Stopwatch(), Trace()
    # Finding the topics takes most of the iterations, but not all of a large corpus.
    enough = max(SEARCH_TOKENS, SEARCH_TOKENS_PER_TOPIC * k)
    sample = corpus.sample(enough, model.random_state) if len(corpus.tokens) > 1.5 * enough else corpus
    why = []
    if model.init == "random":
        estimate = Estimate.of(earlier, corpus.vocabulary) if earlier and len(earlier) == k else None
        estimate, sample = estimate or _random_start(corpus, k, model), corpus
    else:
        trace.say("Gibbs sampler:")
        with progress("Training", _likely_draws(corpus, sample, model)) as trace.advance:
            continued = continue_from(earlier, corpus, sample, k, model, workers, trace) if earlier else None
            sampler, estimate = continued or _sample_afresh(corpus, sample, k, model, workers, trace)
        why.append(reasons.after(sampler.stopped_because, sampler.iteration))
    if model.max_iter:
        estimate, reason = run_passes(sample, estimate, model, workers, trace, len(corpus))
        why.append(reason)
    stopped_because = reasons.joined(why)
    trace.say("Training stopped: %s.", stopped_because.en)
    return Fit(estimate.to_topics(corpus.vocabulary, len(corpus)), trace.steps, stopped_because, watch.seconds)


def _likely_draws(corpus: Corpus, sample: Corpus, model: ModelSettings) -> int:
    """For the time left. Where a plateau ends the sampler, this is a guess."""
    fixed = [count for count in (model.iterations, model.burn_in) if count != "auto"]
    if not fixed and len(corpus.tokens) > LARGE * len(sample.tokens):
        return USUAL_ITERATIONS * len(sample.tokens) + USUAL_ON_A_LARGE_CORPUS * len(corpus.tokens)
    return max(fixed, default=USUAL_ITERATIONS) * (len(sample.tokens) + len(corpus.tokens)) // 2


def _sample_afresh(
    corpus: Corpus, sample: Corpus, k: int, model: ModelSettings, workers: int, trace: Trace
) -> tuple[Sampler, Estimate]:
    sample = _evened(corpus, sample, model.random_state)

    def search(seed: int, trace: Trace) -> tuple[Sampler, Estimate]:
        sampler = Sampler(sample, with_spares(k), model, workers, trace, seed)
        sampler.explore()
        sampler.rearrange(k)
        if sampler.burn_in is None and len(corpus.tokens) > LARGE * len(sample.tokens):
            sampler.settle()
            return sampler, sampler.extend_to(corpus, sampler.average())
        if sample is not corpus:
            sampler.widen_to(corpus, sampler.current())
        sampler.settle()
        return sampler, sampler.average()

    # A tiny corpus leaves much to luck and costs nothing to try again.
    seeds = [
        model.random_state + 2**32 * n for n in range(min(MOST_STARTS, TOKENS_OVER_ALL_STARTS // len(corpus.tokens)))
    ]
    if len(seeds) < 2:
        return search(model.random_state, trace)
    return search(max(seeds, key=lambda seed: search(seed, Trace(logging.NOTSET))[0].log_likelihood), trace)


def _evened(corpus: Corpus, sample: Corpus, seed: int) -> Corpus:
    """Thin out the longest documents, or a few of them would win topics that say little about the rest."""
    most = max(LONG_DOCUMENT, 2 * np.median(sample.lengths))
    left = np.minimum(sample.lengths, most).sum() / len(sample.tokens)
    if left > WORTH_EVENING:
        return sample
    wider = corpus.sample(int(len(sample.tokens) / max(left, 0.5)), seed)
    kept = np.random.default_rng(seed).random(len(wider.tokens)) * np.repeat(wider.lengths, wider.lengths) < most
    return Corpus(wider.tokens[kept], offsets_of(kept)[wider.offsets], corpus.vocabulary)


def _random_start(corpus: Corpus, k: int, model: ModelSettings) -> Estimate:
    """Each topic starts as the word counts of the corpus, shaken at random."""
    random, n_words = np.random.default_rng(model.random_state), len(corpus.vocabulary)
    counts = (corpus.word_counts() / k * random.gamma(4, 1 / 4, (k, n_words))).astype(np.float32)
    alpha = np.full(k, priors.starting_alpha(k) if model.alpha == "auto" else model.alpha)
    beta = priors.START_BETA if model.beta == "auto" else model.beta
    return Estimate(counts, alpha, model.beta_schedule[1] if model.beta_schedule else beta)
