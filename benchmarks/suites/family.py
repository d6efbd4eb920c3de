"""Each kind of model beside its peer, on the same tokens. Cases named `quality` need no quiet machine."""

import functools
import gzip
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
from sklearn.metrics import normalized_mutual_info_score

from benchmarks import referee
from benchmarks.dated import Dated
from benchmarks.harness import Bench, Row, time_row
from benchmarks.peers import family as peers
from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.core.topics import Fit
from lda_cli.models.drift import Drift
from lda_cli.models.fit import fit
from lda_cli.models.shares import shares
from lda_cli.settings.schema import Settings

SHORT = {"stackoverflow_titles": 20, "search_snippets": 8, "thucnews_titles": 10}  # k is the number of labels
CORRELATED, PART, K = ("reuters21578", "search_snippets"), 10, 20  # CTModel crashes on newsgroups
# Years in a window; then, for gensim, the part of the documents and the years in a window.
DATED = {"sotu": (10, 50, 60), "ja_economy_watchers": (1, 30, 7)}
GENSIM_K = 5
SEEDS = (1, 2, 3)


def encoded(documents: list[list[str]], vocabulary: Vocabulary | None = None) -> Corpus:
    if vocabulary is None:
        words = [word for word, _ in Counter(word for document in documents for word in document).most_common()]
        vocabulary = Vocabulary(words, words)
    index = {word: i for i, word in enumerate(vocabulary.words)}
    return Corpus.of([[index[word] for word in document] for document in documents], vocabulary)


def documents_in(folder: Path, name: str) -> list[list[str]]:
    return [line.split() for line in referee.read_lines(folder / f"{name}.txt")]


@functools.cache
def part_of(bench: Bench, name: str) -> Path:
    """The referee's folder for every tenth document, which a slow peer can finish."""
    folder = bench.new_folder()
    with gzip.open(bench.corpus(name), "rt", encoding="utf-8") as lines:
        (folder / "part.jsonl").write_text("".join(list(lines)[::PART]), encoding="utf-8")
    referee.prepare(folder / "part.jsonl", folder, "en")
    return folder


def nmi(folder: Path, main_topics: np.ndarray) -> float:
    return normalized_mutual_info_score(json.loads((folder / "labels.json").read_text()), main_topics)


@functools.cache
def trained(folder: Path, k: int, kind: str, seed: int = 1, weighting: str = "counts") -> Fit:
    settings = Settings.model_validate({"model": {"kind": kind, "random_state": seed, "weighting": weighting}})
    return fit(encoded(documents_in(folder, "train")), k, settings)


def own_nmi(folder: Path, k: int, kind: str, weighting: str = "counts", seeds: tuple[int, ...] = SEEDS) -> float:
    """Of the held-out documents' main topics by the kind's own inference; the median over seeds."""
    models = [trained(folder, k, kind, seed, weighting).topics for seed in seeds]
    test = encoded(documents_in(folder, "test"), models[0].vocabulary)
    return median(nmi(folder, shares(topics, test).argmax(axis=1)) for topics in models)


def refereed(folder: Path, result: Fit) -> dict[str, float]:
    return referee.score(folder, result.topics.topic_word, result.topics.vocabulary.words)


def measure(bench: Bench) -> Iterator[Row]:
    for cases in (_biterms, _correlated, _dynamic, _classics, _choosing):
        yield from cases(bench)


def _biterms(bench: Bench) -> Iterator[Row]:
    for name, k in SHORT.items():
        quality, timed = f"btm quality, {name}", f"btm time, {name}"
        if not (bench.wants(quality) or bench.wants(timed)):
            continue
        folder = bench.tokenized(name)
        parts = documents_in(folder, "train"), documents_in(folder, "test"), referee.read_lines(folder / "words.txt")
        seconds, main_topics = peers.bitermplus(*parts, k)
        if bench.wants(quality):
            ours, theirs = own_nmi(folder, k, "btm"), nmi(folder, main_topics)
            yield Row(quality, f"NMI, k={k}", f"{ours:.3f}", f"bitermplus {theirs:.3f}", "≥", ours >= theirs)
        if bench.wants(timed):
            ours = median(trained(folder, k, "btm", seed, "counts").seconds for seed in SEEDS)
            yield time_row(timed, f"training, k={k}", ours, {"bitermplus": seconds}, 1 / 5)


def _correlated(bench: Bench) -> Iterator[Row]:
    for name in CORRELATED:
        quality, timed = f"ctm quality, 1/{PART} of {name}", f"ctm time, 1/{PART} of {name}"
        if not (bench.wants(quality) or bench.wants(timed)):
            continue
        folder = part_of(bench, name)
        result, (seconds, *model) = trained(folder, K, "ctm"), peers.tomotopy_ctm(documents_in(folder, "train"), K)
        if bench.wants(quality):
            ours, theirs = refereed(folder, result)["perplexity"], referee.score(folder, *model)["perplexity"]
            yield Row(quality, f"perplexity, k={K}", f"{ours:.0f}", f"CTModel {theirs:.0f}", "≤", ours <= theirs)
        if bench.wants(timed):
            yield time_row(timed, f"training, k={K}", result.seconds, {"CTModel": seconds}, 1 / 5)


