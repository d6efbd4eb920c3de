"""What any model yields, and how it got there."""

from dataclasses import dataclass, field

import numpy as np

from lda_cli.core.corpus import Vocabulary
from lda_cli.core.wording import Phrase

OTHER = -1  # the id under which topics that a review set aside stay visible


@dataclass(frozen=True)
class Topics:
    """A fitted model. Row t of every array belongs to the topic whose id is ids[t]."""

    kind: str
    ids: list[int]
    vocabulary: Vocabulary
    topic_word: np.ndarray  # float32, topics by words; rows sum to 1
    sizes: np.ndarray  # float64: the training tokens in each topic
    parameters: dict[str, np.ndarray] = field(default_factory=dict)  # the rest of the kind's state, such as alpha

    def __len__(self) -> int:
        return len(self.ids)


@dataclass(frozen=True)
class Step:
    """One logged point of training."""

    phase: str  # "sampler" or "passes"; their likelihoods are on different scales
    iteration: int
    log_likelihood: float  # per token


@dataclass(frozen=True)
class Fit:
    topics: Topics
    steps: list[Step]
    stopped_because: Phrase
    seconds: float  # without imports and compiling
