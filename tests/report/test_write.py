import json
import zipfile

import numpy as np
import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from lda_cli.analyze import entries
from lda_cli.analyze.findings import analyse
from lda_cli.analyze.review.decisions import CRITERIA, Decision, Decisions
from lda_cli.core.sweep import Sweep, SweepPoint
from lda_cli.models import reasons
from lda_cli.report.files.vocabulary import write_vocabulary
from lda_cli.report.workbook import sheets
from lda_cli.report.write import write_reports
from tests.analyze.made_run import IDS, made_run, planted, planted_run
from tests.support import read_csv, read_json

AWKWARD_IDS = ["0012", "1234567890123456789", "=1+1", "-5", 'a,"b"\nc', "@x", "+cmd", "#N/A"]
SWEEP = Sweep([SweepPoint(2, None, 0.1, 1.0), SweepPoint(4, 12.5, 0.2, 0.9)], 4, "elbow", "")


def written(run, folder, tidy=False):
    folder.mkdir(exist_ok=True)
    write_reports(analyse(run), folder, tidy)
    return folder


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    texts, shares = planted(40)
    texts = [f"=SUM(A1) \x07{text} ann@example.com ann@example.com 13800138000 退款" for text in texts]
    texts[8], texts[9], shares[0] = "", "parcel", [0.5, 0.16, 0.3, 0.04]
    run = made_run(
        folder,
        texts,
        shares,
        topic_ids=IDS,
        ids=AWKWARD_IDS + [f"{row:04d}" for row in range(100, 132)],
        columns={"share": ["=A1", "华东\x01", "bob@example.com", ""] * 10, "stars": ["1", "5"] * 20},
        decisions=Decisions({7: Decision("=HYPERLINK(1)")}),
        settings={"postprocess": {"top_words_per_topic": 20}, "report": {"examples": 20}},
        sweep=SWEEP,
    )
    write_vocabulary(folder / "vocab.tsv", run.corpus, run.corpus.word_counts())
    return written(run, folder, tidy=True)


def test_documents_csv_has_every_row_in_order(awkward):
    assert (awkward / "documents.csv").read_bytes().startswith(b"\xef\xbb\xbfid,topic_id,share,")
    rows = read_csv(awkward / "documents.csv")
    assert len(rows) == 40
    guarded = ["0012", "1234567890123456789", "'=1+1", "-5", 'a,"b"\nc', "'@x", "'+cmd", "#N/A"]
    assert [row["id"] for row in rows[:8]] == guarded
    assert list(rows[0].values()) == ["0012", "7", "0.5", "'=HYPERLINK(1)", '{"11":0.3,"2":0.16}', "0", "'=A1", "1"]
    assert [rows[8][key] for key in ("topic_id", "share", "topic_name", "other_topics", "few_words")] == [""] * 5
    assert (rows[9]["few_words"], rows[9]["other_topics"]) == ("1", "")


def test_blocks_do_not_change_the_outputs(tmp_path, monkeypatch):
    run = planted_run(tmp_path, columns={"rating": list("12345") * 80})
    whole = written(run, tmp_path / "whole", tidy=True)
    monkeypatch.setattr(entries, "BLOCK_DOCUMENTS", 37)
    parts = written(run, tmp_path / "parts", tidy=True)
    for name in ("documents.csv", "tidy_document_topics.csv", "topics.json"):
        assert (whole / name).read_bytes() == (parts / name).read_bytes()


def test_every_format_agrees_on_ids_names_and_counts(awkward):
    records = read_json(awkward / "topics.json")
    header, *rows = openpyxl.load_workbook(awkward / "topics.xlsx").worksheets[0].values
    assert header[:4] == ("Topic_ID", "Name", "Top_Words", "Docs_Count")
    assert [(row[0], row[1], row[3]) for row in rows] == [(r["topic_id"], r["name"], r["docs_count"]) for r in records]
    assert [r["docs_count"] for r in records] == sorted((r["docs_count"] for r in records), reverse=True)
    tidy, words = read_csv(awkward / "tidy_document_topics.csv"), read_csv(awkward / "tidy_topic_words.csv")
    for record in records:
        assert sum(row["topic_id"] == str(record["topic_id"]) for row in tidy) == record["docs_count"]
        weights = {row["word"]: float(row["weight"]) for row in words if row["topic_id"] == str(record["topic_id"])}
        assert record["word_weights"][0] == pytest.approx(weights[record["top_words"][0]], rel=1e-4)
        assert len(record["word_weights"]) == len(record["top_words"]) == 20


