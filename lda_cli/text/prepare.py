"""Stage 3: from tokens to the corpus, by way of repeats, boilerplate, phrases and the dictionary."""

from __future__ import annotations

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from lda_cli.core.arrays import map_array
from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.settings.schema import Settings
from lda_cli.text.fingerprint import corpus_fingerprint
from lda_cli.text.hashing import HashIndex, hash_word
from lda_cli.text.recipe import FILES, Recipe
from lda_cli.text.rules import Rules
from lda_cli.text.token_files import BLOCKS, DIGESTS
from lda_cli.text.tokenize import ABOUT
from lda_cli.text.tokenizer import Tokenizer
from lda_cli.text.tokens import Tokens, document_frequency
from lda_cli.text.vocabulary.boilerplate import in_boilerplate, learn_boilerplate
from lda_cli.text.vocabulary.dictionary import NO_WORDS, Selection, select_words
from lda_cli.text.vocabulary.passes import Passes
from lda_cli.text.vocabulary.patterns import Patterns
from lda_cli.text.vocabulary.phrases import learn_phrases
from lda_cli.text.vocabulary.repeats import first_occurrences

SAMPLE_TOKENS = 5_000_000  # phrases and boilerplate are learnt from about this many at most
_NOTHING = HashIndex.of([])


@dataclass(frozen=True)
class Prepared:
    folder: Path
    corpus: Corpus  # every row, in order
    training_rows: np.ndarray  # sorted; without empty rows and repeats
    document_frequency: np.ndarray  # of each word, over all rows
    summary: dict[str, Any]

    @property
    def language(self) -> str:
        return self.summary["language"]

    @classmethod
    def load(cls, folder: Path) -> Prepared:
        rows, frequency = map_array(folder / "training_rows.npy"), map_array(folder / "document_frequency.npy")
        return cls(folder, Corpus.load(folder), rows, frequency, orjson.loads((folder / "summary.json").read_bytes()))

    def save_recipe(self, model_folder: Path) -> None:
        for name in FILES:
            shutil.copyfile(self.folder / name, model_folder / name)


def prepare_corpus(tokens_folder: Path, settings: Settings, folder: Path, earlier: Path | None = None) -> None:
    """With `earlier`, the last model's folder, phrases and shown forms change only on clear evidence."""
    about = orjson.loads((tokens_folder / ABOUT).read_bytes())
    if not about["tokens"]:
        raise InputError(NO_WORDS)
    folder.mkdir(parents=True, exist_ok=True)
    rules, fingerprint = Rules.from_json(about["rules"]), corpus_fingerprint(settings)
    last = _comparable_recipe(earlier, fingerprint)
    digests = map_array(tokens_folder / DIGESTS)
    every_row = rules.pretokenized or not settings.text.drop_repeats
    distinct = np.ones(len(digests), bool) if every_row else first_occurrences(digests)
    passes = Passes(tokens_folder / BLOCKS, distinct, settings.runtime.worker_count)

    if rules.pretokenized:
        patterns = Patterns(_NOTHING, [_NOTHING, _NOTHING], _NOTHING)
        selection = Selection(HashIndex(passes.count(patterns)[0].totals()[0]), _NOTHING, {})
    else:
        tokenizer = Tokenizer(rules)
        kept = HashIndex.of([hash_word(term.key) for term in tokenizer.terms.listed.values() if term.kept])
        patterns = _learn(*passes.sample(digests, SAMPLE_TOKENS / about["tokens"]), kept, settings, last)
        stopped = _stopped_phrases(tokenizer, patterns)
        selection = select_words(*passes.count(patterns), len(distinct), settings.dictionary, kept, stopped)

    forms, row_counts = passes.write(patterns, selection, folder)
    if not row_counts["training_documents"]:
        raise InputError("Only boilerplate is left after cleaning. Set text.drop_boilerplate to false.")
    shown = forms.commonest(dict(zip(last.vocabulary.keys, last.vocabulary.words, strict=True)) if last else {})
    words, word_ids, vocabulary = _renumber(folder, selection.words, shown)
    vocabulary.save(folder)
    Recipe(rules, patterns, words, word_ids, vocabulary, fingerprint).save(folder)

    summary = {"language": about["language"], "languages": about["languages"], **row_counts}
    summary |= {"vocabulary": len(vocabulary), "boilerplate_sentences": len(patterns.boilerplate)}
    summary["phrases"] = sum(int(phrases.holds(words.hashes).sum()) for phrases in patterns.phrases)
    summary["dropped_words"] = selection.summary
    summary["too_common_words"] = sorted(shown[number][1] for number in shown if number >= len(selection.words))
    (folder / "summary.json").write_bytes(orjson.dumps(summary))
    log.info(
        "The vocabulary has {vocabulary:,} words, {phrases:,} of them phrases. Of {documents:,} documents, "
        "{empty:,} have no word, {repeats:,} repeat another and {with_boilerplate:,} hold boilerplate.".format(
            **summary
        )
    )


