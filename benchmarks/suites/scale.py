"""Generated tickets from 100,000 to 30 million: time, memory, the rare theme, and the peers at a million."""

import json
import shutil
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import referee, tickets
from benchmarks.harness import Bench, Finished, Row, run, time_row
from benchmarks.peers import gibbs, usual_script

K = 50
FEWER_THEMES = 45  # the usual 50 and the general words are one more than K topics can hold
MILLION, MEGABYTE = 10**6, 2**20
STEPS = {"100k": 100_000, "1M": MILLION, "10M": 10 * MILLION}
MEMORY = "peak private memory, all processes (anonymous pages; mapped files are not counted)"
SMALL_PART, LARGE_PART, PASSES = 10_000, 100_000, 15
TEST_DOCUMENTS, TOMOTOPY_SWEEPS = 5000, 200


def measure(bench: Bench) -> Iterator[Row]:
    _whole_run(bench, "en", SMALL_PART)  # compiles, if nothing has yet
    for language in ("en", "zh"):
        seconds = {}
        for name, documents in STEPS.items():
            if bench.wants(case := f"steps, {language}, {name}"):
                finished, output = _whole_run(bench, language, documents)
                seconds[name] = finished.seconds
                yield from _rows(case, language, finished, output)
        for smaller, larger in pairwise(STEPS):
            if smaller in seconds and larger in seconds:
                ratio = seconds[larger] / seconds[smaller]
                yield Row(
                    f"steps, {language}", f"time at {larger} over {smaller}", f"{ratio:.1f}×", "", "≤ 10×", ratio <= 10
                )
        if bench.wants(case := f"{FEWER_THEMES} themes, {language}, 1M"):
            yield from _themes_found(
                case, language, _whole_run(bench, language, MILLION, FEWER_THEMES)[1], FEWER_THEMES
            )
        if bench.wants(case := f"30M, {language}"):
            yield from _rows(case, language, *_whole_run(bench, language, 30 * MILLION))
        if bench.wants(case := f"usual script at 1M, {language}"):
            yield from _beside_the_usual_script(bench, case, language)
    if bench.wants(case := "perplexity at 1M"):
        yield from _perplexity(bench, case)


def _whole_run(bench: Bench, language: str, documents: int, themes: int = tickets.THEMES) -> tuple[Finished, Path]:
    path, output = tickets.cached(bench.work, language, documents, themes), bench.new_folder()
    settings = {"temporal__time_field": "created", "data__group_fields": "region"}
    return bench.lda("run", path, "-k", K, "-o", output, memory="anonymous", **settings), output


def _rows(case: str, language: str, finished: Finished, output: Path) -> Iterator[Row]:
    record = json.loads((output / "run.json").read_bytes())
    stages = ", ".join(f"{name} {value:.0f}" for name, value in record["seconds"].items() if value and name != "total")
    yield Row(case, "whole process", f"{finished.seconds:.1f} s ({stages})", "", "", None)
    yield Row(case, MEMORY, f"{finished.peak_bytes / MEGABYTE:.0f} MB", "", "≤ 2 GB", finished.peak_bytes <= 2 * 10**9)
    yield from _themes_found(case, language, output)

    with (output / "documents.csv").open("rb") as file:
        rows = sum(block.count(b"\n") for block in iter(lambda: file.read(MEGABYTE), b"")) - 1
    yield Row(case, "rows of documents.csv", f"{rows:,}", "", "all", rows == record["rows"]["documents"])
    page, workbook = ((output / name).stat().st_size / MEGABYTE for name in ("report.html", "topics.xlsx"))
    yield Row(case, "page; workbook", f"{page:.1f} MB; {workbook:.1f} MB", "", "≤ 5 MB", max(page, workbook) <= 5)
    files = {path.stat().st_ino: path.stat().st_size for path in output.rglob("*")}
    yield Row(case, "output folder", f"{sum(files.values()) / MEGABYTE:,.0f} MB", "", "", None)
    shutil.rmtree(output)


def _themes_found(case: str, language: str, output: Path, themes: int = tickets.THEMES) -> Iterator[Row]:
    topics = json.loads((output / "topics.json").read_bytes())
    found = _own_words([topic["top_words"] for topic in topics], language, themes)
    yield Row(case, "themes with 8 of a topic's 10 top words", f"{(found >= 8).sum()} of {themes}", "", "", None)
    yield Row(case, "top words of one topic from the theme in 0.5%", f"{found[-1]} of 10", "", "≥ 8", found[-1] >= 8)


def _own_words(top_words: list[list[str]], language: str, themes: int = tickets.THEMES) -> np.ndarray:
    """For each theme, the most of its own words that one topic leads with."""
    corpus = tickets.Tickets(language, themes)
    return np.array([max(map(len, map(set(corpus.theme_words(n)).intersection, top_words))) for n in range(themes)])


