"""A fitted model as JSON, text and .npy files. Loading one never runs code."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lda_cli.core.arrays import map_array
from lda_cli.core.corpus import Vocabulary
from lda_cli.core.topics import Topics
from lda_cli.store.files import read_json, write_json
from lda_cli.store.meta import Meta

_INDEX = "arrays.json"


@dataclass(frozen=True)
class StoredModel:
    folder: Path
    meta: Meta
    topics: Topics

    @classmethod
    def load(cls, folder: Path) -> StoredModel:
        return cls(folder, Meta.verified(folder), load_topics(folder))


def save_topics(topics: Topics, folder: Path) -> None:
    topics.vocabulary.save(folder)
    for name, array in {"topic_word": topics.topic_word, "sizes": topics.sizes, **topics.parameters}.items():
        np.save(folder / f"{name}.npy", np.asarray(array, order="C"), allow_pickle=False)
    write_json(folder / _INDEX, {"kind": topics.kind, "topic_ids": topics.ids, "parameters": list(topics.parameters)})


def load_topics(folder: Path) -> Topics:
    index = read_json(folder / _INDEX)
    arrays = {name: map_array(folder / f"{name}.npy") for name in ("topic_word", "sizes", *index["parameters"])}
    topic_word, sizes = arrays.pop("topic_word"), arrays.pop("sizes")
    return Topics(index["kind"], index["topic_ids"], Vocabulary.load(folder), topic_word, sizes, arrays)