def _comparable_recipe(folder: Path | None, fingerprint: str) -> Recipe | None:
    """An edited setting must take full effect, so only a recipe from the same settings carries over."""
    recipe = Recipe.load(folder) if folder else None
    return recipe if recipe and recipe.fingerprint == fingerprint else None


def _learn(sample: Tokens, languages: np.ndarray, kept: HashIndex, settings: Settings, last: Recipe | None) -> Patterns:
    boilerplate = learn_boilerplate(sample, languages) if settings.text.drop_boilerplate else _NOTHING
    if not settings.phrases.enabled:
        return Patterns(boilerplate, [_NOTHING, _NOTHING], kept)
    if len(boilerplate):
        sample = sample.where(~in_boilerplate(sample, boilerplate))
    earlier = last.patterns.phrases if last else []
    return Patterns(
        boilerplate, learn_phrases(sample, settings.phrases.min_count, settings.phrases.threshold, earlier), kept
    )


def _stopped_phrases(tokenizer: Tokenizer, patterns: Patterns) -> HashIndex:
    """The user's stopwords that are phrases here, such as customer_service."""
    units = patterns.apply(tokenizer(tokenizer.rules.user_stopwords).tokens)
    alone = units.tokens.offsets[:-1][units.tokens.lengths == 1]
    phrases = alone[np.diff(units.places)[alone] > 1]
    return HashIndex.of(units.tokens.keys[units.tokens.ids[phrases]])


def _renumber(
    folder: Path, selected: HashIndex, shown: dict[int, tuple[str, str]]
) -> tuple[HashIndex, np.ndarray, Vocabulary]:
    """Give the words their final ids, commonest first. Those with the same key or the same look become one."""
    tokens = np.load(folder / "tokens.npy", mmap_mode="r+")
    corpus = Corpus(np.asarray(tokens), map_array(folder / "offsets.npy"), Vocabulary([""] * len(selected), []))
    counts = corpus.word_counts()
    numbers = np.flatnonzero(counts)
    by_key: dict[str, int] = {}
    by_look: dict[str, int] = {}
    leader = np.zeros(len(selected), np.int64)
    for number in numbers[np.argsort(-counts[numbers], kind="stable")].tolist():
        key, look = shown[number]
        leader[number] = by_key[key] = by_look[look] = by_key.get(key, by_look.get(look, number))
    totals = np.bincount(leader[numbers], counts[numbers], len(selected))
    leaders = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
    ids = np.zeros(len(selected), np.int32)
    ids[leaders] = np.arange(len(leaders))
    ids = ids[leader]

    frequency = np.zeros(len(leaders), np.int64)
    for _, block in corpus.blocks():
        block.tokens[:] = ids[block.tokens]
        frequency += document_frequency(block.tokens, block.offsets, len(leaders))
    np.save(folder / "document_frequency.npy", frequency)
    keys, looks = zip(*(shown[number] for number in leaders.tolist()), strict=True)
    return HashIndex(selected.hashes[numbers]), ids[numbers], Vocabulary(list(looks), list(keys))
