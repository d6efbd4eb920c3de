"""From texts to rows of features. Each kind is a block of unit length, times its scale."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import sparse

from lda_cli.classify.encoder import Encoder
from lda_cli.classify.grams import SPELT_CHARACTERS, Grams
from lda_cli.classify.vectors import WordVectors, projected
from lda_cli.core.arrays import unit_rows
from lda_cli.core.topics import Topics
from lda_cli.models.shares import shares
from lda_cli.models.tfidf import tfidf
from lda_cli.text.recipe import Recipe
from lda_cli.text.tokenizer import Tokenizer

Blocks = dict[str, sparse.csr_array | np.ndarray]

STEMS, AXES, VECTORS, ENCODER = "stems", "axes", "vectors", "encoder"
RUN_TOPICS = "run_topics"  # those of the output folder's model


@dataclass(frozen=True)
class Extractors:
    """Whatever has been learnt without labels. Any of it but the recipe may be missing."""

    recipe: Recipe
    idf: np.ndarray | None  # of the recipe's words
    grams: list[Grams]
    axes: np.ndarray | None = None  # float16: each stem and run in the space of latent semantic analysis
    topics: dict[str, Topics] = field(default_factory=dict)
    run_recipe: Recipe | None = None
    vectors: WordVectors | None = None
    encoder: Encoder | None = None

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.recipe.rules)

    def __call__(self, texts: list[str]) -> Blocks:
        corpus = self.recipe.encode(texts)
        blocks: Blocks = {} if self.idf is None else {STEMS: tfidf(corpus, self.idf)}
        blocks |= {grams.kind: grams(texts) for grams in self.grams}
        if self.axes is not None:
            blocks[AXES] = projected(sparse.hstack(list(blocks.values()), format="csr"), self.axes)
        for name, topics in self.topics.items():
            words = self.run_recipe.encode(texts) if name == RUN_TOPICS and self.run_recipe else corpus
            blocks[name] = np.sqrt(shares(topics, words))
        if self.vectors:
            blocks[VECTORS] = self.vectors(texts, self.tokenizer)
        if self.encoder:
            blocks[ENCODER] = self.encoder(texts)
        return blocks


def are_known(texts: list[str], blocks: Blocks) -> np.ndarray:
    """Any string has a few familiar pairs of letters, so spelling alone counts only if much of it is known."""
    known = np.zeros(len(texts), bool)
    for name, block in blocks.items():
        if isinstance(block, np.ndarray):
            known |= block.any(axis=1) & (name != AXES)
        else:
            fewest = np.clip([*map(len, texts)], 1, SPELT_CHARACTERS) if name == "character_runs" else 1
            known |= np.diff(block.indptr) >= fewest
    return known


def word_columns(blocks: Blocks) -> int:
    """The blocks of words are the sparse ones, and come first."""
    return sum(block.shape[1] for block in blocks.values() if sparse.issparse(block))


@dataclass(frozen=True)
class Features:
    extractors: Extractors
    scales: dict[str, float]
    centres: dict[str, np.ndarray]  # of the dense blocks: what all texts share says nothing about any

    def __call__(self, texts: list[str]) -> sparse.csr_array:
        return self.joined(self.extractors(texts))

    def joined(self, blocks: Blocks) -> sparse.csr_array:
        parts = []
        for name, block in blocks.items():
            if isinstance(block, np.ndarray):
                block = sparse.csr_array(unit_rows(block - self.centres[name]) * block.any(axis=1, keepdims=True))
            parts.append(block.astype(np.float32) * np.float32(self.scales[name]))
        rows = sparse.hstack(parts, format="csr")
        # scikit-learn's solvers take only narrow indices.
        return sparse.csr_array((rows.data, rows.indices.astype(np.int32), rows.indptr.astype(np.int32)), rows.shape)
