"""gensim's LdaModel, set up from counts."""

from typing import TypeVar

import numpy as np
from gensim.matutils import dirichlet_expectation
from gensim.models.ldamodel import LdaModel, LdaState
from gensim.utils import FakeDict

from lda_cli.core.corpus import Corpus
from lda_cli.core.threads import run_all
from lda_cli.models.estimate import Estimate
from lda_cli.models.folding import Folder

Model = TypeVar("Model", bound=LdaModel)


def lda_model(kind: type[Model], estimate: Estimate, n_documents: int) -> Model:
    """A model whose state is the estimate's counts."""
    k, n_words = estimate.counts.shape
    # Built for one word and then widened: the constructor would fill every cell with a random start, slowly.
    model = kind(num_topics=k, id2word=FakeDict(1), alpha=estimate.alpha, eval_every=None, random_state=0)
    model.id2word, model.num_terms = FakeDict(n_words), n_words
    model.eta = np.full(n_words, estimate.beta, np.float32)
    model.state = LdaState(model.eta, (k, n_words))
    model.state.sstats[:] = estimate.counts
    model.state.numdocs = model.num_updates = n_documents
    model.sync_state()
    return model


class CompiledLdaModel(LdaModel):
    """An LdaModel with a compiled E-step, whose chunks are a `Corpus`."""

    workers = 1
    tolerance = 5e-3
    _folder: Folder | None = None

    def sync_state(self, current_Elogbeta: np.ndarray | None = None) -> None:
        self._folder = None  # rebuilt on demand: after the last pass nobody needs it

    def inference(self, chunk: Corpus, collect_sstats: bool = False) -> tuple[np.ndarray, np.ndarray | None]:
        if self._folder is None:
            parts = np.array_split(self.state.get_lambda(), min(self.workers, self.num_topics))
            weights = np.concatenate(run_all(lambda part: np.exp(dirichlet_expectation(part)), parts))
            self._folder = Folder.of(
                weights, self.alpha, variational=True, iterations=self.iterations, tolerance=self.tolerance
            )
        return self._folder.expectations(chunk, self.workers) if collect_sstats else (self._folder.gamma(chunk), None)

    def run_pass(self, corpus: Corpus, step: float) -> None:
        """One E-step over the corpus, and an M-step that moves the topics `step` of the way there."""
        seen = LdaState(self.eta, self.state.sstats.shape)
        size = 2**23 // self.num_topics  # bounds the documents-by-topics matrix that a chunk returns
        for first in range(0, len(corpus), size):
            self.do_estep(corpus.slice(first, first + size), seen)
        self.state.blend(step, seen)
        self.sync_state()
