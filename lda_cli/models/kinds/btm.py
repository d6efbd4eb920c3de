"""The biterm topic model (Yan, Guo, Lan and Cheng, 2013): each pair of nearby words is drawn from one topic.

The whole corpus has one mixture of topics, so nothing has to be estimated from a document's few words.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lda_cli.core.topics import Topics
from lda_cli.core.wording import Phrase
from lda_cli.models.contract import Job
from lda_cli.models.em import Refined, with_counts
from lda_cli.models.explainer import Explainer
from lda_cli.models.kernels.biterms import explain_biterms
from lda_cli.models.kernels.lanes import pad
from lda_cli.models.priors import AVERAGING_SMOOTHS
from lda_cli.models.trace import Trace


@dataclass(frozen=True)
class Biterms(Explainer):
    """`alpha` holds each topic's part of all biterms."""

    kernel = explain_biterms

    def arguments(self) -> tuple[object, ...]:
        return (self.alpha,)


class Btm(Refined):
    steps_per_pass = 20

    def reader(self, topics: Topics) -> Biterms:
        prevalence = topics.sizes + topics.parameters["alpha"]
        return Biterms(pad(topics.topic_word.T), pad(prevalence / prevalence.sum()), len(topics))

    def refine(self, job: Job, start: Topics, trace: Trace) -> tuple[Topics, Phrase]:
        if job.model.beta == "auto":  # the sampler's counts are averaged, and EM's are not
            beta = AVERAGING_SMOOTHS * start.parameters["beta"]
            start = replace(start, parameters=start.parameters | {"beta": beta})
        return super().refine(job, start, trace)

    def steps(self, job: Job, start: Topics) -> Iterator[tuple[Topics, float]]:
        topics = start
        while True:
            counts, likelihood = self.reader(topics).expect(job.corpus, job.workers)
            topics = with_counts(topics, job.corpus, counts)
            yield topics, likelihood


KIND = Btm()