def test_text_stays_text_in_the_workbook(awkward):
    book = openpyxl.load_workbook(awkward / "topics.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not [cell for cell in cells if cell.data_type in "fe"]
    assert {"=HYPERLINK(1)", "=A1"} <= {cell.value for cell in cells}
    assert all(isinstance(cell.value, str) for cell in book["Examples"]["E"])
    assert book["Examples"]["C2"].value.startswith("=SUM(A1)")


def test_nothing_personal_reaches_any_file(awkward):
    with zipfile.ZipFile(awkward / "topics.xlsx") as archive:
        contents = [archive.read(name) for name in archive.namelist()]
    contents += [path.read_bytes() for path in awkward.glob("*.*")]
    assert not [content for content in contents if b"@example" in content or b"13800138000" in content]
    assert "[email]" in read_json(awkward / "topics.json")[0]["frequent_words"]


def test_masking_and_quoting_can_be_turned_off(tmp_path):
    texts, shares = planted(40)
    texts = [f"{text} ann@example.com" for text in texts]
    unmasked = analyse(made_run(tmp_path, texts, shares, settings={"report": {"mask": False}}))
    assert "ann@example.com" in unmasked.topics[0].examples[0].text
    assert not analyse(made_run(tmp_path, texts, shares, settings={"report": {"examples": 0}})).topics[0].examples


def test_the_workbook_is_ready_to_use(awkward):
    book = openpyxl.load_workbook(awkward / "topics.xlsx")
    assert book.sheetnames == [
        "Topics",
        "Summary",
        "Words",
        "Examples",
        "Health",
        "Groups",
        "Means",
        "Sweep",
        "Run",
        "Review",
    ]
    assert all(sheet.freeze_panes == "A2" and sheet.auto_filter.ref for sheet in book)
    assert [len(book[name]._charts) for name in ("Topics", "Means", "Sweep")] == [1, 1, 2]
    header = ("Topic_ID", "Top_Words", "Name", "Relevance", "Coherence", "Coverage", "Merge_Into", "Notes")
    assert next(book["Review"].values)[:8] == header
    rules = [rule for rule in book["Review"].data_validations.dataValidation if rule.type == "whole"]
    assert [(rule.formula1, rule.formula2) for rule in rules] == [("1", "5")] * len(CRITERIA)
    assert [(row["k"], row["perplexity"], row["chosen"]) for row in read_csv(awkward / "sweep.csv")] == [
        ("2", "", "0"),
        ("4", "12.5", "1"),
    ]


def test_chinese_labels_leave_fixed_names_alone(tmp_path):
    run = planted_run(tmp_path, language="zh", details={"stopped_because": reasons.PLATEAU})
    book = openpyxl.load_workbook(written(run, tmp_path) / "topics.xlsx")
    assert ("训练停止原因", reasons.PLATEAU.zh) in book["运行信息"].values
    assert (book.sheetnames[0], book.sheetnames[-1]) == ("主题", "Review")
    assert next(book.worksheets[0].values) == ("Topic_ID", "Name", "Top_Words", "Docs_Count", "占比", "质量")


def test_excel_limits_lose_nothing_in_silence(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "SHEET_ROWS", 3)
    book = openpyxl.Workbook()
    sheets.add_sheet(book, "Long", [sheets.Column("Text")], [["😀" * 20_000], ["a\x00b"], [float("nan")], ["last"]])
    book.save(tmp_path / "a.xlsx")
    first, second = openpyxl.load_workbook(tmp_path / "a.xlsx").worksheets[1:]
    kept, _, note = first["A2"].value.partition("… ")
    assert len(first["A2"].value.encode("utf-16-le")) <= 2 * 32_767
    assert note == f"[+{20_000 - len(kept):,}]"
    assert (first["A3"].value, second["A2"].value, second["A3"].value) == ("a\ufffdb", None, "last")


def test_text_that_looks_like_an_excel_escape_stays_as_it_is(tmp_path):
    book, text = openpyxl.Workbook(), "a_x0041_x000D_b"
    sheets.add_sheet(book, "Odd", [sheets.Column("Text")], [[text]])
    book.save(tmp_path / "a.xlsx")
    sheet = CalamineWorkbook.from_path(tmp_path / "a.xlsx").get_sheet_by_name("Odd", load_merged_cells=False)
    assert sheet.to_python() == [["Text"], [text]]


@pytest.mark.parametrize("case", ["one topic", "one word", "all set aside"])
def test_degenerate_runs_are_written(tmp_path, case):
    run = {
        "one topic": lambda: made_run(tmp_path, planted(20)[0], np.ones((20, 1)), columns={"n": ["1", "2"] * 10}),
        "one word": lambda: made_run(tmp_path, ["word", "word", ""], np.full((3, 2), 0.5), columns={"n": [""] * 3}),
        "all set aside": lambda: planted_run(
            tmp_path, decisions=Decisions(dict.fromkeys(IDS, Decision(set_aside=True)))
        ),
    }[case]()
    text = (written(run, tmp_path, tidy=True) / "topics.json").read_text(encoding="utf-8")
    assert sum(record["share"] for record in json.loads(text)) == pytest.approx(1)


def test_a_pickled_vocabulary_is_a_gensim_dictionary(tmp_path):
    from gensim.corpora import Dictionary

    corpus = made_run(tmp_path, ["a b b", "b c"], np.ones((2, 1))).corpus
    write_vocabulary(tmp_path / "vocab.pkl", corpus, np.array([1, 2, 1]))
    dictionary = Dictionary.load(str(tmp_path / "vocab.pkl"))
    assert (dictionary.doc2bow(["b", "c", "b"]), dictionary[0], dictionary.dfs[1]) == ([(1, 2), (2, 1)], "a", 2)
