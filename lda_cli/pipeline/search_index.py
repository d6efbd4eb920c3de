"""The index of `lda search --method lsa`. It lies inside its run, so it is as private, and goes when the run goes."""

from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lda_cli.analyze.run_data import RunData
from lda_cli.analyze.search.latent import LatentSpace, directions, fit_axes
from lda_cli.core.arrays import ArrayWriter, map_array
from lda_cli.core.corpus import Corpus
from lda_cli.core.log import log
from lda_cli.core.progress import progress
from lda_cli.core.threads import stream_map
from lda_cli.models.kinds import lsa
from lda_cli.store.files import commit

INDEX, DIRECTIONS = "lsa-index", "directions.npy"


def latent_space(run_folder: Path, run: RunData, idf: np.ndarray) -> LatentSpace:
    index = run_folder / INDEX
    with suppress(OSError):
        return _load(index, run.corpus)
    log.info("Building the LSA index for this run.")
    axes = fit_axes(run.corpus, idf, len(run.topics.model))
    # The folder may be read-only, full or just retired, or another search may finish first. None of that matters.
    with suppress(OSError), TemporaryDirectory(dir=run_folder, ignore_cleanup_errors=True) as scratch:
        built = Path(scratch, INDEX)
        _write(built, axes, run)
        commit(built, index)
        return _load(index, run.corpus)
    return LatentSpace(axes, run.corpus)


def _write(folder: Path, axes: lsa.Space, run: RunData) -> None:
    folder.mkdir()
    for part in fields(axes):
        np.save(folder / f"{part.name}.npy", getattr(axes, part.name))
    blocks = (block for _, block in run.corpus.blocks())
    with ArrayWriter(folder / DIRECTIONS, np.int16) as writer, progress("Indexing", len(run.corpus)) as advance:
        for rows in stream_map(lambda block: directions(axes, block), blocks, run.settings.runtime.worker_count):
            writer.append(rows.ravel())
            advance(len(rows))


def _load(folder: Path, corpus: Corpus) -> LatentSpace:
    axes = lsa.Space(*(map_array(folder / f"{part.name}.npy") for part in fields(lsa.Space)))
    return LatentSpace(axes, corpus, map_array(folder / DIRECTIONS).reshape(len(corpus), -1))
