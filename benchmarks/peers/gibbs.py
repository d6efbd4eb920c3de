"""Trains tomotopy and MALLET on the referee's tokens, each with every core and its best usual settings."""

import subprocess
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np

from benchmarks import referee
from lda_cli.settings.runtime import RuntimeSettings

SWEEPS = 1000
CORES = RuntimeSettings().worker_count

Fit = tuple[float, np.ndarray, list[str]]


def tomotopy(documents: list[list[str]], k: int, seed: int, sweeps: int = SWEEPS) -> Fit:
    from tomotopy import LDAModel

    model = LDAModel(k=k, seed=seed)
    for document in documents:
        model.add_doc(document)
    start = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):  # it warns that threads break its seed
        model.train(sweeps, workers=CORES)
    seconds = time.perf_counter() - start
    return seconds, np.array([model.get_topic_word_dist(t) for t in range(k)]), list(model.used_vocabs)


def mallet(documents: list[list[str]], k: int, seed: int) -> Fit:
    with tempfile.TemporaryDirectory() as scratch:

        def call(arguments: str) -> None:
            subprocess.run(["mallet", *arguments.split()], cwd=scratch, check=True, capture_output=True)

        lines = [f"{i} x {' '.join(document)}" for i, document in enumerate(documents)]
        referee.write_lines(Path(scratch, "in.txt"), lines)
        call(r"import-file --input in.txt --output in.bin --keep-sequence --token-regex \S+")
        start = time.perf_counter()
        call(
            f"train-topics --input in.bin --num-topics {k} --num-iterations {SWEEPS} --optimize-interval 10"
            f" --num-threads {CORES} --random-seed {seed} --topic-word-weights-file out.txt"
        )
        seconds = time.perf_counter() - start
        rows = [line.split("\t") for line in referee.read_lines(Path(scratch, "out.txt"))]
    weights = np.array([float(row[2]) for row in rows]).reshape(k, -1)
    return seconds, weights, [row[1] for row in rows[: weights.shape[1]]]


PEERS = {peer.__name__: peer for peer in (tomotopy, mallet)}


def measure(peer: str, folder: Path, k: int, seed: int = 1) -> dict[str, float]:
    documents = [line.split() for line in referee.read_lines(folder / "train.txt")]
    seconds, topic_word, words = PEERS[peer](documents, k, seed)
    return {"seconds": seconds, **referee.score(folder, topic_word, words)}
