import json
import os
import shutil
import stat

import numpy as np
import pytest

from lda_cli.store.output import OutputFolder
from tests.support import THEMES, ids_by_theme, planted_rows, write_csv

SETTINGS = "{model: {n_topics: 4}, data: {group_fields: [region]}, temporal: {time_field: time}}"
METHODS = ("blend", "tfidf", "lsa", "topics")


def tickets():
    rows = planted_rows(400, length=8)
    for row in rows[1:40:4]:
        row["text"] += " chargeback"
    rows[1]["text"] += " \x1b[31m ann@example.com or call 415-555-0134"
    rows[5]["text"] = "It is what it is. " * 200 + rows[5]["text"]
    for row in rows[3:160:4]:
        row["text"] += " power brick"
    for row in rows[0:160:4]:
        row["text"] += " proof of purchase"
    rows[-1]["text"] = ""
    return rows


ROWS = {row["id"]: row for row in tickets()}


@pytest.fixture(scope="module")
def home(lda, tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    (folder / "setting.conf").write_text(SETTINGS)
    lda("run", write_csv(folder / "tickets.csv", tickets()), cwd=folder).ok()
    return folder


@pytest.fixture
def copy(home, tmp_path):
    return shutil.copytree(home, tmp_path / "copy")


@pytest.fixture(scope="module")
def search(lda, home):
    def hits(*arguments, cwd=home, **options):
        return [
            json.loads(line)
            for line in lda("search", *arguments, "--json", cwd=cwd, **options).ok().stdout.splitlines()
        ]

    return hits


def themes_of(hits):
    return {ROWS[hit["id"]]["theme"] for hit in hits}


@pytest.mark.parametrize("method", METHODS)
def test_each_method_ranks_the_theme_of_the_query_first(search, home, method):
    hits = search("The REFUNDS, and invoices!", "--method", method)
    assert len(hits) == 10 and themes_of(hits) == {"billing"}
    assert {hit["topic_id"] for hit in hits} == {ids_by_theme(home / "output")["billing"]}
    scores = [hit["score"] for hit in hits]
    assert scores == sorted(scores, reverse=True) and 0 < scores[-1] <= scores[0] <= 1


def test_the_default_goes_on_to_documents_that_share_no_word(search):
    holding = {name for name, row in ROWS.items() if "chargeback" in row["text"]}
    assert {hit["id"] for hit in search("chargeback", "--method", "tfidf", "-n", 50)} == holding
    hits = search("chargeback", "-n", 50)
    assert {hit["id"] for hit in hits[:10]} == holding
    assert len(hits) == 50 and themes_of(hits) == {"billing"}


def test_a_word_is_found_inside_its_phrase(search, home):
    assert {"power_brick", "proof_of_purchase"} <= set((home / "output/model/words.txt").read_text().split())
    assert len(search("brick", "--method", "tfidf", "-n", 99)) == 40


def test_snippets_show_the_match_and_are_masked(lda, search, home):
    hits = {hit["id"]: hit for hit in search("-", input="chargeback\n")}
    for hit in hits.values():
        assert [hit["snippet"][start:end] for start, end in hit["highlights"]] == ["chargeback"]
    assert hits["T2"]["snippet"].endswith("[email] or call [number]")
    text = lda("search", "chargeback", cwd=home).ok().stdout
    assert "[T2]" in text and hits["T2"]["topic"] in text and "\x1b" not in text and "ann@" not in text
    assert "ann@" in lda("search", "chargeback", "--set", "report.mask=false", cwd=home).stdout


def test_like_finds_others_of_the_theme(search):
    hits = search("--like", "T3,T7", "-n", 60)
    assert themes_of(hits) == {"login"} and not {"T3", "T7"} & {hit["id"] for hit in hits}


@pytest.mark.parametrize("method", METHODS)
def test_feedback_settles_an_ambiguous_query(search, method):
    query = ("parcel password", "--method", method)
    assert themes_of(search(*query, "--relevant", "T1", "--irrelevant", "T3")) == {"delivery"}
    assert themes_of(search(*query, "--relevant", "T3", "--irrelevant", "T1")) == {"login"}


def test_filters_apply_before_the_limit(search, home):
    topic = ids_by_theme(home / "output")["login"]
    filters = ("--topic", topic, "--group", "Region=NORTH", "--group", "region=west")
    hits = search("parcel password", *filters, "--since", "2024-02-01", "--until", "2024-02-29", "-n", 30)
    assert {hit["id"] for hit in hits} == {
        name
        for name, row in ROWS.items()
        if row["theme"] == "login" and row["region"] != "south" and row["time"].startswith("2024-02")
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["the zyzzyva"], "no word that the model knows"),
        (["of"], "no word that the model knows"),
        ([], "Give a query"),
        (["--like", "T9999"], "no document has the id 'T9999'"),
        (["--like", "T400"], "has no word"),
        (["--like", "T1", "--irrelevant", "T1"], "Choose one"),
        (["parcel", "--topic", "77"], "no topic 77"),
        (["parcel", "--group", "city=Oslo"], "data.group_fields"),
        (["parcel", "--group", "north"], "COLUMN=VALUE"),
        (["parcel", "--since", "2024-05-01", "--until", "2024-04-01"], "Swap"),
        (["parcel", "-m", "nowhere"], "no stored run"),
    ],
)
def test_a_mistake_gets_a_message(lda, home, arguments, message):
    result = lda("search", *arguments, cwd=home)
    assert (result.code, result.stdout) == (2, "") and message in result.stderr


