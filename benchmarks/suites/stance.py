"""SemEval-2016 Task 6A: train on the training and trial splits, and score the test split officially."""

import csv
import importlib.util
import json
from collections.abc import Iterator
from pathlib import Path

from sklearn.metrics import f1_score

from benchmarks.harness import Bench, Row

Tweet = dict[str, str]

PUBLISHED = "published: majority 65.2, winner 67.8, n-gram SVM 69.0, BERTweet 71.2"
VARIANTS: dict[str, tuple[dict[str, object], int | None]] = {
    "default": ({}, 70),
    "embeddings": ({"classify__encoder": "auto"}, 73),
    "topics and vectors": ({"classify__features": "[topics, vectors]"}, None),
    "topics alone": ({"classify__features": "topics"}, None),
    "vectors alone": ({"classify__features": "vectors"}, None),
    "words alone": ({"classify__features": "words"}, None),
    "stems": ({"text__word_forms": "stem"}, None),
    "one stage": ({"classify__stages": 1}, None),
    "naive bayes": ({"classify__method": "naive_bayes"}, None),
}


def measure(bench: Bench) -> Iterator[Row]:
    if not any(bench.wants(f"stance, {name}") for name in (*VARIANTS, "lstm")):
        return
    train, test = _read(bench, "train") + _read(bench, "trial"), _read(bench, "test")
    folder = bench.new_folder()
    train_file, test_file = _write(folder / "train.csv", train), _write(folder / "test.csv", test)
    for name, (settings, goal) in VARIANTS.items():
        if bench.wants(f"stance, {name}"):
            output = bench.new_folder()
            flags = ("--label", "Stance", "--target", "Target", "-m", output)
            bench.lda("classify", "train", train_file, *flags, memory=None, **settings)
            lines = bench.lda("classify", "predict", test_file, "-m", output).stdout.splitlines()
            yield _row(name, test, [json.loads(line)["label"] or "" for line in lines], goal)
    if bench.wants("stance, lstm") and importlib.util.find_spec("torch"):
        from benchmarks.peers.lstm import predict

        yield _row("lstm", test, predict(train, test), None)


def _row(name: str, test: list[Tweet], labels: list[str], goal: int | None) -> Row:
    def official(target: str | None = None) -> float:
        rows = [row for row, tweet in enumerate(test) if target in (None, tweet["Target"])]
        true, found = [test[row]["Stance"] for row in rows], [labels[row] for row in rows]
        return 100 * f1_score(true, found, labels=["FAVOR", "AGAINST"], average="macro", zero_division=0)

    targets = sorted({tweet["Target"] for tweet in test})
    ours = f"{official():.1f} ({', '.join(f'{target.split()[0]} {official(target):.1f}' for target in targets)})"
    peer, wanted, holds = (PUBLISHED, f"≥ {goal}", official() >= goal) if goal else ("", "", None)
    return Row(f"stance, {name}", "pooled score (by target)", ours, peer, wanted, holds)


def _read(bench: Bench, split: str) -> list[Tweet]:
    with bench.corpus(f"semeval2016_stance_{split}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _write(path: Path, tweets: list[Tweet]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(tweets[0]))
        writer.writeheader()
        writer.writerows(tweets)
    return path
