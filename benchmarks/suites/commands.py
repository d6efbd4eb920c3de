"""Every command and the Python API, on a tenth of a corpus and on all of it. No code was tuned for speed on it."""

import csv
import gzip
import json
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import Bench, Row, run

CORPUS, GROWTH = "reuters21578", 10
NEW_SHARE, LABELS = 20, ("earn", "acq", "crude", "trade", "money-fx", "interest")  # every twentieth row arrives later
SETTINGS = "{data: {input_path: old.csv, group_fields: [label]}, temporal: {time_field: time, window_unit: week}}"
REVIEW = "Topic_ID,Name,Merge_Into\n0,First,\n1,,2\n"

# In this order, in one project. Each line is the case and the arguments of `lda`.
COMMANDS = {
    "`init`": "init starter",
    "`run`, fresh": "run",
    "`run`, unchanged": "run",
    "`run`, a report setting changed": "run --set postprocess.top_words_per_topic=15",
    "`prepare`": "prepare -o staged",
    "`sweep`, after that": "sweep -o staged",
    "`train -k 20`, after that": "train -k 20 -o staged",
    "`export`, after that": "export -o staged",
    "`tokens`": "tokens",
    "`topics`": "topics",
    "`infer`": "infer old.csv",
    "`update` with a twentieth more": "update new.csv",
    "`review`": "review review.csv",
    "`rollback`": "rollback",
    "`trends`": "trends",
    "`trends --lineage`": "trends --lineage",
    "`compare`": "compare output staged",
    "`search`": "search oil prices",
    "`classify train`": "classify train old.csv --label label",
    "`classify predict`": "classify predict old.csv",
    "`classify evaluate`": "classify evaluate new.csv",
}
API_CASES = ("`import lda_cli`, `run`, fresh", "`import lda_cli`, `load_model`", "`infer`, one text", "`infer`, all")
# Prints the wall and CPU seconds of each step.
API = """
import csv, os, sys, time

def timed(step):
    start, cpu = time.perf_counter(), sum(os.times()[:4])
    result = step()
    print(time.perf_counter() - start, sum(os.times()[:4]) - cpu)
    return result

if sys.argv[1] == "run":
    timed(lambda: __import__("lda_cli").run(output="by_api"))
else:
    with open("old.csv", encoding="utf-8", newline="") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    model = timed(lambda: __import__("lda_cli").load_model("by_api"))
    timed(lambda: model.infer(["Oil prices rose after the meeting"]))
    timed(lambda: model.infer(texts))
"""


class Seconds(NamedTuple):
    wall: float
    cpu: float  # of all its processes


def measure(bench: Bench) -> Iterator[Row]:
    """Each case builds on those before it, so `--case` chooses all of them or none."""
    if not bench.wants("commands"):
        return
    with gzip.open(bench.corpus(CORPUS), "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    small, large = (_project(bench, some) for some in (rows[::GROWTH], rows))
    _lda(small, "run -o warm")  # compiles, if nothing has yet
    sizes = f"{len(rows[::GROWTH]):,}; {len(rows):,} articles"
    for case, arguments in COMMANDS.items():
        yield _row(case, sizes, *(_timed(lambda f=folder, a=arguments: _lda(f, a)) for folder in (small, large)))
    for case, *seconds in zip(API_CASES, _api(small), _api(large), strict=True):
        yield _row(f"Python: {case}", sizes, *seconds)


def _project(bench: Bench, rows: list[dict[str, str]]) -> Path:
    folder = bench.new_folder()
    (folder / "setting.conf").write_text(SETTINGS)
    (folder / "review.csv").write_text(REVIEW)
    for name, is_new in (("old.csv", False), ("new.csv", True)):
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["id", "time", "label", "text"])
            writer.writerows(
                [row["id"], row["time"], row["label"] if row["label"] in LABELS else "", row["text"]]
                for number, row in enumerate(rows)
                if (number % NEW_SHARE == 0) == is_new
            )
    return folder


def _lda(folder: Path, arguments: str) -> None:
    run(sys.executable, "-m", "lda_cli", *arguments.split(), cwd=folder)


def _timed(step: Callable[[], None]) -> Seconds:
    before = os.times()
    step()
    after = os.times()
    return Seconds(after.elapsed - before.elapsed, sum(after[2:4]) - sum(before[2:4]))


def _api(folder: Path) -> list[Seconds]:
    lines = "".join(run(sys.executable, "-c", API, part, cwd=folder).stdout for part in ("run", "use")).splitlines()
    return [Seconds(*map(float, line.split())) for line in lines]


def _row(case: str, sizes: str, small: Seconds, large: Seconds) -> Row:
    ours = f"{small.wall:.2f} s; {large.wall:.2f} s (CPU {small.cpu:.2f}; {large.cpu:.2f})"
    return Row(case, sizes, ours, "", f"≤ {GROWTH}×", large.wall <= GROWTH * small.wall)
