"""What `lda tokens` prints: each text's words, or what became of every piece of it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from lda_cli.core.documents import Documents
from lda_cli.core.printable import one_line
from lda_cli.settings.schema import Settings
from lda_cli.text.hashing import is_stray
from lda_cli.text.rules import Profile
from lda_cli.text.tokenizer import Tokenizer
from lda_cli.text.vocabulary.forms import commonest_forms, key_and_shown
from lda_cli.text.wordlists import read_rules
from lda_cli.text.words.lexicon import STRAY
from lda_cli.text.words.segmenter import simplified
from lda_cli.text.words.survey import with_languages
from lda_cli.text.workers import chunks_of


def _with_tokenizers(batches: Iterable[Documents], settings: Settings) -> Iterator[tuple[Documents, Tokenizer]]:
    """A pipe may bring a new language at any time, so each batch is surveyed afresh."""
    rules = read_rules(settings)
    tokenizers: dict[Profile, Tokenizer] = {}
    for batch in batches:
        profile = with_languages(rules, batch.texts, settings.text.language)[0].profile
        if profile not in tokenizers:
            tokenizers[profile] = Tokenizer(replace(rules, profile=profile))
        yield batch, tokenizers[profile]


def token_lines(batches: Iterable[Documents], settings: Settings) -> Iterator[list[str]]:
    """A line for each text. A word is shown throughout in the form that is commonest where it first appears."""
    shown: dict[str, str] = {}
    for batch, tokenizer in _with_tokenizers(batches, settings):
        for block in map(tokenizer, chunks_of(batch.texts)):
            tokens = block.tokens.where(~is_stray(block.tokens.keys)[block.tokens.ids])
            forms = [key_and_shown(line) for line in block.forms.decode().split("\n") if line]
            counts = np.bincount(tokens.ids, minlength=len(forms)).tolist()
            new = [(key, word, count) for (key, word), count in zip(forms, counts, strict=True) if key not in shown]
            for key, word in commonest_forms(new).items():
                shown[key] = key if not key.isascii() and simplified(word) == key else word
            words = np.array([shown[key] for key, _ in forms], object)[tokens.ids].tolist()
            yield [" ".join(words[first:stop]) for first, stop in pairwise(tokens.offsets.tolist())]


def explanations(batches: Iterable[Documents], settings: Settings) -> Iterator[tuple[str, str, list[tuple[str, str]]]]:
    """For each text: its id, its language, and each piece of it with what became of that."""
    for batch, tokenizer in _with_tokenizers(batches, settings):
        for name, text in zip(batch.ids, batch.texts, strict=True):
            if settings.text.pretokenized:
                yield name, "pretokenized", [(word, "kept") for word in text.split()]
            else:
                yield name, *_explain(tokenizer, text)


def _explain(tokenizer: Tokenizer, text: str) -> tuple[str, list[tuple[str, str]]]:
    cut = tokenizer.cut([text])
    verdicts = [lexicon.judge(word) for lexicon, words in cut.groups for word in words]
    fates: list[tuple[int, int, str]] = []
    for start, end, reason in sorted(cut.page.noise, key=lambda noise: (noise[0], -noise[1])):
        if not fates or end > fates[-1][1]:
            fates.append((start, end, f"dropped: {reason}"))
    ids, starts, ends = cut.pieces.ids.tolist(), cut.pieces.starts.tolist(), cut.pieces.ends.tolist()
    # A lone letter beside Chinese is found twice; the longer piece speaks for it.
    reached, kept = 0, set(tokenizer.block(cut)[1].tolist())
    for start, negative_end, place in sorted(zip(starts, (-end for end in ends), range(len(ids)), strict=True)):
        key, shown, reason, _ = verdicts[ids[place]]
        if key and place not in kept:
            key, reason = "", "part of an expression among the bundled stopwords"
        if key and reason is not STRAY:
            stem = f", matched as {key}" if key != shown.lower() else ""
            fates.append((start, -negative_end, f"kept: {shown}{stem}" + (f" ({reason})" if reason else "")))
        elif -negative_end > reached:
            fates.append((start, -negative_end, f"dropped: {reason}"))
        reached = max(reached, -negative_end)
    pieces = []
    for start, end, fate in sorted(fates):
        first, stop = cut.page.in_first_text(np.array([start, end])).tolist()
        pieces.append((one_line(text[max(first, 0) : stop]), fate))
    return cut.languages[0] or "no words", pieces
