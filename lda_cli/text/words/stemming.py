"""What the forms of a word have in common: a Snowball stem or a lemma."""

import functools
from collections.abc import Callable

_NLTK_NAMES = {
    **{"ar": "arabic", "da": "danish", "de": "german", "en": "english", "es": "spanish", "fi": "finnish"},
    **{"fr": "french", "hu": "hungarian", "it": "italian", "nl": "dutch", "no": "norwegian", "pt": "portuguese"},
    **{"ro": "romanian", "ru": "russian", "sv": "swedish"},
}


def reducer(language: str, word_forms: str, stemmer: str) -> Callable[[str], str]:
    """A function from a word in small letters to its key. Where nltk lacks a language, PyStemmer serves."""
    if word_forms == "none":
        return str
    if word_forms == "lemma":
        return functools.partial(_lemma, "nb" if language == "no" else language)
    if stemmer == "nltk" and language in _NLTK_NAMES:
        from nltk.stem.snowball import SnowballStemmer

        return SnowballStemmer(_NLTK_NAMES[language]).stem
    from Stemmer import Stemmer

    return Stemmer(language, 0).stemWord


def _lemma(language: str, word: str) -> str:
    from simplemma import lemmatize

    return "_".join(lemmatize(word, lang=language).lower().split())
