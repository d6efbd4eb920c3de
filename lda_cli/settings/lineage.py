"""The `lineage` section: how topics are born, split, merge and die."""

from typing import Annotated, Literal

from pydantic import Field

from lda_cli.settings.section import Auto, Section


class LineageSettings(Section):
    enabled: bool = False
    """Fit each time window on its own and link the topics, in every report. `lda trends --lineage` turns it on."""
    kind: Auto | Literal["lda", "btm"] = "auto"
    """The model for a window. `auto` is btm in a run of that kind, and lda in any other."""
    n_topics: Auto | Annotated[int, Field(ge=1, le=200)] = "auto"
    """The topics in a window. With `auto`, a sweep finds the fewest that describe each as well as the run's number."""
    similarity: Literal["distance", "vectors"] = "distance"
    """What links two topics: the distance between their words' weights, or the cosine of their skip-gram vectors."""
    threshold: Auto | Annotated[float, Field(gt=0, le=1)] = "auto"
    """The least similarity for a link. `auto` is 0.15 for distance and 0.7 for vectors."""
    kmeans: bool = True
    """First group the near-duplicate topics of each window by k-means, or a theme that was fitted twice passes for a
    split."""
