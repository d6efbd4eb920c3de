import json
import shutil
import stat

import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon
from scipy.stats import entropy

import lda_cli
from tests.report.page.conftest import browser, show, tab  # noqa: F401 (fixtures)
from tests.support import THEMES, ids_by_theme, planted_texts, write_lines

NAME = "<img src=x> & </script>"


@pytest.fixture(scope="module")
def home(lda, tmp_path_factory):
    """B has food in place of battery, a reviewed name, and a word and a phone number that A's billing lacks."""
    folder = tmp_path_factory.mktemp("compare")
    later = planted_texts(themes=("food", "login", "billing", "delivery"), seed=1)
    later[2::4] = [f"{text} chargeback 415-555-0134" for text in later[2::4]]
    for name, texts in (("a", planted_texts()), ("b", later)):
        source = write_lines(folder / f"{name}.txt", texts)
        source.chmod(0o600 if name == "b" else 0o644)
        lda("run", source, "-k", 4, "-o", name, "--set", "text.pretokenized=true", cwd=folder).ok()
    (folder / "b/decisions.yaml").write_text(f"topics: {{{ids_by_theme(folder / 'b')['login']}: {{name: '{NAME}'}}}}")
    return folder


def compared(lda, home, *arguments):
    return json.loads(lda("compare", *arguments, "--json", cwd=home).ok().stdout)


def leading(p):
    return set(np.flatnonzero(p >= p.mean()))


REFERENCES = {
    "jensen-shannon": lambda p, q: jensenshannon(p, q, base=2),
    "hellinger": lambda p, q: np.linalg.norm(np.sqrt(p) - np.sqrt(q)) / np.sqrt(2),
    "kl": lambda p, q: entropy(*(0.9999 * side + 0.0001 / len(p) for side in (p, q)), base=2),
    "jaccard": lambda p, q: 1 - len(leading(p) & leading(q)) / len(leading(p) | leading(q)),
}


@pytest.mark.parametrize("measure", REFERENCES)
def test_distances_equal_their_definitions_and_pair_the_themes(lda, home, measure):
    result, models = compared(lda, home, "a", "b", "--distance", measure), [lda_cli.load_model(home / n) for n in "ab"]
    words = sorted({word for model in models for word in model.words})

    def topics(model, side):
        rows = (model.topic_word[model.topic_ids.index(topic["topic_id"])] for topic in side["topics"])
        return [
            np.array([dict(zip(model.words, row, strict=True)).get(word, 0) for word in words], float) for row in rows
        ]

    expected = [
        [REFERENCES[measure](p, q) for q in topics(models[1], result["b"])] for p in topics(models[0], result["a"])
    ]
    assert np.array(result["distances"]) == pytest.approx(np.array(expected), abs=1e-4)
    a, b = ids_by_theme(home / "a"), ids_by_theme(home / "b")
    assert {(match["a"], match["b"]) for match in result["matches"] if match["alike"]} == {
        (a[theme], b[theme]) for theme in ("delivery", "billing", "login")
    }


def test_the_words_that_differ_are_named_and_masked(lda, home):
    result = compared(lda, home, "a", "b")
    billing = next(match for match in result["matches"] if match["a"] == ids_by_theme(home / "a")["billing"])
    assert set(billing["more_in_b"][:2]) == {"chargeback", "[number]"} and "invoice" in billing["shared_words"]
    assert set(result["a"]["own_words"]) == set(THEMES["battery"]) and result["shared_vocabulary"] == 36
    text = lda("compare", "a", "b", cwd=home).ok().stdout
    assert NAME in text and "chargeback" in text and "555-0134" not in text + json.dumps(result)


def test_a_model_folder_is_no_distance_from_its_run(lda, home, tmp_path):
    result = compared(lda, home, "a", shutil.copytree(home / "a/model", tmp_path / "alone"))
    assert [(match["a"] == match["b"], match["distance"], match["more_in_a"]) for match in result["matches"]] == [
        (True, 0, [])
    ] * 4


def test_words_meet_by_their_stems(lda, tmp_path):
    for name, ending in (("one", ""), ("many", "s")):
        texts = [text.replace("parcel", f"parcel{ending}") for text in planted_texts(200)]
        lda("run", write_lines(tmp_path / f"{name}.txt", texts), "-k", 4, "-o", name, cwd=tmp_path).ok()
    result = compared(lda, tmp_path, "one", "many")
    assert result["a"]["own_words"] == result["b"]["own_words"] == []


def test_the_page_draws_the_heatmap_and_is_as_private_as_the_input(lda, home, show):  # noqa: F811
    for _ in range(2):
        lda("compare", "b", "a", "--html", "page.html", cwd=home).ok()
    assert stat.S_IMODE((home / "page.html").stat().st_mode) == 0o600
    page = show(path=home / "page.html")
    page.locator("#distances svg").wait_for()
    assert NAME in page.locator("#distances").text_content() and NAME in page.locator(".matches").first.text_content()
    assert page.locator("img").count() == 0


def test_a_missing_model_or_a_file_in_the_way_gets_a_message(lda, home):
    report = (home / "a/report.html").read_bytes()
    for arguments, message in ((["nowhere"], "no model in"), (["b", "--html", "a/report.html"], "Choose another name")):
        result = lda("compare", "a", *arguments, cwd=home)
        assert result.code == 2 and message in result.stderr
    assert (home / "a/report.html").read_bytes() == report
