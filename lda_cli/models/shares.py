"""Documents' topic shares under a fitted model. A document's shares depend on nothing but its words."""

from collections.abc import Callable, Iterator

import numpy as np

from lda_cli.core.cluster import spread_blocks
from lda_cli.core.corpus import Corpus
from lda_cli.core.topics import Topics
from lda_cli.models.contract import kind_named

BLOCK_TOKENS = 2**17


def shares(topics: Topics, corpus: Corpus) -> np.ndarray:
    """Documents by topics. Rows sum to 1, or are zero for a document with no known word."""
    return kind_named(topics.kind).reader(topics).shares(corpus)


def share_blocks(topics: Topics, corpus: Corpus, workers: int) -> Iterator[np.ndarray]:
    return block_reader(topics)(corpus, workers)


def block_reader(topics: Topics) -> Callable[[Corpus, int], Iterator[np.ndarray]]:
    """`share_blocks` for one corpus after another: the topics are laid out only once."""
    reader = kind_named(topics.kind).reader(topics)
    return lambda corpus, workers: spread_blocks(reader.shares, corpus, BLOCK_TOKENS, workers)
