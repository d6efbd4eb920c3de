"""The `model` and `sweep` sections: what is fitted, and how."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from lda_cli.settings.section import Auto, OneOrMore, Section

MAX_TOPICS = 2000
TopicCount = Annotated[int, Field(ge=1, le=MAX_TOPICS)]
Prior = Annotated[float, Field(ge=1e-6, le=1e4)]


class ModelSettings(Section):
    kind: Literal["lda", "btm", "ctm", "dtm", "plsa", "lsa"] = "lda"
    """The kind of topic model: `lda` for most texts, `btm` for titles and tweets, `ctm` to see which topics go
    together, `dtm` to see their words drift over time, or the classics `plsa` and `lsa`."""
    weighting: Literal["counts", "tfidf"] = "counts"
    """`tfidf` makes rare words count for more than common ones, in `lda` and `plsa`."""
    n_topics: Auto | TopicCount = "auto"
    """The number of topics. With `auto`, the sweep chooses."""
    alpha: Auto | Prior = "auto"
    """The prior on a document's topics: smaller means fewer topics in a document. `auto` learns it."""
    beta: Auto | Prior = "auto"
    """The prior on a topic's words: smaller means fewer words in a topic. `auto` learns it."""
    beta_schedule: tuple[Prior, Prior] | None = None
    """`[start, end]`: move beta from one to the other during the burn-in, in place of `beta`."""
    init: Literal["gibbs", "random"] = "gibbs"
    """`random` skips the sampler and leaves all the work to the variational passes."""
    iterations: Auto | PositiveInt = "auto"
    """The sampler's iterations in all. `auto` stops on a plateau."""
    burn_in: Auto | NonNegativeInt = "auto"
    """Iterations before the sampler starts to average its counts."""
    thinning: PositiveInt = 2
    """After the burn-in, average every nth iteration."""
    max_iter: NonNegativeInt = 20
    """The most passes after the sampler: variational ones for `lda`, and the kind's own for the others."""
    convergence_tol: NonNegativeFloat = 1e-3
    """The passes stop when the log-likelihood changes by less than this share."""
    random_state: Annotated[int, Field(ge=0, lt=2**32)] = 42
    """The seed. The same seed gives the same topics on any number of workers."""

    @model_validator(mode="after")
    def _check_phases(self) -> Self:
        if self.iterations != "auto" and self.burn_in != "auto" and self.burn_in >= self.iterations:
            raise ValueError("model.burn_in must be less than model.iterations, so that something is left to average")
        if self.weighting == "tfidf" and self.kind not in ("lda", "plsa", "lsa"):
            raise ValueError(f"model.weighting: tfidf is for the kinds lda and plsa, not {self.kind}. Use counts")
        if self.init == "random" and self.max_iter == 0:
            raise ValueError("model.init: random needs model.max_iter of at least 1, or nothing is trained")
        return self


class SweepSettings(Section):
    enabled: bool = False
    """Run the sweep even when `model.n_topics` is a number."""
    k_values: OneOrMore[TopicCount] = Field(default=[5, 10, 15, 20, 25], min_length=1)
    """The numbers of topics to try. `model.n_topics: auto` refines and extends the list."""
