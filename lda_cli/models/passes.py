"""The variational passes that finish an LDA fit."""

from dataclasses import replace

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.topics import Step
from lda_cli.core.wording import Phrase
from lda_cli.models import priors, reasons
from lda_cli.models.estimate import Estimate
from lda_cli.models.folding import Folder
from lda_cli.models.gensim_model import CompiledLdaModel, lda_model
from lda_cli.models.trace import Trace, relative_change
from lda_cli.settings.model import ModelSettings

MONITORED_TOKENS = 40_000
# Full steps would wear down the sampler's topics, above all on short texts: a pass counts as one more of its draws.
DRAWS_BEHIND_A_SAMPLE = 20
SLOW_PASSES = 3  # random topics are all alike, so gains start small and grow before they fade


def run_passes(
    corpus: Corpus, start: Estimate, model: ModelSettings, workers: int, trace: Trace, n_documents: int | None = None
) -> tuple[Estimate, Phrase]:
    """Return the finished estimate and why the passes stopped. `corpus` may be a sample of `n_documents`."""
    trace.say("Variational passes:")
    lda = lda_model(CompiledLdaModel, start, n_documents or len(corpus))
    lda.workers = workers
    monitored = corpus.sample(MONITORED_TOKENS, model.random_state)

    def score() -> float:
        return Folder.of(lda.get_topics(), lda.alpha).completion_log_likelihood(monitored, workers)

    best, before, change = start, score(), 0.0
    for number in range(1, model.max_iter + 1):
        lda.run_pass(corpus, 1 if model.init == "random" else 1 / (DRAWS_BEHIND_A_SAMPLE + number))
        learned = _learn_priors(lda, best, monitored, model) if model.init == "random" else best
        after = score()
        trace.record(Step("passes", number, after), model.max_iter, before)
        last_change, change = change, relative_change(before, after)
        is_starting = model.init == "random" and (number <= SLOW_PASSES or change > max(last_change, 0))
        if change < 0 and not is_starting:
            return best, reasons.undone(number)
        best, before = replace(learned, counts=lda.state.sstats.copy()), after
        if change < model.convergence_tol and not is_starting:
            return best, reasons.converged(model.convergence_tol)
    return best, reasons.capped(model.max_iter)


def _learn_priors(lda: CompiledLdaModel, estimate: Estimate, sample: Corpus, model: ModelSettings) -> Estimate:
    """With no sampler to learn them, the priors are fitted to the rounded expected counts."""
    alpha, beta = estimate.alpha, estimate.beta
    if model.alpha == "auto":
        held = np.rint(lda.inference(sample)[0] - lda.alpha).astype(np.int64).T
        holdings = np.array([np.bincount(row, minlength=held.max() + 1) for row in held])
        alpha = priors.learn_alpha(alpha, holdings, np.bincount(held.sum(axis=0)))
    if model.beta == "auto":
        counts = np.rint(lda.state.sstats).astype(np.int64)
        beta = priors.learn_beta(beta, np.bincount(counts.ravel()), counts.sum(axis=1), lda.num_terms)
    lda.alpha[:], lda.eta[:] = alpha, beta
    lda.sync_state()
    return replace(estimate, alpha=alpha, beta=beta)
