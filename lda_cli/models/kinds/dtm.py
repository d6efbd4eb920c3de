"""The dynamic topic model (Blei and Lafferty, 2006): a word's log-probability in a topic follows a random walk."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from lda_cli.core.arrays import top_indices
from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.core.threads import stream_map
from lda_cli.core.topics import Fit, Topics
from lda_cli.core.windows import Windows, blocks_of, tally
from lda_cli.core.wording import Phrase
from lda_cli.models import random_walk
from lda_cli.models.contract import Job, Series
from lda_cli.models.drift import Drift
from lda_cli.models.em import LDA, Refined, run_passes, sample_tokens
from lda_cli.models.explainer import Mixtures
from lda_cli.models.kernels.lanes import pad
from lda_cli.models.trace import Trace

MOST_WINDOWS = 400  # with documents; more are joined
MOST_CELLS = 2**22  # windows times walks
FEWEST_USES = 4  # of a word in a topic, for it to have a walk


class _Half:
    """Every other document of one window, with word ids that count along `words`, and their shares so far."""

    def __init__(self, window: int, corpus: Corpus, mixtures: Mixtures) -> None:
        self.window, self.mixtures = window, mixtures
        self.words, tokens = np.unique(corpus.tokens, return_inverse=True)
        self.corpus = Corpus(tokens.astype(np.int32), corpus.offsets, Vocabulary([], []))
        self.shares = mixtures.no_shares(corpus)

    def expect(self, drift: Drift) -> tuple[np.ndarray, np.ndarray, float]:
        """The expected counts by walk and by topic, and the log-likelihood."""
        mixtures = replace(self.mixtures, word_topic=pad(drift.in_window(self.window, self.words).T))
        counts, per_token = mixtures.expect(self.corpus, 1, self.shares)
        walks, columns = drift.walks_among(self.words)
        by_walk = np.zeros(len(drift.usual), np.float32)
        by_walk[walks] = counts[drift.walk_topics[walks], columns]
        return by_walk, counts.sum(axis=1), per_token * len(self.corpus.tokens)


class Dtm(Refined):
    follows_time = True
    sweep_note = Phrase(
        "The scores are those of the topics over the whole period, before they drift.",
        "这些得分针对整个时期的主题，未计入用词随时间的变化。",
    )
    why_no_update = "new documents move the topics of earlier windows too"

    def fit(self, job: Job, k: int, earlier: Topics | None) -> Fit:
        if job.times is None or not len(_covering(job, job.times, job.settings.temporal.window_size)):
            raise InputError(
                "model.kind: dtm needs dated documents, and none has a date in range. "
                "Check temporal.time_field, temporal.start_date and temporal.end_date."
            )
        return super().fit(job, k, earlier)

    def reader(self, topics: Topics) -> Mixtures:
        """The topics of the whole period, so that a text needs no date and has the same shares wherever it is read."""
        return Mixtures.over(topics, topics.parameters["alpha"])

    def series(self, job: Job) -> Series:
        return LDA.series(job)

    def refine(self, job: Job, start: Topics, trace: Trace) -> tuple[Topics, Phrase]:
        return run_passes(self.steps(job, replace(start, kind="dtm")), 1, job, trace)

    def steps(self, job: Job, start: Topics) -> Iterator[tuple[Topics, float]]:
        """Assign each window's tokens under that window's topics, then smooth the counts along time."""
        mixtures = replace(self.reader(start), tolerance=0.02)
        rows, positions, labels, documents = _timeline(job, len(start))
        halves = [_Half(t, job.corpus.take(some[n::2]), mixtures) for n in (0, 1) for t, some in enumerate(rows)]
        tokens = sum(len(half.corpus.tokens) for half in halves)
        drift, steps = _standing_still(start, labels, documents), None
        while True:
            *tallies, likelihoods = zip(
                *stream_map(partial(_Half.expect, drift=drift), halves, job.workers), strict=True
            )
            counts, sizes = (np.reshape(values, (2, len(rows), -1)) for values in tallies)
            exposure = sizes[..., drift.walk_topics] * drift.usual
            # A word's level over the whole period stays the sampler's, which overfits less than EM's would.
            exposure *= (counts.sum(axis=(0, 1)) + 0.1) / (exposure.sum(axis=(0, 1)) + 0.1)
            if steps is None:  # later counts lean towards the walks that they were assigned under
                steps = random_walk.learn_steps(counts, exposure, positions)
            evidence = counts.sum(axis=0), exposure.sum(axis=0), steps
            walks = random_walk.smooth(*evidence, drift.walks[:-1])
            walks = np.vstack([walks, random_walk.forecast(walks, *evidence, positions)])
            drift = replace(drift, walks=walks, window_tokens=sizes.sum(axis=0))
            yield replace(start, parameters=start.parameters | drift.parameters), sum(likelihoods) / max(tokens, 1)


def _standing_still(start: Topics, labels: np.ndarray, documents: np.ndarray) -> Drift:
    uses = (start.topic_word * start.sizes[:, None].astype(np.float32)).ravel()
    count = int(np.clip(np.count_nonzero(uses >= FEWEST_USES), 1, MOST_CELLS // len(documents)))
    cells = np.divmod(np.sort(top_indices(uses, count)), len(start.vocabulary))
    return Drift(start.topic_word, labels, documents, np.zeros(0), *cells, np.zeros((len(labels), count), np.float32))


def _covering(job: Job, times: np.ndarray, size: int) -> Windows:
    temporal = job.settings.temporal
    return Windows.covering(times, temporal.window_unit, size, temporal.start_date, temporal.end_date)


def _timeline(job: Job, k: int) -> tuple[list[np.ndarray], np.ndarray, np.ndarray, np.ndarray]:
    """For each window with documents: the rows to use, its place in time, its label (and the next one), its size."""
    assert job.times is not None
    asked = size = job.settings.temporal.window_size
    while True:
        grid = _covering(job, job.times, size)
        window_of = grid.locate(job.times)
        positions, documents = tally(block[block >= 0] for block in blocks_of(window_of))
        if len(positions) <= MOST_WINDOWS and not grid.overflow:
            break
        size *= max(2, -(-len(positions) // MOST_WINDOWS))
    if size != asked:
        log.warning("dtm follows at most %d windows, so each of its own spans %d %ss.", MOST_WINDOWS, size, grid.unit)
    if len(positions) == 1:
        log.warning("All documents fall in one window, so no word can drift. Choose a shorter temporal.window_unit.")
    most = sample_tokens(job.corpus, k) * len(job.corpus) // len(job.corpus.tokens)
    random, rows = np.random.default_rng(job.model.random_state), []
    for position, count in zip(positions, documents, strict=True):
        kept = min(count, max(most * count // documents.sum(), most // len(positions), 1))
        rows.append(np.sort(random.choice(np.flatnonzero(window_of == position), kept, replace=False)))
    labels = np.array(replace(grid, count=grid.count + 1).labels())[[*positions, positions[-1] + 1]]
    return rows, positions, labels, documents


KIND = Dtm()
