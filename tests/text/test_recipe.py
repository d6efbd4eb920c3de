import functools
import random
import subprocess
import sys

import numpy as np
import pytest

from lda_cli.core.documents import Documents
from lda_cli.core.errors import InputError
from lda_cli.text import prepare as prepare_module
from lda_cli.text import recipe as recipe_module
from lda_cli.text import tokenize, workers
from lda_cli.text.recipe import Recipe
from tests.text.samples import jumbles, tickets

TEXTS = jumbles(600) + [f"{text} Zenith Helpdesk." for text in tickets(1200)] + ["New York"] * 3
SECTIONS = {"text": {"keep_terms": ["Edu Trust认证", "*ST舜船"]}, "phrases": {"threshold": 2}}


@pytest.fixture(scope="module")
def prepared(prepare):
    return prepare(TEXTS, **SECTIONS)


@pytest.fixture(scope="module")
def model(prepared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    prepared.save_recipe(folder)
    prepared.corpus.vocabulary.save(folder)
    return folder


def documents(corpus):
    return [corpus.document(row).tolist() for row in range(len(corpus))]


def test_the_recipe_gives_the_ids_of_training_in_any_batch(prepared, model):
    recipe, expected = Recipe.load(model), documents(prepared.corpus)
    assert prepared.summary["phrases"] and prepared.summary["boilerplate_sentences"]
    rows = random.Random(0).sample(range(len(TEXTS)), len(TEXTS))
    assert documents(recipe.encode([TEXTS[row] for row in rows])) == [expected[row] for row in rows]
    assert [[word for _, _, word in recipe.spans(text)] for text in TEXTS[:620]] == expected[:620]
    assert documents(recipe.encode([])) == []


def test_the_vocabulary_is_unique_and_free_of_white_space(prepared):
    vocabulary = prepared.corpus.vocabulary
    assert len(set(vocabulary.words)) == len(set(vocabulary.keys)) == len(vocabulary.words) == len(vocabulary.keys)
    counts = prepared.corpus.word_counts()
    assert counts[-1] > 0
    assert (np.diff(counts) <= 0).all()


def test_spans_point_into_the_text_as_given(model):
    text = "<b>Caf&eacute;</b>\u200b http://x.io/refund ＲＥＦＵＮＤＳ, 快递, edu trust认证 in New York"
    marked = [text[start:end] for start, end, _ in Recipe.load(model).spans(text)]
    assert marked == ["Caf&eacute;", "ＲＥＦＵＮＤＳ", "快递", "edu trust认证", "New York"]


def test_workers_and_block_sizes_change_nothing(prepare, prepared, model, monkeypatch):
    monkeypatch.setattr(tokenize, "WORTH_WORKERS", 1)
    monkeypatch.setattr(tokenize, "chunks_of", functools.partial(workers.chunks_of, characters=3000))
    again = prepare(TEXTS, runtime={"workers": 2}, **SECTIONS)
    assert (again.corpus.vocabulary, again.summary) == (prepared.corpus.vocabulary, prepared.summary)
    assert documents(again.corpus) == documents(prepared.corpus)
    assert again.training_rows.tolist() == prepared.training_rows.tolist()

    monkeypatch.setattr(recipe_module, "WORTH_WORKERS", 5000)
    batches = [Documents([], TEXTS[first : first + 100]) for first in range(0, len(TEXTS), 100)]
    streamed = Recipe.load(model).encode_stream(batches, 2)
    assert [row for _, corpus in streamed for row in documents(corpus)] == documents(prepared.corpus)


def test_a_large_corpus_learns_its_patterns_from_a_sample(prepare, monkeypatch):
    monkeypatch.setattr(prepare_module, "SAMPLE_TOKENS", 8000)
    texts = [f"{'New York, ' * (row % 20 == 0)}{text} Zenith Helpdesk." for row, text in enumerate(tickets(1500))]
    words = prepare(texts).corpus.vocabulary.words
    assert "new_york" in words
    assert "zenith" not in words


def test_the_model_folder_holds_no_sentence(model):
    assert not any(b"helpdesk" in path.read_bytes().lower() for path in model.iterdir())


def test_a_few_lines_need_no_slow_import(model):
    script = f"""
import sys, pathlib
from lda_cli.text.recipe import Recipe
assert len(Recipe.load(pathlib.Path({str(model)!r})).encode(["refund in new york"]).tokens) == 2
print(*sorted({{"numba", "nltk", "gensim", "pandas", "pyarrow", "pydantic", "rjieba", "scipy"}} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.split() == []


def test_a_recipe_with_another_vocabulary_is_refused(prepare, prepared, tmp_path):
    prepared.save_recipe(tmp_path)
    prepare(["apple pear"]).corpus.vocabulary.save(tmp_path)
    with pytest.raises(InputError, match="damaged"):
        Recipe.load(tmp_path)
