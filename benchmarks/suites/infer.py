"""`lda infer` as a whole process: a corpus of raw text beside gensim, and one line beside `import gensim`."""

import gzip
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.harness import Bench, Row, run, time_row
from benchmarks.peers import usual_inference

LARGE_K = 50
TICKETS = {
    "newsgroups": "I ordered a new graphics card three weeks ago and the driver keeps crashing whenever Windows "
    "starts. I already tried reinstalling it, changing the monitor cable and updating the BIOS, but the screen still "
    "goes black after a few minutes. Could you please send a replacement or refund my money? This is the second time "
    "I am writing about the problem.",
    "zh_news": "我上周在你们公司网站购买的电脑到现在还没有发货，客服电话一直没有人接听，订单页面显示已经付款成功。"
    "请尽快安排物流配送，否则我要求退款并且向有关部门投诉，希望今天能够得到明确的答复。",
}


def measure(bench: Bench) -> Iterator[Row]:
    for corpus in TICKETS:
        output = bench.new_folder()
        for name, k, row in (("throughput", usual_inference.K, _throughput), ("one line", LARGE_K, _one_line)):
            if bench.wants(case := f"{corpus}, {name}"):
                bench.lda("run", bench.corpus(corpus), "-k", k, "-o", output, "--quiet")
                yield row(bench, case, corpus, output)


def _throughput(bench: Bench, case: str, corpus: str, output: Path) -> Row:
    path = bench.corpus(corpus)
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        characters = sum(len(json.loads(line)["text"]) for line in lines)
    ours = characters / median(bench.lda("infer", path, "-m", output).seconds for _ in range(3))
    language = bench.language(corpus)
    pace = float(run(sys.executable, "-m", usual_inference.__name__, path, language).stdout)
    start_up = run(sys.executable, "-c", f"import {usual_inference.__name__} as m; m.tokenizer('{language}')('a')")
    theirs = characters / (characters / pace + start_up.seconds)
    figures = f"{ours / 1e6:.2f} ({ours / theirs:.1f}×)", f"gensim {theirs / 1e6:.2f}; {pace / 1e6:.2f} once started"
    return Row(case, "million characters a second, with start-up", *figures, "≥ 10×", ours >= 10 * theirs)


def _one_line(bench: Bench, case: str, corpus: str, output: Path) -> Row:
    ticket = bench.scratch / "ticket.txt"
    ticket.write_text(TICKETS[corpus] + "\n", encoding="utf-8")
    ours = median(bench.lda("infer", ticket, "-m", output).seconds for _ in range(5))
    gensim = median(run(sys.executable, "-c", "import gensim").seconds for _ in range(5))
    return time_row(case, f"whole process, k={LARGE_K}", ours, {"`import gensim`": gensim}, 1)
