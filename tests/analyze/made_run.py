"""A finished run built by hand, so that the analysis can be tested against a known truth."""

import re
from dataclasses import replace

import numpy as np

from lda_cli.analyze.review.decisions import Decisions
from lda_cli.analyze.run_data import RunData
from lda_cli.core.assignments import Assignments
from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.core.documents import Documents, DocumentTable
from lda_cli.core.topics import Topics
from lda_cli.settings.schema import Settings
from tests.support import FOUR_THEMES, planted_rows

IDS = [7, 2, 11, 4]  # of the four themes: neither in order nor from 0


def made_run(folder, texts, shares, *, topic_ids=None, ids=None, columns=None, decisions=None, settings=None, **more):
    """Each document's words go to the topics in proportion to its `shares`. Words are split at white space."""
    words = list(dict.fromkeys(word for text in texts for word in text.split()))
    index = {word: word_id for word_id, word in enumerate(words)}
    corpus = Corpus.of([[index[word] for word in text.split()] for text in texts], Vocabulary(words, words))
    shares = np.array(shares, np.float32) * (corpus.lengths > 0)[:, None]
    counts = np.zeros((len(words), shares.shape[1]))
    np.add.at(counts, corpus.tokens, np.repeat(shares, corpus.lengths, axis=0))
    topic_word = ((counts + 0.01) / (counts + 0.01).sum(axis=0)).T.astype(np.float32)
    model = Topics("lda", topic_ids or list(range(len(topic_word))), corpus.vocabulary, topic_word, counts.sum(axis=0))
    reviewed = (decisions or Decisions()).apply(model)

    settings = Settings(**{"data": {"group_fields": list(columns or {})}, **(settings or {})})
    ids = ids or [f"D{row}" for row in range(len(texts))]
    batches = [
        Documents(ids[part], texts[part], None, {name: cells[part] for name, cells in (columns or {}).items()})
        for part in (slice(first, first + 150) for first in range(0, len(texts), 150))
    ]
    folder = folder / f"run{len(list(folder.glob('run*')))}"
    folder.mkdir()
    floor = settings.postprocess.min_topic_prob
    run = RunData(
        documents=DocumentTable.write(folder / "documents.arrow", batches),
        corpus=corpus,
        topics=reviewed,
        assignments=Assignments.write(folder, reviewed.ids, [reviewed.fold(shares)], floor),
        settings=settings,
        language="en",
        spans=lambda text: [
            (*found.span(), index[found[0]]) for found in re.finditer(r"\S+", text) if found[0] in index
        ],
        lineage="first",
    )
    return replace(run, **more)


def planted(count=400, main=0.94, **options):
    """Texts on four themes that take turns, and shares that follow them."""
    texts = [row["text"].replace("，", " ") for row in planted_rows(count, FOUR_THEMES, **options)]
    shares = np.full((count, 4), (1 - main) / 3)
    shares[np.arange(count), np.arange(count) % 4] = main
    return texts, shares


def planted_run(folder, **options):
    return made_run(folder, *planted(), topic_ids=IDS, **options)
