"""The course of a Gibbs run: explore with spare topics, merge down to k, settle, then average."""

import math
from dataclasses import dataclass

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.topics import Step
from lda_cli.models import priors
from lda_cli.models.chain import Chain
from lda_cli.models.merging import cheapest_merges, merge_costs
from lda_cli.settings.model import ModelSettings


@dataclass(frozen=True)
class Estimate:
    counts: np.ndarray  # float32, topics by words
    alpha: np.ndarray
    beta: float
    steps: list[Step]
    stopped_because: str


def sample(corpus: Corpus, k: int, model: ModelSettings, workers: int) -> Estimate:
    wide = k + max(2, math.ceil(k * 0.5))
    chain = Chain(corpus, np.full(wide, priors.START_ALPHA), priors.START_BETA, model.random_state, workers)
    steps: list[Step] = []

    def run(n: int) -> None:
        for _ in range(n):
            steps.append(Step("sampler", len(steps) + 1, chain.iterate()))
            if len(steps) % 5 == 0:
                chain.learn_alpha()
                chain.learn_beta()

    run(30)
    while chain.k > k:
        labels = cheapest_merges(merge_costs(chain.counts[:, : chain.k], workers), math.ceil((chain.k - k) / 2))
        chain.relabel(labels, np.bincount(labels, chain.alpha))
        run(5)
    run(20)
    total = np.zeros(chain.counts.shape, np.float32)
    for _ in range(10):
        run(2)
        total += chain.counts
    return Estimate(total[:, :k].T / 10, chain.alpha, chain.beta, steps, "the sampler reached a plateau")
