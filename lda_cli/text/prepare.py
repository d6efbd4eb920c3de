"""Stage 3: from tokens to the corpus, by way of repeats, boilerplate, phrases and the dictionary."""

from __future__ import annotations

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from lda_cli.core.arrays import ArrayWriter, map_array
from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.core.progress import progress
from lda_cli.settings.schema import Settings
from lda_cli.text.boilerplate import in_boilerplate, learn_boilerplate
from lda_cli.text.dictionary import Selection, Tally, select_words
from lda_cli.text.fingerprint import corpus_fingerprint
from lda_cli.text.forms import FormCounts
from lda_cli.text.hashing import HashIndex
from lda_cli.text.phrases import learn_phrases
from lda_cli.text.recipe import FILES, Patterns, Recipe, kept_terms
from lda_cli.text.repeats import first_occurrences
from lda_cli.text.rules import Rules
from lda_cli.text.tokenize import ABOUT, BLOCKS, DIGESTS
from lda_cli.text.tokenizer import Tokenizer
from lda_cli.text.tokens import Tokens, document_frequency, read_blocks

SAMPLE_TOKENS = 2**23  # phrases and boilerplate are learnt from about this many at most
_FEW_OWN_WORDS = 2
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
        arrays = (map_array(folder / name) for name in ("training_rows.npy", "document_frequency.npy"))
        return cls(
            folder,
            Corpus.load(folder),
            next(arrays),
            next(arrays),
            orjson.loads((folder / "summary.json").read_bytes()),
        )

    def save_recipe(self, model_folder: Path) -> None:
        for name in FILES:
            shutil.copyfile(self.folder / name, model_folder / name)


def prepare_corpus(tokens_folder: Path, settings: Settings, folder: Path, earlier: Path | None = None) -> None:
    """With `earlier`, the last model's folder, phrases and shown forms change only on clear evidence."""
    about = orjson.loads((tokens_folder / ABOUT).read_bytes())
    if not about["tokens"]:
        raise InputError(
            "No words are left after cleaning: the texts are empty, or hold only numbers, signs and stopwords. "
            "Check data.text_field; `lda tokens --explain` shows why each word is dropped."
        )
    folder.mkdir(parents=True, exist_ok=True)
    rules, fingerprint = Rules.from_json(about["rules"]), corpus_fingerprint(settings)
    last = _comparable_recipe(earlier, fingerprint)
    blocks, digests = tokens_folder / BLOCKS, map_array(tokens_folder / DIGESTS)
    as_given = rules.pretokenized
    distinct = np.ones(len(digests), bool) if as_given or not settings.text.drop_repeats else first_occurrences(digests)

    patterns = Patterns(_NOTHING, [_NOTHING, _NOTHING], _NOTHING)
    if not as_given:
        sample = _sample(blocks, digests, distinct, SAMPLE_TOKENS / about["tokens"])
        patterns = _learn(sample, kept_terms(Tokenizer(rules)), settings, last)
        del sample
    tally, texts = _count(blocks, patterns, distinct)
    if as_given:
        selection = Selection(HashIndex(tally.totals()[0]), _NOTHING, {})
    else:
        selection = select_words(tally, len(distinct), texts, settings.dictionary, patterns.kept)
    del tally

    forms, row_counts = _write_numbers(blocks, patterns, selection, distinct, folder)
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


def _sample(blocks: Path, digests: np.ndarray, distinct: np.ndarray, share: float) -> Tokens:
    """Distinct texts, chosen by content so that a text stays in the sample from one night to the next."""
    parts = []
    for rows, tokens, _ in read_blocks(blocks):
        chosen = distinct[rows] & (tokens.lengths > 0) & (digests[rows] / 2.0**64 <= share)
        parts.append(Tokens.merged([tokens.texts(chosen)]) if share < 0.5 else tokens.texts(chosen))
    return Tokens.merged(parts)


def _learn(sample: Tokens, kept: HashIndex, settings: Settings, last: Recipe | None) -> Patterns:
    boilerplate = learn_boilerplate(sample) if settings.text.drop_boilerplate else _NOTHING
    if not settings.phrases.enabled:
        return Patterns(boilerplate, [_NOTHING, _NOTHING], kept)
    if len(boilerplate):
        sample = sample.where(~in_boilerplate(sample, boilerplate))
    earlier = last.patterns.phrases if last else []
    return Patterns(
        boilerplate, learn_phrases(sample, settings.phrases.min_count, settings.phrases.threshold, earlier), kept
    )


def _count(blocks: Path, patterns: Patterns, distinct: np.ndarray) -> tuple[Tally, int]:
    """Each word's document frequencies, and the number of distinct texts that have words."""
    tally, texts = Tally(), 0
    with progress("Counting words", len(distinct)) as advance:
        for rows, words, _ in read_blocks(blocks):
            units = patterns.apply(words)
            tokens = Tokens.merged([units.tokens])
            own = tokens if units.own.all() else tokens.where(units.own)
            first = distinct[rows] & (own.lengths > 0)
            in_first, in_repeats = (own.texts(mask).document_frequency() for mask in (first, ~first))
            in_stock = tokens.texts(
                (own.lengths < tokens.lengths) & (own.lengths <= _FEW_OWN_WORDS)
            ).document_frequency()
            tally.add(tokens.keys, np.column_stack([in_first + in_repeats, in_first, in_repeats + in_stock]))
            texts += int(first.sum())
            advance(len(tokens))
    return tally, texts


def _write_numbers(
    blocks: Path, patterns: Patterns, selection: Selection, distinct: np.ndarray, folder: Path
) -> tuple[FormCounts, dict[str, int]]:
    """Write the corpus with each word as its place in the selection, and the rows to train on."""
    forms = FormCounts()
    counts = {"documents": len(distinct), "empty": 0, "repeats": 0, "with_boilerplate": 0}
    with (
        ArrayWriter(folder / "tokens.npy", np.int32) as ids,
        ArrayWriter(folder / "offsets.npy", np.int64) as offsets,
        ArrayWriter(folder / "training_rows.npy", np.int64) as training,
        progress("Writing the corpus", len(distinct)) as advance,
    ):
        offsets.append(np.zeros(1))
        for rows, words, lines in read_blocks(blocks):
            units = patterns.apply(words)
            tokens = units.tokens
            number_of, common = selection.words.find(tokens.keys), selection.too_common.find(tokens.keys)
            numbers = number_of[tokens.ids]
            chosen, has_own = units.choose(numbers)
            ends = np.searchsorted(chosen, tokens.offsets)
            offsets.append(ids.length + ends[1:])
            ids.append(numbers[chosen])
            training.append(rows.start + np.flatnonzero(distinct[rows] & has_own))
            # Words dropped as too common are numbered after the others, to be named in the summary.
            forms.add(
                words, lines, units.places, np.where(common >= 0, len(selection.words) + common, number_of)[tokens.ids]
            )

            filled = np.diff(ends) > 0
            counts["empty"] += int((~filled).sum())
            counts["repeats"] += int((filled & ~distinct[rows]).sum())
            counts["with_boilerplate"] += int(
                np.count_nonzero(np.diff(np.searchsorted(np.flatnonzero(~units.own), tokens.offsets)))
            )
            advance(len(tokens))
    if not training.length:
        raise InputError("Only boilerplate is left after cleaning. Set text.drop_boilerplate to false.")
    return forms, counts | {"training_documents": training.length, "tokens": ids.length}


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
