"""Using a published model on new text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

import numpy as np

from lda_cli.analyze.review.decisions import Decisions
from lda_cli.core.corpus import Corpus
from lda_cli.core.documents import Documents
from lda_cli.core.errors import InputError
from lda_cli.core.threads import usable_cores
from lda_cli.core.topics import Topics
from lda_cli.models.folding import UNCOMPILED_WORK
from lda_cli.models.shares import block_reader
from lda_cli.sources.cells.garbled import mended
from lda_cli.store.meta import META
from lda_cli.store.model import StoredModel
from lda_cli.store.output import OutputFolder
from lda_cli.store.publish import DECISIONS
from lda_cli.text.recipe import Recipe
from lda_cli.text.workers import chunks_of

_MANY_ROWS = 20
_BATCH_CHARACTERS = 2**22


class Model:
    """A model's topics as they stand after review."""

    def __init__(self, folder: Path, decisions: Path) -> None:
        self._stored = StoredModel.load(folder)
        self._recipe = Recipe.load(folder)
        self._reviewed = Decisions.load(decisions).apply(self._stored.topics)
        reported = {topic["topic_id"]: topic for topic in self._stored.meta.topics}
        self.topic_ids: list[int] = self._reviewed.ids
        self.names: dict[int, str] = {
            i: self._reviewed.names.get(i) or reported.get(i, {}).get("automatic_name", str(i)) for i in self.topic_ids
        }
        self.top_words: dict[int, list[str]] = {i: reported.get(i, {}).get("top_words", []) for i in self.topic_ids}
        self.words: list[str] = self._reviewed.vocabulary.words
        self.topic_word: np.ndarray = self._reviewed.topic_word  # follows `topic_ids` and `words`
        self.columns = self._stored.meta.columns

    @property
    def topics(self) -> Topics:
        """For their words alone: merged topics have no parameters to infer with."""
        reviewed = self._reviewed
        return Topics(reviewed.model.kind, reviewed.ids, reviewed.vocabulary, reviewed.topic_word, reviewed.sizes)

    def infer(self, texts: Iterable[str]) -> list[dict[int, float]]:
        """Each text's share of every topic, by id. A text with no known word gets none."""
        if isinstance(texts, str):
            raise TypeError("infer takes a list of texts, not one text")
        batches = (Documents([""] * len(some), some) for some in chunks_of(map(mended, texts), _BATCH_CHARACTERS))
        rows = (row for _, block in self.infer_stream(batches, usable_cores()) for row in block.tolist())
        return [dict(zip(self.topic_ids, row, strict=True)) if any(row) else {} for row in rows]

    def infer_stream(self, batches: Iterable[Documents], workers: int) -> Iterator[tuple[list[str], np.ndarray]]:
        """Ids, and those documents by `topic_ids`. A document with no known word is a row of zeros."""
        with ThreadPoolExecutor(1) as aside:
            for documents, corpus in self._recipe.encode_stream(self._warming_up(batches, aside), workers):
                first = 0
                for block in self._shares(corpus, workers):
                    yield documents.ids[first : first + len(block)], block
                    first += len(block)

    def _warming_up(self, batches: Iterable[Documents], aside: Executor) -> Iterator[Documents]:
        """Once the input proves long, the compiled kernel is loaded while the text is segmented or awaited."""
        rest, rows = iter(batches), 0
        for batch in rest:
            if is_long := (rows := rows + len(batch)) >= _MANY_ROWS:
                aside.submit(self._shares_of_a_long_text)
            yield batch
            if is_long:
                break
        yield from rest

    def _shares_of_a_long_text(self) -> None:
        list(self._shares(Corpus.of([[0] * UNCOMPILED_WORK], self._stored.topics.vocabulary), 1))

    def _shares(self, corpus: Corpus, workers: int) -> Iterator[np.ndarray]:
        return map(self._reviewed.fold, self._read(corpus, workers))

    @cached_property
    def _read(self) -> Callable[[Corpus, int], Iterator[np.ndarray]]:
        return block_reader(self._stored.topics)


def open_model(folder: Path) -> Model:
    """From an output folder or a model folder, even while a run publishes there."""
    in_output = folder.name == "model" and OutputFolder(folder.parent).private.exists()
    output = OutputFolder(folder.parent if in_output else folder)
    alone = not output.model.is_dir() and any((folder / name).exists() for name in (META, "topic_word.npy"))
    while True:
        run = output.last_run()
        output.settle()
        try:
            model = Model(folder, folder / DECISIONS) if alone else _published(output)
        except (InputError, OSError, ValueError):
            if output.last_run() == run:
                raise
        else:
            if output.last_run() == run:  # else its files may come from two runs
                return model


def _published(output: OutputFolder) -> Model:
    if not output.model.is_dir():
        raise InputError(
            f"There is no model in {output.path}. Start with `lda run`, or name its output folder with -m."
        )
    # A model that was copied here on its own brings its decisions inside it.
    is_live = output.decisions.exists() or output.private.exists()
    return Model(output.model, output.decisions if is_live else output.model / DECISIONS)
