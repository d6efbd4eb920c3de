"""The `text`, `phrases` and `dictionary` sections: from raw text to word ids."""

from typing import Literal

from pydantic import PositiveFloat, PositiveInt

from lda_cli.settings.section import Auto, OneOrMore, Section


class TextSettings(Section):
    language: str = "auto"
    """`auto`, `zh`, `en`, `ja`, or the code of another Snowball language."""
    keep_terms: OneOrMore[str] = []
    """Business terms that stay whole and are never dropped."""
    pretokenized: bool = False
    """Take whitespace-separated tokens as given: no cleaning, stopwords, phrases, filter or dropping of repeats."""
    segmenter: Literal["rjieba", "jieba"] = "rjieba"
    """The Chinese segmenter. Both give the same words; `jieba` is the slower original."""


class PhraseSettings(Section):
    enabled: bool = True
    """Join words that belong together, such as new_york."""
    min_count: PositiveInt = 10
    """How often a phrase must occur."""
    threshold: PositiveFloat = 50
    """The score that a phrase must exceed, as in gensim's Phrases."""


class DictionarySettings(Section):
    min_df: Auto | int | float = "auto"
    """Drop words in fewer documents than this. An integer counts documents, a fraction is a share."""
    max_df: Auto | int | float = "auto"
    """Drop words in more documents than this. An integer counts documents, a fraction is a share."""
    max_features: PositiveInt = 50_000
    """Keep at most this many words, the commonest."""
