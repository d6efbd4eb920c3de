import numpy as np
import pytest

from lda_cli.core import arrays, corpus
from lda_cli.core.corpus import Corpus, Vocabulary
from tests.models.drawn import corpus_of


def documents_of(*parts):
    return [part.document(row).tolist() for part in parts for row in range(len(part))]


@pytest.mark.parametrize("seed", range(40))
def test_every_way_of_cutting_keeps_documents_whole_and_in_order(seed, monkeypatch, tmp_path):
    monkeypatch.setattr(corpus, "BLOCK_DOCUMENTS", 7)
    monkeypatch.setattr(corpus, "BLOCK_TOKENS", 11)
    monkeypatch.setattr(arrays, "IN_MEMORY_BYTES", 200)
    rng = np.random.default_rng(seed)
    documents = [rng.integers(0, 9, rng.choice([0, 0, 1, 3, 40])).tolist() for _ in range(seed)]
    whole = corpus_of(documents, n_words=9)
    assert documents_of(whole) == documents
    assert whole.word_counts().tolist() == np.bincount(whole.tokens, minlength=9).tolist()

    blocks = list(whole.blocks(10))
    assert documents_of(*(block for _, block in blocks)) == documents
    assert all(documents_of(block) == documents[first : first + len(block)] for first, block in blocks)
    assert all(len(block) <= 7 and block.offsets[-2] <= 10 for _, block in blocks)
    for n in (1, 3, 50):
        assert documents_of(*whole.split(n)) == documents

    rows = rng.integers(0, max(seed, 1), seed)
    with arrays.scratch_in(tmp_path):
        assert documents_of(whole.take(rows)) == [documents[row] for row in rows]
    assert not list(tmp_path.iterdir())


def test_a_sample_is_distinct_documents_in_order_and_follows_its_seed():
    whole = corpus_of([[row] * 5 for row in range(200)])
    sample = documents_of(whole.sample(100, seed=1))
    assert len({tuple(document) for document in sample}) == 20
    assert sample == sorted(sample) == documents_of(whole.sample(100, seed=1)) != documents_of(whole.sample(100, 2))
    assert whole.sample(1000, seed=1) is whole


def test_a_corpus_written_in_pieces_loads_back(tmp_path):
    vocabulary = Vocabulary(["delivery", "快递"], ["deliveri", "快递"])
    vocabulary.save(tmp_path)
    for name, dtype, pieces in (("tokens", np.int32, [[1], [], [0, 1]]), ("offsets", np.int64, [[0, 1], [1, 3]])):
        with arrays.ArrayWriter(tmp_path / f"{name}.npy", dtype) as writer:
            for piece in pieces:
                writer.append(np.array(piece))
    loaded = Corpus.load(tmp_path)
    assert (documents_of(loaded), loaded.vocabulary) == ([[1], [], [0, 1]], vocabulary)
    assert vocabulary.positions_in(Vocabulary(["a", "deliveries"], ["a", "deliveri"])).tolist() == [1, -1]


@pytest.mark.parametrize("n", [1, 5, 30, 31])
def test_top_indices_break_ties_by_position(n):
    values = np.random.default_rng(n).integers(0, 6, 30)
    assert arrays.top_indices(values, n).tolist() == sorted(range(30), key=lambda i: -values[i])[:n]
