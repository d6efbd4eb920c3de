"""Latent Dirichlet allocation. Training lives in `models/lda.py`, which is too slow to import for inference."""

from lda_cli.core.topics import Fit, Topics
from lda_cli.models.contract import Job, Kind, Series
from lda_cli.models.folding import Folder


class Lda(Kind):
    def fit(self, job: Job, k: int, earlier: Topics | None) -> Fit:
        from lda_cli.models import lda

        return lda.fit(job.corpus, k, job.model, job.workers, earlier)

    def reader(self, topics: Topics) -> Folder:
        return Folder.of(topics.topic_word, topics.parameters["alpha"])

    def series(self, job: Job) -> Series:
        from lda_cli.models.descent import Descent

        return Descent(job.corpus, job.model, job.workers).fit_each

    def fold_in(self, job: Job, earlier: Topics, keep: float) -> Fit:
        from lda_cli.models import warm_start

        return warm_start.fold_in(earlier, job.corpus, job.model, job.workers, keep)


KIND = Lda()
