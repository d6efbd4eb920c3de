"""Fitting a model of whichever kind the settings name."""

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.errors import InputError
from lda_cli.core.topics import Fit, Topics
from lda_cli.models.contract import Job, kind_named
from lda_cli.settings.model import ModelSettings
from lda_cli.settings.schema import Settings

SHORT_TEXT_WORDS, SHORT_TEXT_DOCUMENTS = 15, 2000  # where btm was measured to win; see docs/models.md


def fit(
    corpus: Corpus, k: int, settings: Settings, earlier: Topics | None = None, times: np.ndarray | None = None
) -> Fit:
    """Fit k topics, with ids from 0, starting from `earlier` if it is given. Only `dtm` needs the documents' times."""
    return kind_named(settings.model.kind).fit(Job(corpus, settings, times), k, earlier)


def fold_in(earlier: Topics, new: Corpus, settings: Settings, keep: float = 1.0) -> Fit:
    """Add new documents to a model, whose own evidence is scaled by `keep`. Its topics keep their ids."""
    check_update(earlier)
    return kind_named(earlier.kind).fold_in(Job(new, settings), earlier, keep)


def check_update(topics: Topics) -> None:
    if reason := kind_named(topics.kind).why_no_update:
        raise InputError(
            f"`lda update` cannot add to this {topics.kind} model: {reason}. "
            "Use `lda run` on the old and the new files together; topics keep their ids and names."
        )


def suggest_kind(corpus: Corpus, model: ModelSettings) -> str | None:
    words = len(corpus.tokens) / len(corpus)
    if model.kind != "lda" or len(corpus) < SHORT_TEXT_DOCUMENTS or not 2 <= words <= SHORT_TEXT_WORDS:
        return None
    return (
        f"These texts are short ({words:.0f} words on average). `--set model.kind=btm` usually sorts such texts better."
    )
