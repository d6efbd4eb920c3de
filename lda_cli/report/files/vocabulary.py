"""The vocabulary, as a table or as a gensim Dictionary."""

from pathlib import Path

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.masking import mask
from lda_cli.report.files.csv_file import write_csv

PICKLE_SUFFIXES = (".pkl", ".pickle")


def write_vocabulary(path: Path, corpus: Corpus, document_frequency: np.ndarray, masked: bool = True) -> None:
    words, counts, documents = corpus.vocabulary.words, corpus.word_counts().tolist(), document_frequency.tolist()
    if path.suffix.lower() not in PICKLE_SUFFIXES:
        rows = zip(range(len(words)), map(mask, words) if masked else words, counts, documents, strict=True)
        write_csv(path, ("id", "word", "count", "documents"), rows, "," if path.suffix.lower() == ".csv" else "\t")
        return

    from gensim.corpora import Dictionary

    dictionary = Dictionary()
    dictionary.token2id = {word: word_id for word_id, word in enumerate(words)}
    dictionary.cfs, dictionary.dfs = dict(enumerate(counts)), dict(enumerate(documents))
    dictionary.num_docs, dictionary.num_pos, dictionary.num_nnz = len(corpus), sum(counts), sum(documents)
    dictionary.lifecycle_events = None  # or saving would record the machine and the time
    with path.open("wb") as file:
        dictionary.save(file)
