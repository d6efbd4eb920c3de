"""Raw text to all outputs beside the usual jieba and gensim script; the sweep, cores and start-up."""

import sys
from collections.abc import Callable, Iterator
from statistics import median

from benchmarks.harness import Bench, Row, run, time_row
from benchmarks.peers import usual_script

MEGABYTE = 2**20


def measure(bench: Bench) -> Iterator[Row]:
    output, _ = bench.lda_run(bench.corpus("newsgroups"), "-k", 20)  # also compiles, if nothing has yet
    for corpus in ("newsgroups", "zh_news"):
        if bench.wants(f"{corpus}, raw text"):
            yield from _beside_the_usual_script(bench, corpus)
        if bench.wants(f"{corpus}, tokens"):
            yield from _sweep_and_cores(bench, corpus)
    if bench.wants("start-up"):
        gensim = _median_of(7, lambda: run(sys.executable, "-c", "import gensim").seconds)
        for command in (["--help"], ["topics", "-m", output]):
            seconds = _median_of(7, lambda command=command: bench.lda(*command).seconds)
            yield time_row("start-up", f"`lda {command[0]}`", seconds, {"`import gensim`": gensim}, 1 / 5)


def _beside_the_usual_script(bench: Bench, corpus: str) -> Iterator[Row]:
    case, path = f"{corpus}, raw text", bench.corpus(corpus)
    arguments = (usual_script.__file__, path, bench.new_folder(), "--language", bench.language(corpus))
    usual = run(sys.executable, *arguments, memory="rss")  # one process, and this figure is cheap to watch
    seconds = _median_of(3, lambda: bench.lda("run", path, "-k", 20, "-o", bench.new_folder()).seconds)
    yield time_row(case, "whole process, k=20", seconds, {"usual script": usual.seconds}, 1 / 10)
    peak = bench.lda("run", path, "-k", 20, "-o", bench.new_folder(), memory="pss").peak_bytes
    ours, theirs = f"{peak / MEGABYTE:.0f} MB", f"usual script {usual.peak_bytes / MEGABYTE:.0f} MB"
    target = ("≤ 1/2", peak <= usual.peak_bytes / 2) if corpus == "zh_news" else ("", None)
    yield Row(case, "peak memory, all processes", ours, theirs, *target)


def _sweep_and_cores(bench: Bench, corpus: str) -> Iterator[Row]:
    case, path = f"{corpus}, tokens", bench.tokenized(corpus) / "train.txt"

    def seconds(k: int, **settings: object) -> dict[str, float]:
        return bench.lda_run(path, "-k", k, text__pretokenized=True, **settings)[1]["seconds"]

    swept = seconds(25, sweep__enabled=True)
    yield time_row(case, "sweep over five k", swept["sweep"], {"one fit at k=25": swept["train"]}, 2)
    one, two = (_median_of(3, lambda n=n: seconds(20, runtime__workers=n)["train"]) for n in (1, 2))
    yield Row(
        case,
        "training on two cores",
        f"{two:.3g} s ({one / two:.2f}× as fast)",
        f"one core {one:.3g} s",
        "≥ 1.7×",
        one / two >= 1.7,
    )


def _median_of(n: int, seconds: Callable[[], float]) -> float:
    return median(seconds() for _ in range(n))
