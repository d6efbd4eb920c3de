"""Findings of any size and with any text, made without training."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from lda_cli.core import findings as found
from lda_cli.core import trends as dated
from lda_cli.core.sweep import Sweep, SweepPoint
from lda_cli.core.topics import Step


def made_up(k=6, *, language="en", text="", windows=12, groups=3):
    """With every optional part. `text` goes into every place that can hold a user's words."""
    rng = np.random.default_rng(k)
    ids = [3 * int(place) + 1 for place in rng.permutation(k)]  # neither consecutive nor in order of size
    shares = np.sort(rng.dirichlet(np.full(k, 3.0)))[::-1]
    lexicon = _lexicon(rng, shares, text[:100])
    topics = [_topic(rng, row, ids, float(shares[row]), lexicon, text) for row in range(k)]
    similarity = rng.uniform(0, 0.3, (k, k))
    estimates = [found.Estimate(one.id, one.share, 0.8 * one.share, 1.2 * one.share, 0.1, one.id % 2) for one in topics]
    breakdown = found.Breakdown(
        f"region{text}",
        [found.Group(f"group{n}{text}", 100, estimates) for n in range(groups)],
        1 / k,
        estimates[::-1],
        [f"The north differs.{text}"],
    )
    return found.Findings(
        language=language,
        title=f"tickets.csv{text}",
        summary=[f"People mostly ask about parcels.{text}"],
        totals=found.Totals(12345, 5, 40, 100_000, len(lexicon.words), 0.1, 0.9),
        min_topic_prob=0.05,
        topics=topics,
        similarity=np.maximum(similarity + similarity.T, np.eye(k)),
        similarity_order=rng.permutation(k).tolist(),
        lexicon=lexicon,
        diagnoses=[found.Diagnosis("duplicate_topics", f"Two are alike.{text}", "Lower model.n_topics.", ids[:2])],
        suggested_stopwords=[f"hello{text}"],
        breakdowns=[breakdown],
        sweep=Sweep([SweepPoint(n, 900 / n, n / 100, 0.9) for n in (k, k + 2, k + 4)], k, "elbow", ""),
        sweep_reason="More topics add little.",
        steps=[Step(phase, n, -7 - 1 / n) for phase in ("sampler", "passes") for n in range(1, 6)],
        details=[("Input", f"tickets.csv{text}")],
        trends=_trends(rng, topics, windows, text),
        alerts=[dated.Alert("spike", ids[-1], topics[-1].name, "2024-01-01", f"A topic spiked.{text}")],
        changes=found.Changes(ids[:1], {}, {}, 100),
        change_notes=[f"One topic is new.{text}"],
        review=[],
        tables=None,
    )


def bare(findings):
    """With no optional part."""
    nothing = {"breakdowns": [], "steps": [], "alerts": [], "change_notes": [], "diagnoses": []}
    return replace(findings, sweep=None, trends=None, changes=None, **nothing)


def relevant(lexicon, row, slider):
    scores = np.log(lexicon.weights[row]) - (1 - slider) * np.log(lexicon.overall)
    return np.argsort(-scores)[: lexicon.depth].tolist()


def _lexicon(rng, shares, text):
    size = 60 + 15 * len(shares)
    weights = rng.random((len(shares), size)) ** (4 * len(shares)) * rng.uniform(0.2, 1, size) + 1e-7
    weights /= weights.sum(axis=1, keepdims=True)
    overall = shares @ weights
    words = [f"w{n}x{text}" for n in range(size)]
    salient = np.argsort(-overall)[:30].tolist()
    lexicon = found.Lexicon(
        words, overall * 1e5, overall, weights, shares[:, None] * weights / overall, [], 30, salient
    )
    for row in range(len(shares)):
        lexicon.candidates.append(sorted({word for at in (0, 0.6, 1) for word in relevant(lexicon, row, at)}))
    return lexicon


def _topic(rng, row, ids, share, lexicon, text):
    words = [found.Word(lexicon.words[n], lexicon.weights[row, n], 0.5) for n in relevant(lexicon, row, 1)[:10]]
    examples = [found.Example(f"D{n}{text}", f"😀 parcel of case{ids[row]}z {text}", 0.9, [(2, 8)]) for n in range(3)]
    level = ("good", "fair", "poor")[row % 3]
    nearest = ids[row - 1] if len(ids) > 1 else None
    health = found.Health(level, level.title(), [f"It is small.{text}"] * (row % 3), 0.1, 0.5, 80.5, 0.3, nearest, 0.6)
    name, count, angle = f"Theme {ids[row]}{text}", int(share * 12345), 2 * np.pi * row / len(ids)
    position = tuple(rng.uniform(0.7, 1) * np.array([np.cos(angle), np.sin(angle)]))
    return found.Topic(
        ids[row], name, name, words, words, words, count, count, share, share, examples, health, position, notes=text
    )


def _trends(rng, topics, count, text):
    days = [str(date(2024, 1, 1) + timedelta(n)) for n in range(count)]
    windows = [dated.Window(day, day, day, 5 if n == 2 else 200, n == 2) for n, day in enumerate(days)]

    def series(length):
        strengths = [(one.share * rng.uniform(0.8, 1.2, length)).tolist() for one in topics]
        gapped = [[*strength[:2], None, *strength[3:]][:length] for strength in strengths]
        return [dated.Series(one.id, one.name, gap, [9] * length) for one, gap in zip(topics, gapped, strict=True)]

    first, last = topics[0], topics[-1]
    quotes = [dated.Quote(f"D1{text}", "2024-01-01", f"It all went down.{text}")]
    peaks = [dated.Peak(first.id, first.name, [0], 0.3, 0.1, f"Mondays are busy.{text}")]
    return dated.Trends(
        *("day", 1, "UTC", 100, 0, 0, 0, "By day.", ["One day is too thin."], windows, series(count)),
        [dated.Movement(first.id, first.name, "rising", 0.1, 0.2, "")],
        [dated.Pattern("weekday", "By weekday", list("MTWtFSs"), [200] * 7, series(7), peaks)],
        [dated.Spike(last.id, last.name, day, 0.3, 0.1, 3.0, 60, [f"outage{text}"], quotes, "") for day in days[:1]],
    )
