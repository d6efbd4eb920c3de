"""Training time and quality beside tomotopy and MALLET, on the same tokens."""

import shutil
from collections.abc import Iterator
from statistics import mean, median

from benchmarks import referee
from benchmarks.harness import Bench, Row, time_row
from benchmarks.peers import gibbs

# Corpus, k, and the most of the faster peer's time that training may take.
CASES = [
    ("newsgroups", 20, 0.1),
    ("stackoverflow_titles", 20, 0.1),
    ("newsgroups", 100, 0.1),
    ("zh_news", 20, 0.1),
    ("zh_news", 100, 0.1),
    ("search_snippets", 5, 1.0),
    ("search_snippets", 500, 1.0),
]
SEEDS, SEEDS_FOR_LUCK = 3, 5
MARGIN = 0.01


def train(bench: Bench, corpus: str, k: int, seed: int) -> dict[str, float]:
    folder = bench.tokenized(corpus)
    output, record = bench.lda_run(folder / "train.txt", "-k", k, text__pretokenized=True, model__random_state=seed)
    return {"seconds": record["seconds"]["train"], **referee.score_run(folder, output)}


def measure(bench: Bench) -> Iterator[Row]:
    names = [name for name in gibbs.PEERS if name != "mallet" or shutil.which("mallet")]
    leads: dict[str, list[float]] = {"npmi": [], "nmi": []}
    for corpus, k, at_most in CASES:
        if not bench.wants(case := f"{corpus}, k={k};"):
            continue
        case, is_main = case.rstrip(";"), at_most < 1
        runs = [train(bench, corpus, k, seed + 1) for seed in range(SEEDS_FOR_LUCK if is_main else SEEDS)]
        ours = {score: median(run[score] for run in runs[:SEEDS]) for score in runs[0]}
        peers = {name: gibbs.measure(name, bench.tokenized(corpus), k) for name in names}
        theirs = {score: {name: scores[score] for name, scores in peers.items()} for score in ours}

        yield time_row(case, "training", ours["seconds"], theirs["seconds"], at_most)
        holds = ours["perplexity"] <= min(theirs["perplexity"].values())
        yield Row(case, "perplexity", f"{ours['perplexity']:.0f}", _listed(theirs["perplexity"], 0), "≤ best", holds)
        for score, gaps in leads.items():
            gaps.append(ours[score] - max(theirs[score].values()))
            target = f"≥ best − {MARGIN}"
            yield Row(case, score.upper(), f"{ours[score]:.3f}", _listed(theirs[score], 3), target, gaps[-1] >= -MARGIN)
        if is_main:
            spread = max(run["perplexity"] for run in runs) / min(run["perplexity"] for run in runs) - 1
            yield Row(case, "perplexity, worst of five seeds over best", f"{spread:.2%}", "", "≤ 1%", spread <= 0.01)
    for score, gaps in leads.items():
        if gaps:
            yield Row(
                "all", f"mean {score.upper()} lead over the best peer", f"{mean(gaps):+.3f}", "", "> 0", mean(gaps) > 0
            )


def _listed(scores: dict[str, float], digits: int) -> str:
    return ", ".join(f"{name} {score:.{digits}f}" for name, score in scores.items())