def _fit_dated(corpus: Dated, k: int, kind: str) -> Fit:
    temporal = {"time_field": "time", "window_size": 12 * corpus.years_per_window}
    temporal["start_date"] = f"{corpus.first_year}-01-01"
    settings = Settings.model_validate({"model": {"kind": kind, "random_state": 1}, "temporal": temporal})
    times = np.array([f"{year}-01-01" for _, year in corpus.train], "datetime64[s]")
    return fit(encoded([tokens for tokens, _ in corpus.train]), k, settings, times=times)


def _drifting_perplexity(corpus: Dated, result: Fit) -> float:
    drift, words = Drift.of(result.topics), result.topics.vocabulary.words
    return corpus.perplexity(lambda window: drift.in_window(window, np.arange(len(words))), words)


def _dynamic(bench: Bench) -> Iterator[Row]:
    for name, (years, part, long_years) in DATED.items():
        if bench.wants(case := f"dtm quality, {name}"):
            corpus = Dated.load(bench, name, years)
            static = _fit_dated(corpus, K, "lda").topics
            ours = _drifting_perplexity(corpus, _fit_dated(corpus, K, "dtm"))
            theirs = corpus.perplexity(lambda _, topics=static: topics.topic_word, static.vocabulary.words)
            yield Row(case, f"perplexity, k={K}", f"{ours:.0f}", f"static LDA {theirs:.0f}", "<", ours < theirs)
        rivals = (
            (f"dtm time, {name}", "DTModel", peers.tomotopy_dtm, K, (years, 1), 1 / 5),
            (f"dtm time, 1/{part} of {name}", "LdaSeqModel", peers.gensim_dtm, GENSIM_K, (long_years, part), 1 / 100),
        )
        for case, peer, train, k, cut, at_most in rivals:
            if bench.wants(case):
                corpus = Dated.load(bench, name, *cut)
                result, (seconds, *model) = _fit_dated(corpus, k, "dtm"), train(corpus, k)
                yield time_row(case, f"training, k={k}", result.seconds, {peer: seconds}, at_most)
                ours, theirs = _drifting_perplexity(corpus, result), corpus.perplexity(*model)
                yield Row(case, "perplexity", f"{ours:.0f}", f"{peer} {theirs:.0f}", "", None)


def _classics(bench: Bench) -> Iterator[Row]:
    name = "reuters21578"
    for kind, peer in (("plsa", "scikit-learn KL-NMF"), ("lsa", "scikit-learn TruncatedSVD")):
        quality, timed = f"{kind} quality, 1/{PART} of {name}", f"{kind} time, 1/{PART} of {name}"
        if not (bench.wants(quality) or bench.wants(timed)):
            continue
        folder = part_of(bench, name)
        result, train = trained(folder, K, kind), documents_in(folder, "train")
        words = result.topics.vocabulary.words
        seconds, model = peers.sklearn_plsa(train, words, K) if kind == "plsa" else peers.sklearn_lsa(train, K)
        if bench.wants(quality) and kind == "plsa":
            ours, theirs = refereed(folder, result)["perplexity"], referee.score(folder, model, words)["perplexity"]
            yield Row(quality, f"perplexity, k={K}", f"{ours:.0f}", f"{peer} {theirs:.0f}", "", None)
        if bench.wants(quality) and kind == "lsa":
            ours, theirs = ((v**2).sum() / len(train) for v in (result.topics.parameters["singular_values"], model))
            yield Row(quality, f"TF-IDF captured, k={K}", f"{ours:.2%}", f"{peer} {theirs:.2%}", "", None)
        if bench.wants(timed):
            yield Row(timed, f"training, k={K}", f"{result.seconds:.3g} s", f"{peer} {seconds:.3g} s", "", None)


def _choosing(bench: Bench) -> Iterator[Row]:
    """Every kind beside plain LDA. One seed, which gives btm, ctm and plsa much the same start as LDA."""
    others = [*((kind, "counts") for kind in ("btm", "ctm", "plsa", "lsa")), ("lda", "tfidf"), ("plsa", "tfidf")]
    for name, k in (SHORT | {"newsgroups": K}).items():
        for kind, weighting in others if bench.wants(case := f"choice quality, {name}") else ():
            folder, label = bench.tokenized(name), f"{kind}{' with tfidf' * (weighting == 'tfidf')}: NMI, k={k}"
            ours, plain = own_nmi(folder, k, kind, weighting, SEEDS[:1]), own_nmi(folder, k, "lda", "counts", SEEDS[:1])
            yield Row(case, label, f"{ours:.3f}", f"lda {plain:.3f}", "", None)