def test_search_follows_an_update_and_a_review(lda, search, copy):
    search("parcel", "--method", "lsa", cwd=copy)
    lda("update", write_csv(copy / "more.csv", planted_rows(40, seed=9, first_id=900)), cwd=copy).ok()
    ids = ids_by_theme(copy / "output")
    decisions = f"topics: {{{ids['billing']}: {{name: Money}}, {ids['login']}: {{merge_into: {ids['billing']}}}}}"
    (copy / "output/decisions.yaml").write_text(decisions)
    lda("export", cwd=copy).ok()
    for method in ("blend", "lsa"):
        hits = search("password", "--topic", ids["login"], "-n", 110, "--method", method, cwd=copy)
        assert {(hit["topic_id"], hit["topic"]) for hit in hits} == {(ids["billing"], "Money")}
        assert "T902" in {hit["id"] for hit in hits}


@pytest.mark.parametrize("kind", ["btm", "ctm", "dtm", "plsa", "lsa"])
def test_every_kind_of_model_can_be_searched(lda, search, copy, kind):
    lda("run", "tickets.csv", "--set", f"model.kind={kind}", cwd=copy).ok()
    assert themes_of(search("chargeback", "-n", 30, cwd=copy)) == {"billing"}


def test_a_chinese_query_is_segmented(lda, search, tmp_path):
    rows = planted_rows(200, language="zh")
    lda("run", write_csv(tmp_path / "zh.csv", rows), "-k", 4, cwd=tmp_path).ok()
    assert {rows[int(hit["id"][1:]) - 1]["theme"] for hit in search("我的快递还在仓库", cwd=tmp_path)} == {"delivery"}


def test_the_index_is_private_built_once_and_needs_no_lock(lda, home, copy):
    shutil.rmtree(copy / "output/.lda/runs/1/lsa-index", ignore_errors=True)
    with OutputFolder(copy / "output").locked():
        first, second = (lda("search", "parcel", "--method", "lsa", cwd=copy).ok() for _ in range(2))
    assert "Building" in first.stderr and not second.stderr and first.stdout == second.stdout
    assert stat.S_IMODE((copy / "output/.lda").stat().st_mode) == 0o700


def test_an_index_that_cannot_be_stored_is_done_without(search, copy):
    index = copy / "output/.lda/runs/1/lsa-index"
    shutil.rmtree(index, ignore_errors=True)
    index.touch()
    assert search("parcel", "--method", "lsa", cwd=copy) == search("parcel", "--method", "lsa")


@pytest.mark.skipif(os.getuid() == 0, reason="root may write anywhere")
def test_a_read_only_folder_gives_the_same_hits(search, copy):
    shutil.rmtree(copy / "output/.lda/runs/1/lsa-index", ignore_errors=True)
    folders = [copy / "output", *(path for path in (copy / "output").rglob("*") if path.is_dir())]
    for folder in folders:
        folder.chmod(0o500)
    try:
        for method in ("blend", "lsa"):
            assert search("parcel", "--method", method, cwd=copy) == search("parcel", "--method", method)
    finally:
        for folder in folders:
            folder.chmod(0o700)


def test_lsa_finds_a_word_that_its_sample_lacks(monkeypatch):
    from lda_cli.analyze.search import latent
    from lda_cli.core.corpus import Corpus, Vocabulary

    monkeypatch.setattr(latent, "SAMPLE_TOKENS", 800)
    random, words = np.random.default_rng(0), [f"w{n}" for n in range(60)]
    documents = [(10 * (row % 2) + random.integers(0, 10, 8)).tolist() for row in range(1000)]
    for row in range(40):
        documents[row].append(20 + row)
    corpus = Corpus.of(documents, Vocabulary(words, words))
    space = latent.LatentSpace(latent.fit_axes(corpus, np.ones(60, np.float32), 2), corpus)
    for row in range(40):
        cosines = space.cosines(space.of_text(Corpus.of([[20 + row]], corpus.vocabulary)), 0, 1000)
        assert cosines.argmax() % 2 == row % 2 and cosines.max() > 0.5


def test_ranking_equals_plain_cosines_in_any_blocks(monkeypatch):
    from lda_cli.analyze.search import ranking
    from lda_cli.analyze.search.spaces import WordSpace
    from lda_cli.core.corpus import Corpus, Vocabulary

    random, words = np.random.default_rng(0), THEMES["food"]
    corpus = Corpus.of(
        [random.integers(0, 12, n) for n in (9, *random.integers(0, 9, 99), 0)], Vocabulary(words, words)
    )
    counts = np.array([np.bincount(corpus.document(row), minlength=12) for row in range(len(corpus))])
    frequency = (counts > 0).sum(axis=0)
    vectors = np.sqrt(counts) * (1 + np.log((1 + len(corpus)) / (1 + frequency)))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-30
    query = np.maximum(vectors[0] + 0.75 * vectors[1] - 0.25 * vectors[2], 0)
    expected = vectors @ query / np.linalg.norm(query)
    expected[[0, 2]] = 0
    results = []
    for tokens, workers in ((10_000, 1), (7, 2)):
        monkeypatch.setattr(ranking, "BLOCK_TOKENS", tokens)
        evidence = ranking.Evidence(like=[0], relevant=[1], irrelevant=[2])
        rows, scores = ranking.rank(corpus, [WordSpace(corpus, frequency)], evidence, 200, workers=workers)
        assert len(rows) == np.count_nonzero(expected) and scores == pytest.approx(expected[rows], abs=1e-6)
        results.append((rows.tolist(), scores.tolist()))
    assert results[0] == results[1]
