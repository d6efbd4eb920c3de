"""The stages behind lineage. They are kept with the run, so a review or another threshold fits nothing again."""

from pathlib import Path

import numpy as np

from lda_cli.analyze.run_data import RunData
from lda_cli.core.lineage import Lineage
from lda_cli.core.trends import Trends
from lda_cli.pipeline.workspace import Workspace
from lda_cli.store.files import digest

WINDOWS, VECTORS = "windows", "vectors"


def find_lineage(space: Workspace, run: RunData, trends: Trends | None) -> Lineage | None:
    if trends is None or not run.settings.lineage.enabled:
        return None
    from lda_cli.analyze.lineage.trace import trace_lineage
    from lda_cli.analyze.lineage.window_topics import WindowTopics, fit_windows, window_settings, windows_to_fit
    from lda_cli.models.word_vectors import train_word_vectors

    def train_vectors(folder: Path) -> None:
        np.save(folder / "vectors.npy", train_word_vectors(run.corpus, run.settings.model.random_state))

    corpus = space.stages["corpus"].key, digest(run.corpus.vocabulary.keys)
    spans = [(place, trends.windows[place].start, trends.windows[place].end) for place in windows_to_fit(trends)]
    model = window_settings(run.settings).model.model_dump(), len(run.topics.model)
    inputs = corpus, space.stages["documents"].key, spans, model
    topics = WindowTopics.load(space.stage(WINDOWS, inputs, lambda folder: fit_windows(run, trends).save(folder)))
    vectors = None
    if spans and run.settings.lineage.similarity == "vectors":
        vectors = np.load(
            space.stage(VECTORS, (corpus, run.settings.model.random_state), train_vectors) / "vectors.npy"
        )
    return trace_lineage(run, trends, topics, vectors)
