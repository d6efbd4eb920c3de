"""Search: precision at 10 with documents as queries and labels as relevance, and a query's whole process."""

import gzip
import json
import sys
from collections.abc import Iterator
from statistics import median

import numpy as np

from benchmarks import tickets
from benchmarks.harness import Bench, Row, run, time_row
from lda_cli.analyze.search.ranking import Evidence, rank
from lda_cli.core.corpus import Corpus
from lda_cli.pipeline.search import Searcher
from lda_cli.settings.request import Request

QUERIES, DEPTH, K = 500, 10, 20
SIZES = {"a million documents": 1_000_000, "ten thousand documents": 10_000}


def measure(bench: Bench) -> Iterator[Row]:
    for corpus in ("newsgroups", "thucnews_titles"):
        if bench.wants(f"{corpus}, precision"):
            yield from _precision(bench, corpus)
    for case, documents in SIZES.items():
        if bench.wants(case):
            yield from _speed(bench, case, documents)


def _precision(bench: Bench, name: str) -> Iterator[Row]:
    """Through the ranking that `lda search --like` calls; a process for each query would measure nothing more."""
    output, _ = bench.lda_run(bench.corpus(name), "-k", K)
    with gzip.open(bench.corpus(name), "rt", encoding="utf-8") as lines:
        labels = np.array([json.loads(line)["label"] for line in lines])
    searcher = Searcher.open(Request(folder=output))
    corpus = searcher.run.corpus
    queries = np.random.default_rng(0).choice(np.flatnonzero(corpus.lengths), QUERIES, replace=False)

    def precisions(hits: list[np.ndarray]) -> np.ndarray:
        return (
            np.array([np.sum(labels[rows] == labels[query]) for query, rows in zip(queries, hits, strict=True)]) / DEPTH
        )

    scores = {"scikit-learn": precisions(_by_scikit_learn(corpus, queries))}
    for method in ("blend", "tfidf", "topics", "lsa"):
        spaces = searcher.spaces(method)
        scores[method] = precisions([rank(corpus, spaces, Evidence(like=[query]), DEPTH)[0] for query in queries])
    case, means = f"{name}, precision", {method: float(own.mean()) for method, own in scores.items()}
    gains = scores["blend"] - scores["tfidf"]
    ours = f"{means['blend']:.3f} ({gains.mean():+.3f} ± {1.96 * gains.std() / QUERIES**0.5:.3f})"
    peers = f"`--method tfidf` {means['tfidf']:.3f}, scikit-learn's TF-IDF {means['scikit-learn']:.3f}"
    holds = means["blend"] > max(means["tfidf"], means["scikit-learn"])
    yield Row(case, "at 10, default", ours, peers, "above TF-IDF", holds)
    for method in ("topics", "lsa"):
        yield Row(case, f"at 10, `--method {method}`", f"{means[method]:.3f}", "", "", None)


def _by_scikit_learn(corpus: Corpus, queries: np.ndarray) -> list[np.ndarray]:
    from sklearn.feature_extraction.text import TfidfVectorizer

    documents = (corpus.document(row).tolist() for row in range(len(corpus)))
    matrix = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(documents)
    cosines = (matrix[queries] @ matrix.T).toarray()
    cosines[np.arange(len(queries)), queries] = -1
    return list(np.argsort(-cosines, axis=1, kind="stable")[:, :DEPTH])


def _speed(bench: Bench, case: str, documents: int) -> Iterator[Row]:
    path = tickets.cached(bench.work, "en", documents)
    output, _ = bench.lda_run(path, "-k", K, temporal__time_field="created", data__group_fields="region")
    topic = json.loads((output / "topics.json").read_bytes())[0]
    words, filters = topic["top_words"][:3], ("--topic", topic["topic_id"], "--group", "region=north")
    gensim = {"`import gensim`": median(run(sys.executable, "-c", "import gensim").seconds for _ in range(5))}

    def seconds(*query: object) -> float:
        return bench.lda("search", *query, "-m", output).seconds

    yield time_row(case, "the first query after the run", seconds(*words), gensim, 2)
    indexing = seconds(*words, "--method", "lsa")
    yield Row(case, "the first with `--method lsa`, which builds its index", f"{indexing:.3g} s", "", "", None)
    for measure, query in (
        ("three words", words),
        ("`--like`", ["--like", "T7"]),
        ("filters by topic, group and date", [*words, *filters, "--since", "2024-07-01"]),
        ("`--method lsa`", [*words, "--method", "lsa"]),
    ):
        yield time_row(case, measure, median(seconds(*query) for _ in range(5)), gensim, 2)