def _beside_the_usual_script(bench: Bench, case: str, language: str) -> Iterator[Row]:
    """The script would take about an hour. Its passes are timed on a small part, and the rest on a larger one."""

    def script(documents: int, passes: int) -> tuple[float, float, int]:
        path, options = tickets.cached(bench.work, language, documents), ("--k", K, "--passes", passes)
        arguments = (usual_script.__file__, path, bench.new_folder(), "--language", language, *options)
        finished = run(sys.executable, *arguments, memory="anonymous")
        seconds = json.loads(finished.stdout)
        return seconds["train"], seconds["total"] - seconds["train"], finished.peak_bytes

    (training, _, small_peak), (_, rest, large_peak) = script(SMALL_PART, PASSES), script(LARGE_PART, 1)
    seconds = training * MILLION / SMALL_PART + rest * MILLION / LARGE_PART
    peak = large_peak + (large_peak - small_peak) * (MILLION - LARGE_PART) / (LARGE_PART - SMALL_PART)
    ours, _ = _whole_run(bench, language, MILLION)
    peer = f"usual script (passes scaled from {SMALL_PART:,} documents, the rest from {LARGE_PART:,})"
    yield time_row(case, "whole process", ours.seconds, {peer: seconds}, 1 / 20)
    theirs = f"usual script (extrapolated from those parts) {peak / MEGABYTE:.0f} MB"
    yield Row(case, MEMORY, f"{ours.peak_bytes / MEGABYTE:.0f} MB", theirs, "≤ 1/4", ours.peak_bytes <= peak / 4)


def _perplexity(bench: Bench, case: str) -> Iterator[Row]:
    folder = _tokenized(bench)
    output, _ = bench.lda_run(folder / "train.txt", "-k", K, text__pretokenized=True)
    ours = referee.score_run(folder, output)["perplexity"]
    peers = {peer: _peer_scores(folder, peer) for peer in ("gensim", "tomotopy")}
    theirs = peers["gensim"]["perplexity"]
    yield Row(case, "held-out perplexity", f"{ours:.0f}", f"gensim (one pass) {theirs:.0f}", "lower", ours < theirs)
    theirs = peers["tomotopy"]["perplexity"]
    peer = f"tomotopy ({TOMOTOPY_SWEEPS} sweeps) {theirs:.0f}"
    yield Row(case, "held-out perplexity", f"{ours:.0f}", peer, "≤ 1.01×", ours <= 1.01 * theirs)
    found = _own_words([topic["top_words"] for topic in json.loads((output / "topics.json").read_bytes())], "en")
    listed = ", ".join(f"{peer} {_summary(np.array(scores['own_words']))}" for peer, scores in peers.items())
    yield Row(case, "themes found; top words from the theme in 0.5%", _summary(found), listed, "", None)


def _summary(own_words: np.ndarray) -> str:
    return f"{(own_words >= 8).sum()}; {own_words[-1]}"


def _tokenized(bench: Bench) -> Path:
    folder = bench.work / "tickets_en_1M"
    if not (folder / "labels.json").exists():
        referee.prepare(tickets.cached(bench.work, "en", MILLION), folder, "en")
        referee.write_lines(folder / "test.txt", referee.read_lines(folder / "test.txt")[:TEST_DOCUMENTS])
    return folder


def _peer_scores(folder: Path, peer: str) -> dict[str, Any]:
    """Kept in the work folder, as each takes minutes."""
    path = folder / f"{peer}.json"
    if not path.exists():
        documents = [line.split() for line in referee.read_lines(folder / "train.txt")]
        fit = _gensim(documents) if peer == "gensim" else gibbs.tomotopy(documents, K, 1, TOMOTOPY_SWEEPS)[1:]
        top_words = np.array(fit[1])[np.argsort(-fit[0])[:, : referee.TOP_WORDS]].tolist()
        path.write_text(json.dumps(referee.score(folder, *fit) | {"own_words": _own_words(top_words, "en").tolist()}))
    return json.loads(path.read_bytes())


def _gensim(documents: list[list[str]]) -> tuple[np.ndarray, list[str]]:
    """The usual script's model, with one pass: on this many documents that is already 450 updates."""
    from gensim.corpora import Dictionary
    from gensim.models import LdaModel

    dictionary = Dictionary(documents)
    corpus = [dictionary.doc2bow(document) for document in documents]
    model = LdaModel(corpus, K, dictionary, alpha="auto", eta="auto", eval_every=None, random_state=1)
    return model.get_topics(), [dictionary[word] for word in range(len(dictionary))]
