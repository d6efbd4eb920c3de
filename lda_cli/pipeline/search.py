"""Searching the documents of the last run. This takes no lock, so it works while another run is under way."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from lda_cli.analyze.review.decisions import Decisions
from lda_cli.analyze.run_data import RunData
from lda_cli.analyze.search.hits import describe_hits
from lda_cli.analyze.search.query import Filters, Hit, Method, Query
from lda_cli.analyze.search.ranking import Evidence, rank
from lda_cli.analyze.search.rows import row_filter, rows_with_ids
from lda_cli.analyze.search.spaces import Space, TopicSpace, WordSpace
from lda_cli.analyze.search.words import with_related
from lda_cli.core.arrays import top_indices
from lda_cli.core.assignments import Assignments
from lda_cli.core.corpus import Corpus
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.pipeline.stages.documents import table_of
from lda_cli.settings.load import load_settings
from lda_cli.settings.request import Request
from lda_cli.settings.resume import recall, resume
from lda_cli.store.model import StoredModel
from lda_cli.store.output import OutputFolder
from lda_cli.store.publish import DECISIONS
from lda_cli.store.runs import ASSIGNMENTS, StoredRun
from lda_cli.text.prepare import Prepared
from lda_cli.text.recipe import Recipe

LONGEST_QUERY = 1_000_000
MARKED_WORDS = 10  # of the example documents' own
_UNKNOWN = "The query has no word that the model knows. Stopwords and very rare words are not indexed"


class Searcher:
    """A stored run. Its files are mapped at once, so that they outlast a run that replaces it."""

    def __init__(self, stored: StoredRun, request: Request) -> None:
        remembered = recall(stored.record.request, request.output_folder)
        settings = load_settings(resume(remembered, request, ("report", "runtime")))
        model, prepared = StoredModel.load(stored.model_folder), Prepared.load(stored.folder / "corpus")
        self._stored, self._recipe = stored, Recipe.load(stored.model_folder)
        self.run = RunData(
            documents=table_of(stored.folder / "documents"),
            corpus=prepared.corpus,
            topics=Decisions.load(stored.model_folder / DECISIONS).apply(model.topics),
            assignments=Assignments.load(stored.folder / ASSIGNMENTS),
            settings=settings,
            language=prepared.language,
            spans=self._recipe.spans,
        )
        self._names = {topic["topic_id"]: self.run.hide(topic["name"]) for topic in model.meta.topics}
        self._words = WordSpace(prepared.corpus, prepared.document_frequency)

    @classmethod
    def open(cls, request: Request) -> Searcher:
        output = OutputFolder(request.output_folder)
        while True:
            stored = output.required_runs()[-1]
            try:
                return cls(stored, request)
            except (InputError, OSError):
                if output.last_run() == stored:  # else it was cleared away meanwhile
                    raise

    def search(self, query: Query, method: Method, filters: Filters, limit: int) -> Iterator[Hit]:
        evidence, keep = self._evidence(query), row_filter(self.run, filters)
        workers = self.run.settings.runtime.worker_count
        rows, scores = rank(self.run.corpus, self.spaces(method), evidence, limit, keep, workers)
        if not len(rows):
            log.warning("No document matches%s.", " within these filters" if keep else "")
        typed = [] if evidence.words is None else evidence.words.tokens.tolist()
        marked = typed or top_indices(evidence.vector(self._words), MARKED_WORDS).tolist()
        return describe_hits(self.run, self._names, rows, scores, set(marked))

    def spaces(self, method: Method) -> list[Space]:
        if method == "lsa":
            from lda_cli.pipeline.search_index import latent_space

            return [latent_space(self._stored.folder, self.run, self._words.idf)]
        topics = TopicSpace(self.run.assignments, self._shares)
        return [self._words, topics] if method == "blend" else [self._words if method == "tfidf" else topics]

    def _shares(self, words: Corpus) -> np.ndarray:
        from lda_cli.models.shares import shares

        return self.run.topics.fold(shares(self.run.topics.model, words))

    def _evidence(self, query: Query) -> Evidence:
        if len(query.text) > LONGEST_QUERY:
            raise InputError(f"The query is longer than {LONGEST_QUERY:,} characters. Shorten it, or use --like.")
        like, relevant, irrelevant = (
            rows_with_ids(self.run, f"--{name}", getattr(query, name)) for name in ("like", "relevant", "irrelevant")
        )
        if both := set(irrelevant) & {*like, *relevant}:
            twice = self.run.documents.take([min(both)]).ids[0]
            raise InputError(f"Document {twice!r} is given as irrelevant, and as an example too. Choose one.")
        words = with_related(query.text, self._recipe.encode([query.text])) if query.text else None
        if words is None and not any(len(self.run.corpus.document(row)) for row in (*like, *relevant)):
            if query.text:
                raise InputError(f"{_UNKNOWN}: try others, or add the word to text.keep_terms and run again.")
            raise InputError("That document has no word that the model knows, so none is like it. Choose another.")
        if words is None and query.text:
            log.warning("%s, so only the example documents count.", _UNKNOWN)
        return Evidence(words, like, relevant, irrelevant)
