"""Fitting a model of whichever kind the settings name."""

from lda_cli.core.corpus import Corpus
from lda_cli.core.topics import Fit, Topics
from lda_cli.models import lda, warm_start
from lda_cli.settings.schema import Settings


def fit(corpus: Corpus, k: int, settings: Settings, earlier: Topics | None = None) -> Fit:
    """Fit k topics, with ids from 0, starting from `earlier` if it is given."""
    return lda.fit(corpus, k, settings.model, settings.runtime.worker_count, earlier)


def fold_in(earlier: Topics, new: Corpus, settings: Settings, keep: float = 1.0) -> Fit:
    """Add new documents to a model, whose own evidence is scaled by `keep`. Its topics keep their ids."""
    return warm_start.fold_in(earlier, new, settings.model, settings.runtime.worker_count, keep)
