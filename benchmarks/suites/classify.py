"""Errors with few labels and with all, beside a TF-IDF SVM. A seeded fifth of each corpus is the test split."""

import csv
import gzip
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from benchmarks.harness import Bench, Row
from lda_cli.classify.classifier import decide, worth_of
from lda_cli.classify.examples import Examples
from lda_cli.classify.features import word_columns
from lda_cli.classify.fitting import Learner
from lda_cli.classify.learning import weigh
from lda_cli.store.classifier import load_classifier

SUBJECTS = {"search_snippets": 0.5, "stackoverflow_titles": 1.0, "thucnews_titles": 1.0}  # our errors over the SVM's
SENTIMENT = ("waimai_10k.csv", "airline_tweets")
CHINESE = ("thucnews_titles", "waimai_10k.csv")
FEW, DRAWS = 10, 5


class Split:
    def __init__(self, bench: Bench, name: str) -> None:
        with (open if name.endswith(".csv") else gzip.open)(bench.corpus(name), "rt", encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file) if name.endswith(".csv") else map(json.loads, file))
        rows = [rows[row] for row in np.random.default_rng(0).permutation(len(rows))]
        texts, cut = [row.get("text") or row.get("review", "") for row in rows], len(rows) // 5
        names, classes = np.unique([row["label"] for row in rows], return_inverse=True)
        self.bench, self.names = bench, names.tolist()
        self.test, self.train, self.truth, self.classes = texts[:cut], texts[cut:], classes[:cut], classes[cut:]
        characters = {"analyzer": "char", "ngram_range": (1, 2)} if name in CHINESE else {}
        tfidf = TfidfVectorizer(sublinear_tf=True, **characters)
        self._tfidf = tfidf.fit_transform(self.train), tfidf.transform(self.test)

    def draw(self, seed: int) -> np.ndarray:
        random = np.random.default_rng(seed)
        groups = [np.flatnonzero(self.classes == place) for place in range(len(self.names))]
        return np.sort(np.concatenate([random.choice(group, FEW, replace=False) for group in groups]))

    def peer_errors(self, rows: np.ndarray) -> float:
        svm = LinearSVC(random_state=0).fit(self._tfidf[0][rows], self.classes[rows])
        return 1 - svm.score(self._tfidf[1], self.truth)

    def command_errors(self, rows: np.ndarray) -> tuple[float, float, Path]:
        """With labels on these rows only: the share of errors, the mean confidence, and the classifier."""
        folder, labels = self.bench.new_folder(), {row: self.names[self.classes[row]] for row in rows.tolist()}
        for name, texts, known in (("train", self.train, labels), ("test", self.test, {})):
            lines = (json.dumps({"id": i, "text": text, "label": known.get(i, "")}) for i, text in enumerate(texts))
            (folder / f"{name}.jsonl").write_text("\n".join(lines), encoding="utf-8")
        self.bench.lda("classify", "train", folder / "train.jsonl", "--label", "label", "-m", folder / "output")
        printed = self.bench.lda("classify", "predict", folder / "test.jsonl", "-m", folder / "output").stdout
        answers = list(map(json.loads, printed.splitlines()))
        wrong = [answer["label"] != self.names[true] for answer, true in zip(answers, self.truth, strict=True)]
        confidence = np.mean([answer["confidence"] or 0 for answer in answers])
        return float(np.mean(wrong)), float(confidence), folder / "output" / "classifier"

    def refitted_errors(self, classifier: Path) -> Iterator[tuple[float, float]]:
        """For each draw. Topics and vectors are learnt without labels, so the draws share one classifier's."""
        extractors = load_classifier(classifier).features.extractors
        tokens, test = len(extractors.recipe.encode(self.train).tokens), extractors(self.test)
        for rows in map(self.draw, range(DRAWS)):
            examples = Examples([self.train[row] for row in rows], self.classes[rows], [], self.names, [])
            features, blocks = weigh(extractors, examples, tokens, pretrained=False)
            stages = Learner("svm", False, word_columns(blocks), 42).stages(
                features.joined(blocks), examples.classes, None
            )
            found, chances = decide(stages, features.joined(test), worth_of(np.bincount(examples.classes), None))
            yield float(np.mean(found != self.truth)), float(chances.mean())


def measure(bench: Bench) -> Iterator[Row]:
    for name in (*SUBJECTS, *SENTIMENT):
        if bench.wants(case := f"labels, {name}"):
            split = Split(bench, name)
            everything = np.arange(len(split.train))
            errors, confidence, classifier = split.command_errors(everything)
            yield _row(
                case, "all labels", errors, confidence, split.peer_errors(everything), 1 if name in SUBJECTS else 0
            )
            if name in SUBJECTS:
                errors, confidence = np.mean(list(split.refitted_errors(classifier)), axis=0)
                peer = float(np.mean([split.peer_errors(split.draw(seed)) for seed in range(DRAWS)]))
                yield _row(case, f"{FEW} a class, mean of {DRAWS} draws", errors, confidence, peer, SUBJECTS[name])
    for name, at_most in SUBJECTS.items():
        if bench.wants(case := f"one draw, {name}"):
            split = Split(bench, name)
            errors, confidence, _ = split.command_errors(split.draw(0))
            yield _row(case, f"{FEW} a class", errors, confidence, split.peer_errors(split.draw(0)), at_most)


def _row(case: str, labels: str, errors: float, confidence: float, peer: float, at_most: float) -> Row:
    ours = f"{errors:.1%} ({errors / peer:.2f}×); mean confidence {confidence:.1%}"
    target, holds = (f"≤ {at_most:g}×", bool(errors <= at_most * peer)) if at_most else ("", None)
    return Row(case, f"errors, {labels}", ours, f"TF-IDF SVM {peer:.1%}", target, holds)
