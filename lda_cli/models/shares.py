"""Documents' topic shares under a fitted model. A document's shares depend on nothing but its words."""

from collections.abc import Iterator

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.threads import stream_map
from lda_cli.core.topics import Topics
from lda_cli.models.folding import Folder

BLOCK_TOKENS = 2**17


def shares(topics: Topics, corpus: Corpus) -> np.ndarray:
    """Documents by topics. Rows sum to 1, or are zero for a document with no known word."""
    return Folder.of(topics.topic_word, topics.parameters["alpha"]).shares(corpus)


def share_blocks(topics: Topics, corpus: Corpus, workers: int) -> Iterator[np.ndarray]:
    folder = Folder.of(topics.topic_word, topics.parameters["alpha"])
    return stream_map(folder.shares, (block for _, block in corpus.blocks(BLOCK_TOKENS)), workers)
