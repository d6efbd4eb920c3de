"""Which languages a corpus holds, from a sample of it."""

from collections import Counter
from dataclasses import replace

import numpy as np

from lda_cli.text.cleaning.characters import kinds_of
from lda_cli.text.cleaning.page import Page
from lda_cli.text.rules import Profile, Rules
from lda_cli.text.tokens import count_between
from lda_cli.text.words.language import UNSPACED, FunctionWords, unspaced_evidence
from lda_cli.text.words.spaced import spaced_pieces

SURVEY_TEXTS = 1500
_SURVEY_LENGTH = 250
_LEAST_SPACED_SHARE, _LEAST_UNSPACED_SHARE = 0.02, 0.005  # of the texts, for a language to be one of the corpus's


def with_languages(rules: Rules, sample: list[str], setting: str) -> tuple[Rules, str]:
    """The rules with the corpus's profile, and its main language. `setting` is text.language."""
    page = Page([text[:_SURVEY_LENGTH] for text in sample])
    kinds = kinds_of(page.codes)
    size, chinese, japanese = unspaced_evidence(page.codes, kinds, page.bounds)
    pieces = spaced_pieces(page.codes, kinds)
    offsets = np.searchsorted(pieces.starts, page.bounds)
    function_words = FunctionWords(rules)
    unusual = function_words.unusual_texts(pieces, offsets)
    spaced = np.diff(offsets) > size
    is_usual = spaced & (count_between(np.flatnonzero(function_words.votes(pieces) == 1), offsets) > 0)
    is_usual[list(unusual)] = False

    evidence = Counter(language for text, language in unusual.items() if spaced[text])
    evidence.update({function_words.usual: int(is_usual.sum()), "zh": int(chinese.sum()), "ja": int(japanese.sum())})
    profile = _profile(evidence, len(sample), setting)
    main = (profile.unspaced if np.count_nonzero(~spaced & (size > 0)) > spaced.sum() else profile.spaced)[0]
    return replace(rules, profile=profile), main if setting == "auto" else setting


def _profile(evidence: Counter[str], texts: int, setting: str) -> Profile:
    """`evidence` counts the texts that are clearly in each language."""
    common = [
        language
        for language, count in sorted(evidence.items(), key=lambda item: (-item[1], item[0]))
        if count and count >= texts * (_LEAST_UNSPACED_SHARE if language in UNSPACED else _LEAST_SPACED_SHARE)
    ]
    spaced = tuple(language for language in common if language not in UNSPACED) or ("en",)
    # Japanese needs an extra, so a corpus must show some. Chinese is always within reach.
    unspaced = tuple(dict.fromkeys([*(language for language in common if language in UNSPACED), "zh"]))
    if setting == "auto":
        return Profile(spaced, unspaced)
    return Profile(("en",), (setting,), True) if setting in UNSPACED else Profile((setting,), unspaced, True)
