"""The `classify` section: what `lda classify train` learns from, and with which classifier."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from lda_cli.settings.section import OneOrMore, Section

Method = Literal["svm", "maxent", "naive_bayes"]


class ClassifySettings(Section):
    method: Method = "svm"
    """A linear SVM, maximum entropy (`maxent`), or `naive_bayes`, a baseline that reads only the words."""
    features: OneOrMore[Literal["words", "topics", "vectors"]] = Field(default=["words", "topics", "vectors"])
    """What is known of a text: its words and their spelling, its topic shares, and its mean Word2Vec vector."""
    vectors_path: Path | None = None
    """Pretrained vectors in word2vec format, text or binary (`.bin`). By default they are trained on the spot."""
    encoder: str | None = None
    """Add the vectors of a pretrained sentence encoder: a folder, a name on Hugging Face, or `auto` for a small one
    that suits the language. Needs the extra `embeddings`."""
    stages: Literal[1, 2] = 2
    """Where there is a neutral label: 2 decides first whether a text takes a stance, then which; 1 does both at
    once."""

    @model_validator(mode="after")
    def _check_features(self) -> Self:
        if not (self.features or self.encoder):
            raise ValueError("classify.features is empty. List words, topics or vectors, or set classify.encoder")
        if self.method == "naive_bayes" and ("words" not in self.features or self.encoder or self.vectors_path):
            raise ValueError("naive_bayes reads only words. For other features, set classify.method to svm or maxent")
        if self.vectors_path and "vectors" not in self.features:
            raise ValueError("classify.vectors_path is set, so classify.features must list vectors")
        return self
