"""The `postprocess` and `report` sections: what is shown. Changing them never retrains."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from lda_cli.settings.section import Auto, Section


class PostprocessSettings(Section):
    top_words_per_topic: PositiveInt = 10
    """How many words describe a topic."""
    min_topic_prob: Annotated[float, Field(ge=0, lt=1)] = 0.05
    """A document counts towards a topic when its share there exceeds this."""


class ReportSettings(Section):
    language: Auto | Literal["en", "zh"] = "auto"
    """The language of labels and explanations. `auto` follows the corpus."""
    examples: Annotated[int, Field(ge=0, le=20)] = 5
    """How many typical documents to quote for each topic. With 0, the reports quote none."""
    mask: bool = True
    """Hide e-mail addresses and phone, card and identity numbers wherever a report quotes text or words."""
    parquet: bool = False
    """Also write the rows of documents.csv as documents.parquet."""
