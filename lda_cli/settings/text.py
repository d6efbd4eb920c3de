"""The `text`, `phrases` and `dictionary` sections: from raw text to word ids."""

import re
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, PositiveFloat, PositiveInt, field_validator

from lda_cli.settings.section import Auto, OneOrMore, Paths, Section

LANGUAGES = (
    *("zh", "en", "ja", "ar", "ca", "cs", "da", "de", "el", "es", "fi", "fr", "hi"),
    *("hu", "id", "it", "nl", "no", "pl", "pt", "ro", "ru", "sv", "tr"),
)


class TextSettings(Section):
    language: str = Field(default="auto", examples=["auto", *LANGUAGES])
    """`auto` finds each text's language. Else `zh`, `en`, `ja`, or the code of another Snowball language."""
    keep_terms: OneOrMore[str] = []
    """Business terms that stay whole and are never dropped."""
    stopword_lists: Path | None = None
    """A folder of edited stopword lists. A file there, such as en.txt, replaces the bundled one of that name."""
    user_dict_path: Paths = []
    """Dictionaries of terms that must not be split, a term a line. jieba's format is accepted."""
    synonyms_path: Paths = []
    """Files that map variants to one term, with lines such as `delivery: shipping, shipment`."""
    word_forms: Literal["stem", "lemma", "none"] = "stem"
    """How forms of a word are merged in spaced languages: by Snowball stem, by dictionary lemma, or not at all."""
    stemmer: Literal["pystemmer", "nltk"] = "pystemmer"
    """Whose Snowball stemmers to use. `nltk` is slower and follows an older edition of the rules."""
    segmenter: Literal["rjieba", "jieba"] = "rjieba"
    """The Chinese segmenter. Both give the same words; `jieba` is the slower original."""
    parts_of_speech: OneOrMore[str] = []
    """Keep only Chinese words whose jieba tag starts with one of these, such as `[n, v]`. By default, all."""
    drop_repeats: bool = True
    """Train once on texts that are the same but for case, punctuation and numbers. Every row still gets a topic."""
    drop_boilerplate: bool = True
    """Leave out signatures, disclaimers and form labels that recur across texts."""
    pretokenized: bool = False
    """Take whitespace-separated tokens as given: no cleaning, stopwords, phrases, filter or dropping of repeats."""

    @field_validator("keep_terms", "parts_of_speech", mode="before")
    @classmethod
    def _list_without_brackets(cls, given: Any) -> Any:
        return (
            re.split(r"\s*(?:[，、]|(?<!\d),|,(?!\d))\s*", given.strip(" ,，、"))
            if isinstance(given, str) and given
            else given
        )

    @field_validator("language", mode="before")
    @classmethod
    def _known_language(cls, given: Any) -> str:
        code = str(given).lower().replace("_", "-").partition("-")[0]  # a region, as in zh-TW, changes nothing
        if code != "auto" and code not in LANGUAGES:
            raise ValueError(f"use auto or one of {', '.join(LANGUAGES)}")
        return code


class PhraseSettings(Section):
    enabled: bool = True
    """Join two or three words that belong together, such as new_york."""
    min_count: PositiveInt = 10
    """How often a phrase must occur."""
    threshold: PositiveFloat = 10
    """The score that a phrase must exceed, as in gensim's Phrases. Higher gives fewer phrases."""


class DictionarySettings(Section):
    min_df: Auto | int | float = "auto"
    """Drop words in fewer documents than this. An integer counts documents, a fraction is a share. `auto` grows from
    1 to 5 with the number of distinct texts."""
    max_df: Auto | int | float = "auto"
    """Drop words in more documents than this. An integer counts documents, a fraction is a share. `auto` is 0.7, from
    100 distinct texts on."""
    max_features: PositiveInt = 50_000
    """Keep at most this many words, the commonest."""

    @field_validator("min_df", "max_df", mode="before")
    @classmethod
    def _count_or_share(cls, limit: Any) -> Any:
        if limit == "auto" or (type(limit) is int and limit >= 0) or (type(limit) is float and 0 <= limit <= 1):
            return limit
        raise ValueError("use auto, a whole number of documents, or a share from 0.0 to 1.0")
