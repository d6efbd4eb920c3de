"""What every suite shares: the corpora, running a process under watch, and a row of results."""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import psutil

from benchmarks import referee

CHINESE = ("zh_news", "thucnews_titles")


@dataclass(frozen=True)
class Row:
    case: str
    measure: str
    ours: str
    peer: str
    target: str
    holds: bool | None  # None where a figure has no target

    HEADER: ClassVar[str] = "| Case | Measure | lda | Peer | Target | Holds |\n" + "| --- " * 6 + "|"

    def __str__(self) -> str:
        verdict = "" if self.holds is None else "yes" if self.holds else "**no**"
        return f"| {self.case} | {self.measure} | {self.ours} | {self.peer} | {self.target} | {verdict} |"


def time_row(case: str, measure: str, ours: float, peers: dict[str, float], at_most: float) -> Row:
    """Our seconds as a share of the fastest peer's."""
    ratio = ours / min(peers.values())
    theirs = ", ".join(f"{name} {seconds:.3g} s" for name, seconds in peers.items())
    return Row(case, measure, f"{ours:.3g} s ({_fraction(ratio)})", theirs, f"≤ {_fraction(at_most)}", ratio <= at_most)


def _fraction(ratio: float) -> str:
    return f"1/{1 / ratio:.3g}" if ratio < 0.51 else f"{ratio:.3g}×"


@dataclass(frozen=True)
class Finished:
    seconds: float
    stdout: str
    peak_bytes: int  # of all its processes together; 0 unless asked for


def _memory_of(process: psutil.Process, figure: str) -> int:
    """`anonymous` is what is resident and backed by no file. Unlike psutil's own figures, it costs little to watch."""
    if figure == "anonymous":
        usage = process.memory_info()
        return usage.rss - usage.shared
    return process.memory_info().rss if figure == "rss" else getattr(process.memory_full_info(), figure)


def run(*command: object, cwd: Path | None = None, memory: str | None = None) -> Finished:
    """Run a command to its end. `memory` names the psutil figure to watch; watching costs time, so time it apart."""
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen([str(part) for part in command], cwd=cwd, stdout=stdout, stderr=stderr)
        while memory and process.poll() is None:
            with contextlib.suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(_memory_of(member, memory) for member in family))
            time.sleep(0.05)
        code = process.wait()
        seconds = time.perf_counter() - start
        for file in (stdout, stderr):
            file.seek(0)
        if code:
            raise RuntimeError(f"{command} failed:\n{stderr.read().decode()}")
        return Finished(seconds, stdout.read().decode(), peak)


@dataclass(frozen=True)
class Bench:
    corpora: Path
    work: Path
    scratch: Path
    cases: tuple[str, ...]

    def wants(self, case: str) -> bool:
        return not self.cases or any(text in case for text in self.cases)

    def corpus(self, name: str) -> Path:
        return self.corpora / (name if "." in name else f"{name}.jsonl.gz")

    def language(self, name: str) -> str:
        return "zh" if name in CHINESE else "en"

    def tokenized(self, name: str) -> Path:
        """The referee's folder for a corpus, so that every engine trains on the same tokens."""
        folder = self.work / name
        if not (folder / "labels.json").exists():
            referee.prepare(self.corpus(name), folder, self.language(name))
        return folder

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def lda(self, *arguments: object, memory: str | None = None, **settings: object) -> Finished:
        """The real command with no settings file. `model__n_topics=5` stands for `--set model.n_topics=5`."""
        flags = [part for key, value in settings.items() for part in ("--set", f"{key.replace('__', '.')}={value}")]
        return run(sys.executable, "-m", "lda_cli", *arguments, *flags, cwd=self.scratch, memory=memory)

    def lda_run(self, *arguments: object, **settings: object) -> tuple[Path, dict[str, Any]]:
        """`lda run` into a new folder: that folder, and its run.json."""
        output = self.new_folder()
        self.lda("run", *arguments, "-o", output, "--quiet", memory=None, **settings)
        return output, json.loads((output / "run.json").read_text(encoding="utf-8"))
