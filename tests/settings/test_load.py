import re

import pytest

from lda_cli.core.bundled import bundled
from lda_cli.core.errors import InputError
from lda_cli.settings.load import load_settings
from lda_cli.settings.request import Request
from lda_cli.settings.schema import Settings

PLAIN = "data:\n  text_field: 评论内容\n  input_path: in/a.csv\nmodel:\n  n_topics: 7\n  convergence_tol: 1e-4\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")

    def load(content, *assignments, folder=None, flags=None):
        path = tmp_path / "setting.conf"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings(Request.read(path, assignments, folder).with_flags(flags or {}))

    return load


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        ("# a long remark in plain English\n" * 60 + PLAIN).encode("gbk"),
        PLAIN.replace("\n", "\r\n").replace("in/a", ".\\in\\a"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("  ", "\t"),
        PLAIN.replace("  ", "\t", 1),
        PLAIN.replace(" ", "\xa0"),
        PLAIN.replace(": ", "：").replace("  ", "\u3000"),
        PLAIN.replace("评论内容", "“评论内容”").replace("7", "'7'"),
        PLAIN.replace("  conv", "text:\nmodel:\n  conv"),
        f"```yaml\n{PLAIN}```\n",
        f"---\n{PLAIN}...\n",
    ],
    ids=range(13),
)
def test_a_file_means_the_same_however_it_was_saved(load, saved):
    assert load(saved) == load(PLAIN)


def test_a_full_width_comma_separates_a_list_unless_it_is_quoted(load):
    terms = load('text:\n  keep_terms: [5G，以旧换新， “好，很好”, "行，可以"]').text.keep_terms
    assert terms == ["5G", "以旧换新", "好，很好", "行，可以"]


def test_flags_beat_set_which_beats_the_file(load):
    assert load(PLAIN).model.n_topics == 7
    assert load(PLAIN, "model.n_topics=8").model.n_topics == 8
    assert load(PLAIN, "model.n_topics=8", flags={"model.n_topics": "9"}).model.n_topics == 9
    assert load(PLAIN, "model.n_topics=").model.n_topics == "auto"


@pytest.mark.parametrize("column", ["#", "Issue #1", "Q1: why?", "*notes", "@user", "% done", "-"])
def test_a_value_after_set_is_taken_whole(load, column):
    assert load("", f"data.id_field={column}").data.id_field == column


def test_paths_start_from_where_they_were_written(load, tmp_path):
    data = load(PLAIN, "data.stopwords_path=stop.txt").data
    assert data.input_path == [tmp_path / "in/a.csv"]
    assert data.output_path == tmp_path / "output/topics.json"
    assert data.stopwords_path == [tmp_path / "elsewhere/stop.txt"]


def test_another_output_folder_takes_the_vocabulary_along(load, tmp_path):
    data = load("data: {vocab_path: ./output/vocab.pkl}", folder=tmp_path / "b").data
    assert (data.output_path, data.vocab_path) == (tmp_path / "b/topics.json", tmp_path / "b/vocab.pkl")


def test_the_setting_decides_whether_a_value_is_text_or_a_number(load):
    settings = load(
        "text: {language: no, keep_terms: [1e3, 007, 3.10, on], pretokenized: Yes}\n"
        "dictionary: {min_df: 1, max_df: 1.0}\nmodel: {beta: 1e-2, n_topics: Auto}\nruntime: {log_level: debug}"
    )
    assert (settings.text.language, settings.text.keep_terms) == ("no", ["1e3", "007", "3.10", "on"])
    assert settings.text.pretokenized is True
    assert (repr(settings.dictionary.min_df), repr(settings.dictionary.max_df)) == ("1", "1.0")
    assert (settings.model.beta, settings.model.n_topics, settings.runtime.log_level) == (0.01, "auto", "DEBUG")


@pytest.mark.parametrize("day", ["2024-01-05", "2024/1/5", "2024年1月5日", "20240105"])
def test_a_date_may_be_spelt_in_any_way_that_starts_with_the_year(load, day):
    assert load("", f"temporal.start_date={day}").temporal.start_date.isoformat() == "2024-01-05"


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("model: {n_topic: 5}", "Did you mean model.n_topics?"),
        ("reports: {language: zh}", "Did you mean report.language?"),
        ("n_topics: 5", "Did you mean model.n_topics?"),
        ("model: {alpha: lots}", "model.alpha cannot be 'lots': it should be 'auto' or a valid number"),
        ("model: {n_topics: true}", "model.n_topics cannot be"),
        ("model: {convergence_tol: nan}", "model.convergence_tol cannot be"),
        ("model: {iterations: 5, burn_in: 9}", "model.burn_in must be less"),
        ("temporal: {start_date: 01/02/2024}", "year first"),
        ("runtime: {use_gpu: true}", "no GPU"),
        ("model:\n  n_topics:5", "space after the colon"),
        ("model:\n  n_topics: 5\n  n_topics: 6", "line 3: n_topics is set twice"),
        ("model:\n  n_topics: 5\n alpha: 1", "not valid YAML"),
        ("[model]\nn_topics = 5", "YAML"),
        ('data: {input_path: "C:\\Users\\a.csv"}', "forward slashes"),
        ('data: {input_path: "in\\new.csv"}', "forward slashes"),
        ("for_input: {x.csv: {data: {txt_field: a}}}", "Did you mean data.text_field?"),
        ("[" * 20 + "]" * 20, "levels deep"),
        ("[" * 100_000, "nest"),
        (LAUGHS, "aliases are expanded"),
        ("a: &a [*a]", "refers to itself"),
        ("#" * 2**21, "larger than 1 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_gets_a_message_that_names_the_cause(load, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(content)


def test_the_shipped_file_holds_defaults_and_names_columns_only_for_the_sample(load):
    shipped = bundled("setting.conf").read_text(encoding="utf-8")
    assert load(shipped).temporal.time_field == "create_time"
    assert load(shipped, "data.input_path=data/sample_en.csv").temporal.time_field == "create_time"
    other = load(shipped, flags={"data.input_path": ["sample_01.csv"]})
    paths = {"data": {"input_path", "output_path"}, "text": {"stopword_lists"}}
    assert other.model_dump(exclude=paths) == Settings().model_dump(exclude=paths)


def test_every_commented_line_of_the_shipped_file_is_a_setting(load):
    shipped = bundled("setting.conf").read_text(encoding="utf-8")
    assert load(shipped.replace("\n  # ", "\n  ")).data.text_field == ["comment"]
