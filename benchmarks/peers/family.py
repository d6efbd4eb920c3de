"""The peers of the other kinds of model, each with its usual settings. Times cover training alone."""

import time
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks import referee
from benchmarks.dated import Dated
from benchmarks.peers.gibbs import CORES

BITERM_SWEEPS = 600  # bitermplus's default
# tomotopy's examples run 1000, which would take these cases half an hour. Fewer make its time harder to beat.
CTM_SWEEPS, DTM_SWEEPS = 500, 200
PLSA_STEPS = 200  # scikit-learn's default

Documents = list[list[str]]
ByWindow = tuple[float, Callable[[int], np.ndarray], list[str]]


def _timed(train: Callable[[], Any]) -> float:
    start = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        train()
    return time.perf_counter() - start


def bitermplus(train: Documents, test: Documents, words: list[str], k: int) -> tuple[float, np.ndarray]:
    """With the priors of the paper. Returns the test documents' main topics, by its own inference."""
    import bitermplus as btm
    from scipy.sparse import csr_matrix

    index = {word: i for i, word in enumerate(words)}
    seen, unseen = ([np.array([index[w] for w in doc], np.int32) for doc in docs] for docs in (train, test))
    model = btm.BTM(csr_matrix(referee.count_matrix(train, index)), np.array(words), k, alpha=50 / k, beta=0.01, seed=1)
    biterms = btm.get_biterms(seen)
    seconds = _timed(lambda: model.fit(biterms, BITERM_SWEEPS, verbose=False))
    return seconds, model.transform(unseen, verbose=False).argmax(axis=1)


def tomotopy_ctm(train: Documents, k: int) -> tuple[float, np.ndarray, list[str]]:
    from tomotopy import CTModel

    model = CTModel(k=k, seed=1)
    for document in train:
        model.add_doc(document)
    seconds = _timed(lambda: model.train(CTM_SWEEPS, workers=CORES))
    return seconds, np.array([model.get_topic_word_dist(t) for t in range(k)]), list(model.used_vocabs)


def tomotopy_dtm(corpus: Dated, k: int) -> ByWindow:
    from tomotopy import DTModel

    windows = corpus.windows(corpus.train).tolist()
    model = DTModel(k=k, t=max(windows) + 1, seed=1)
    for (document, _), window in zip(corpus.train, windows, strict=True):
        model.add_doc(document, timepoint=window)
    seconds = _timed(lambda: model.train(DTM_SWEEPS, workers=CORES))
    return seconds, lambda at: np.array([model.get_topic_word_dist(t, at) for t in range(k)]), list(model.used_vocabs)


def gensim_dtm(corpus: Dated, k: int) -> ByWindow:
    from gensim.corpora import Dictionary
    from gensim.models import LdaSeqModel

    dictionary = Dictionary(document for document, _ in corpus.train)
    bags = [dictionary.doc2bow(document) for document, _ in sorted(corpus.train, key=lambda row: row[1])]
    sizes, fitted = np.bincount(corpus.windows(corpus.train)).tolist(), []
    seconds = _timed(lambda: fitted.append(LdaSeqModel(bags, sizes, dictionary, num_topics=k, random_state=1)))
    logs = np.array([chain.e_log_prob for chain in fitted[0].topic_chains])
    return seconds, lambda at: np.exp(logs[:, :, at]), [dictionary[i] for i in range(len(dictionary))]


def sklearn_plsa(train: Documents, words: list[str], k: int) -> tuple[float, np.ndarray]:
    """NMF under the Kullback-Leibler loss has the same objective as pLSA."""
    from sklearn.decomposition import NMF

    counts = referee.count_matrix(train, {word: i for i, word in enumerate(words)})
    model = NMF(k, beta_loss="kullback-leibler", solver="mu", max_iter=PLSA_STEPS, random_state=1)
    seconds = _timed(lambda: model.fit(counts))
    # Smoothed as a usual beta would, since the referee would otherwise charge it for every zero.
    return seconds, referee.normalised(model.components_) * (counts.sum() / k) + 0.01


def sklearn_lsa(train: Documents, k: int) -> tuple[float, np.ndarray]:
    """Returns the singular values."""
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfTransformer

    counts = referee.count_matrix(train, {word: i for i, word in enumerate({w: 0 for doc in train for w in doc})})
    model = TruncatedSVD(k, random_state=1)
    return _timed(lambda: model.fit(TfidfTransformer(sublinear_tf=True).fit_transform(counts))), model.singular_values_
