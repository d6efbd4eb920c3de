"""The first stage: the run's rows, stored with a note of where they came from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from lda_cli.core.cluster import join_cluster
from lda_cli.core.documents import Documents, DocumentTable
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.pipeline.predicted_groups import classifier_fingerprint, loader_for, relabelled
from lda_cli.pipeline.stages.inputs import allowed_mode, find_inputs, restrict_logs
from lda_cli.pipeline.stages.needs import checked_early
from lda_cli.pipeline.workspace import Stage, Workspace, stage_key
from lda_cli.settings.schema import Settings
from lda_cli.sources.files import STANDARD_INPUT, Source
from lda_cli.store.files import digest, read_json, write_json

_TABLE, _ORIGIN = "documents.arrow", "origin.json"
_NOT_ABOUT_READING = {"input_path", "output_path", "vocab_path", "stopwords_path"}


@dataclass(frozen=True)
class Origin:
    inputs: list[dict[str, str]]  # each file's name and fingerprint
    reading: str  # the fingerprint of the settings that they were read with
    summary: dict[str, Any]  # the loader's
    updates: list[int]  # how many rows each `lda update` has since added
    texts: str = ""  # the fingerprint of the texts alone, which is all that training depends on
    classifier: str = ""  # the fingerprint of the one that gave the predicted labels

    @classmethod
    def of(cls, folder: Path) -> Origin:
        return cls(**read_json(folder / _ORIGIN))

    def save(self, folder: Path) -> None:
        write_json(folder / _ORIGIN, asdict(self))


def table_of(folder: Path) -> DocumentTable:
    return DocumentTable(folder / _TABLE)


def load_documents(space: Workspace) -> Path:
    if "documents" in space.stages:
        return space.stages["documents"].folder
    settings = space.settings
    join_cluster(settings.runtime.scheduler)  # so that a wrong address shows before the reading
    with space.timing("load"):
        sources = find_inputs(settings.data.input_path, settings, space.output, space.new_folder("spool"))
        space.mode = allowed_mode(sources, space.output)
        restrict_logs(space.mode)
        inputs, reading = describe(sources), reading_fingerprint(settings)
        classifier = classifier_fingerprint(settings)

        def build(folder: Path) -> None:
            loader = loader_for(sources, settings)
            texts = write_table(folder, checked_early(loader, space.output.path))
            loader.suggest_columns()
            Origin(inputs, reading, loader.summary(), [], texts, classifier).save(folder)

        return space.stage("documents", (inputs, reading, classifier), build)


def read_again_if_needed(space: Workspace) -> None:
    """Stored rows serve until a setting asks for other columns. Then only the very same input will do."""
    stored = Origin.of(space.stages["documents"].folder)
    if stored.reading == reading_fingerprint(space.settings):
        relabel_if_needed(space)
        return
    remedy = "The settings for reading the input have changed, {}. Use `lda run` with the input."
    if stored.updates or STANDARD_INPUT in space.settings.data.input_path:
        raise InputError(remedy.format("but rows from `lda update` or standard input cannot be read again"))
    del space.stages["documents"]
    if Origin.of(load_documents(space)).inputs != stored.inputs:
        raise InputError(remedy.format("and so has the input since the last run"))
    log.debug("Read the input again, since the settings for reading it have changed")


def relabel_if_needed(space: Workspace) -> None:
    """Stored rows take their predicted labels from the classifier as it is now."""
    stored, classifier = space.stages["documents"], classifier_fingerprint(space.settings)
    origin = Origin.of(stored.folder)
    if classifier and classifier != origin.classifier:
        log.info("The classifier has changed, so the stored rows are labelled anew.")
        folder = space.new_folder("relabelled")
        write_table(folder, relabelled(table_of(stored.folder), space.settings))
        replace(origin, classifier=classifier).save(folder)
        space.stages["documents"] = Stage(folder, stage_key((stored.key, classifier)))


def describe(sources: list[Source]) -> list[dict[str, str]]:
    return [{"name": source.name, "fingerprint": source.fingerprint()} for source in sources]


def reading_fingerprint(settings: Settings) -> str:
    data = settings.data.model_dump(exclude=_NOT_ABOUT_READING)
    times = settings.temporal.time_field, settings.temporal.timezone
    return digest(data, *times, settings.text.pretokenized)


def write_table(folder: Path, batches: Iterable[Documents]) -> str:
    """Returns the fingerprint of the texts, which does not depend on how they were batched."""
    hasher = xxhash.xxh3_128()

    def hashed() -> Iterator[Documents]:
        for batch in batches:
            hasher.update(hashes_of(batch.texts).tobytes())
            yield batch

    DocumentTable.write(folder / _TABLE, hashed())
    return hasher.hexdigest()


def hashes_of(texts: Iterable[str]) -> np.ndarray:
    return np.fromiter((xxhash.xxh3_64_intdigest(text.encode()) for text in texts), np.uint64)
