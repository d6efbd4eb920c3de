"""Dated corpora replayed night by night through `lda run`: steady topics, their fit, new themes and the cost."""

import json
import random
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from typing import Any

import numpy as np

from benchmarks import referee
from benchmarks.harness import Bench, Row, time_row
from benchmarks.replay import NIGHTS, Replay, planted
from lda_cli.text.recipe import Recipe

K = 20
SEEDS = 3
TIMED_NIGHTS = 5
PLANTING_NIGHT = 15
KEPT_WORDS, THEME_WORDS = 6, 20
# Each corpus, what separates its words, and a theme that it lacks.
CORPORA = {
    "reuters21578": (
        " ",
        "violin cello oboe flute sonata concerto soprano tenor choir melody "
        "rhythm chord ballad trumpet banjo harp aria encore waltz lullaby",
    ),
    "jd_reviews_gbk.csv": (
        "，",
        "钢琴 吉他 小提琴 旋律 合唱 乐队 歌剧 节拍 音符 琵琶 二胡 笛子 交响乐 指挥家 歌词 舞台 乐谱 民谣 摇滚 和弦",
    ),
    "ja_economy_watchers": (
        "と",
        "彗星 銀河 惑星 望遠鏡 星雲 軌道 隕石 火星 木星 土星 金星 重力 天体 星座 恒星 月食 流星 水星 探査 黒点",
    ),
}


def measure(bench: Bench) -> Iterator[Row]:
    for corpus in CORPORA:
        if bench.wants(case := f"{corpus}, replay"):
            yield from _replay(bench, case, corpus)
        if bench.wants(case := f"{corpus}, cost of a night"):
            yield _cost(bench, case, Replay.read(bench.corpus(corpus)))


def _replay(bench: Bench, case: str, corpus: str) -> Iterator[Row]:
    replay, output = Replay.read(bench.corpus(corpus)), bench.new_folder()
    steady, alerts, before = [], 0, None
    for night in range(NIGHTS + 1):
        if night == PLANTING_NIGHT:
            yield from _plant(bench, case, corpus, replay.training(night), output)
        _run(bench, replay.training(night), output)
        after = _top_words(output)
        if before:
            steady.append(mean(len(words & after.get(i, set())) >= KEPT_WORDS for i, words in before.items()))
            alerts += len(_alerted(output))
        before = after
    ours = f"{mean(steady):.1%} (worst night {min(steady):.0%})"
    yield Row(case, "topics that keep their id and 6 of 10 top words", ours, "", "≥ 90%", mean(steady) >= 0.9)
    yield Row(case, f"`new_topic` alerts in {NIGHTS} nights", str(alerts), "", "", None)

    # The fresh fits get the last night's own tokens: perplexities over different vocabularies do not compare.
    fresh, tokens = [bench.new_folder() for _ in range(SEEDS)], _trained_tokens(output, replay.training(NIGHTS))
    for seed, folder in enumerate(fresh):
        _run(bench, tokens, folder, text__pretokenized=True, model__random_state=seed)
    scoring = _referee_folder(bench, tokens, _as_tokens(output, replay.held_out(NIGHTS)))
    continued, *others = (referee.score_run(scoring, folder)["perplexity"] for folder in (output, *fresh))
    change = continued / median(others) - 1
    ours, theirs = f"{continued:.1f} ({change:+.1%})", f"fresh fit {median(others):.1f}"
    yield Row(case, f"perplexity on night {NIGHTS}", ours, theirs, "≤ +2%", change <= 0.02)


def _plant(bench: Bench, case: str, corpus: str, texts: list[str], output: Path) -> Iterator[Row]:
    separator, new_words = CORPORA[corpus]
    known = referee.read_lines(output / "model" / "words.txt")
    single = [word for word in known[THEME_WORDS : len(known) // 2] if word.isalpha()]
    lengths = [max(4, len(line.split())) for line in _as_tokens(output, texts)]
    for kind, words in (("new", new_words.split()), ("known", random.Random(0).sample(single, THEME_WORDS))):
        copy = shutil.copytree(output, bench.new_folder() / "output")
        _run(bench, planted(texts, words, lengths, separator), copy)
        tops = _top_words(copy)
        found = max((sum(any(w in top for w in words) for top in tops[i]) for i in _alerted(copy)), default=0)
        ours = f"{found} of 10 top words" if found else "no alert"
        yield Row(case, f"planted theme of {kind} words", ours, "", "own topic and alert", found >= KEPT_WORDS)


def _cost(bench: Bench, case: str, replay: Replay) -> Row:
    output = bench.new_folder()
    fresh = [_run(bench, replay.training(0), output)]
    fresh += [_run(bench, replay.training(night), bench.new_folder()) for night in (TIMED_NIGHTS // 2, TIMED_NIGHTS)]
    nights = [_run(bench, replay.training(night + 1), output) for night in range(TIMED_NIGHTS)]
    return time_row(case, "training", median(nights), {"fresh fit": median(fresh)}, 1 / 3)


def _run(bench: Bench, texts: list[str], output: Path, **settings: Any) -> float:
    """The seconds of training."""
    path = bench.scratch / "window.jsonl"
    referee.write_lines(path, [json.dumps({"text": text}) for text in texts])
    bench.lda("run", path, "-k", K, "-o", output, "--quiet", **settings)
    return _read(output / "run.json")["seconds"]["train"]


def _as_tokens(output: Path, texts: list[str]) -> list[str]:
    """In the model's own words."""
    corpus = Recipe.load(output / "model").encode(texts)
    words = np.array(corpus.vocabulary.words, object)
    return [" ".join(words[corpus.document(row)]) for row in range(len(corpus))]


def _trained_tokens(output: Path, texts: list[str]) -> list[str]:
    """Training leaves out repeated texts and empty ones."""
    return [line for line in _as_tokens(output, list(dict.fromkeys(texts))) if line]


def _referee_folder(bench: Bench, train: list[str], test: list[str]) -> Path:
    folder, known = bench.new_folder(), {word for line in train for word in line.split()}
    documents = [[word for word in line.split() if word in known] for line in test]
    referee.write_lines(folder / "words.txt", sorted(known))
    referee.write_lines(folder / "train.txt", train)
    referee.write_lines(folder / "test.txt", [" ".join(words) for words in documents if len(words) > 1])
    (folder / "labels.json").write_text("[null]")
    return folder


def _top_words(output: Path) -> dict[int, set[str]]:
    return {topic["topic_id"]: set(topic["top_words"]) for topic in _read(output / "topics.json")}


def _alerted(output: Path) -> list[int]:
    return [alert["topic_id"] for alert in _read(output / "alerts.json") if alert["kind"] == "new_topic"]


def _read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))
