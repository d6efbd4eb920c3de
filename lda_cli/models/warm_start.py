"""Starting the sampler from an earlier model."""

from dataclasses import replace

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.stopwatch import Stopwatch
from lda_cli.core.topics import Fit, Topics
from lda_cli.models.estimate import Estimate
from lda_cli.models.merging import cheapest_merges
from lda_cli.models.sampler import Sampler
from lda_cli.models.trace import Trace
from lda_cli.settings.model import ModelSettings

SPARES = 4
RELATED_SHARE = 0.5  # of the tokens, which must be words that the earlier model knows
CLEAR_CASE = 2.0  # a spare topic stays only if merging two earlier ones is this many times cheaper


def continue_from(
    earlier: Topics, corpus: Corpus, k: int, model: ModelSettings, workers: int, trace: Trace
) -> tuple[Sampler, Estimate] | None:
    """Adapt earlier topics to the corpus, with spare ones to catch a new theme. None if the corpus is unrelated."""
    known = Estimate.of(earlier, corpus.vocabulary)
    if corpus.word_counts()[known.counts.any(axis=0)].sum() < RELATED_SHARE * len(corpus.tokens):
        return None
    spares = SPARES + max(0, k - len(earlier))
    alpha = np.append(known.alpha, np.full(spares, known.alpha.min()))
    sampler = Sampler(corpus, len(alpha), model, workers, trace, model.random_state)
    sampler.move_to(corpus, Estimate(np.pad(known.counts, ((0, spares), (0, 0))), alpha, known.beta))
    sampler.run_window()
    is_earlier = np.arange(len(alpha)) < len(earlier)
    while sampler.chain.k > k:
        labels = cheapest_merges(sampler.merge_costs() * np.where(np.outer(is_earlier, is_earlier), CLEAR_CASE, 1), 1)
        sampler.merge(labels)
        is_earlier = np.bincount(labels, is_earlier) > 0
    sampler.run_window()
    sampler.stopped_because = "the sampler had adapted the earlier topics"
    return sampler, sampler.average(2 * sampler.window)


def fold_in(earlier: Topics, new: Corpus, model: ModelSettings, workers: int, keep: float) -> Fit:
    """Sample only the new documents, on top of `keep` times the earlier counts."""
    watch, trace = Stopwatch(), Trace()
    known = Estimate.of(earlier, new.vocabulary)
    known = replace(known, counts=known.counts * np.float32(keep))
    if len(new.tokens):
        fixed = model.model_copy(update={"alpha": 1.0, "beta": known.beta, "beta_schedule": None})
        sampler = Sampler(new, len(earlier), fixed, workers, trace, model.random_state)
        background = np.rint(known.counts)
        sampler.chain.recount(known.alpha, background.T)
        sampler.run(sampler.window)
        known = replace(known, counts=known.counts + (sampler.average(sampler.window).counts - background))
    return Fit(
        known.to_topics(new.vocabulary, keep * earlier.parameters["documents"].item() + len(new), earlier.ids),
        trace.steps,
        "the new documents were folded in",
        watch.seconds,
    )
