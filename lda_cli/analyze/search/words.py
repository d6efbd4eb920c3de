"""The words that a typed query stands for."""

import numpy as np

from lda_cli.core.corpus import Corpus, Vocabulary

OWN_WORD = 4  # times a related one; TF-IDF takes the root, so that one weighs half


def with_related(text: str, known: Corpus) -> Corpus | None:
    """The known words of a query, the phrases that hold any of its words, and the parts of its phrases.

    In the corpus a phrase replaces its parts, so "card" alone would miss every "credit card". None if nothing is known.
    """
    vocabulary, own = known.vocabulary, known.tokens.tolist()
    # A word that occurs only inside phrases has no id, and is looked for as typed.
    asked = {*text.casefold().split(), *(part for word in own for part in _parts(vocabulary, word))}
    related = [
        word
        for word, (key, shown) in enumerate(zip(vocabulary.keys, vocabulary.words, strict=True))
        if key in asked or ("_" in shown and not asked.isdisjoint(_parts(vocabulary, word)))
    ]
    tokens = [*np.repeat(own, OWN_WORD if set(related) - set(own) else 1).tolist(), *sorted(set(related) - set(own))]
    return Corpus.of([tokens], vocabulary) if tokens else None


def _parts(vocabulary: Vocabulary, word: int) -> list[str]:
    return [*vocabulary.keys[word].split("_"), *vocabulary.words[word].casefold().replace("_of_", "_").split("_")]
