import csv
import json
import shutil
from pathlib import Path

import pytest

import lda_cli
from tests.support import ids_by_theme, planted_rows, planted_texts, read_csv, write_csv

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "model_format_1"


def infer(lda, folder, texts, *flags):
    lines = lda("infer", "-", "-m", folder, *flags, input="\n".join(texts)).ok().stdout.splitlines()
    return [json.loads(line) for line in lines]


def test_shares_are_complete_and_depend_on_the_document_alone(lda, first_run):
    out = first_run[0] / "output"
    texts = [*planted_texts(40), "parcel invoice password", "zzzz qqqq"]
    records = infer(lda, out, texts)
    assert records[-1] == {"id": "42", "topic_id": None, "shares": {}}
    for record in records[:-1]:
        assert len(record["shares"]) == 4 and sum(record["shares"].values()) == pytest.approx(1, abs=1e-6)
    trained = read_csv(out / "documents.csv")[:40]
    assert [record["topic_id"] for record in records[:40]] == [int(row["topic_id"]) for row in trained]
    backwards = infer(lda, out, texts[::-1], "--set", "runtime.batch_size=1")
    assert [record["shares"] for record in backwards[::-1]] == [record["shares"] for record in records]


def test_csv_keeps_ids_as_text(lda, first_run, tmp_path):
    path = write_csv(tmp_path / "new.csv", [{"id": "=1+1", "text": "parcel courier"}, {"id": "007", "text": ""}])
    first, second = csv.DictReader(lda("infer", path, "--format", "csv", cwd=first_run[0]).ok().stdout.splitlines())
    assert (first["id"], int(first["topic_id"])) == ("'=1+1", ids_by_theme(first_run[0] / "output")["delivery"])
    assert list(second.values()) == ["007", *[""] * 5]


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("meta.json", lambda old: old.replace(b'"format_version": 1', b'"format_version": 2'), "newer"),
        ("meta.json", lambda old: old[:50], "damaged"),
        ("topic_word.npy", lambda old: old[:-4] + bytes(4), "topic_word.npy"),
        ("words.txt", lambda old: old.partition(b"\n")[2], "words.txt"),
    ],
)
def test_a_newer_or_damaged_model_gets_a_clear_message(lda, project, out, name, change, message):
    path = out / "model" / name
    path.write_bytes(change(path.read_bytes()))
    for command in (["infer", "-"], ["run", "-q"]):
        result = lda(*command, input="parcel", cwd=project)
        assert result.code == 2 and message in result.stderr


def test_rollback_restores_a_model_that_was_edited_in_place(lda, project, out):
    words = (out / "model/words.txt").read_bytes()
    with (out / "model/words.txt").open("r+b") as file:
        file.write(b"oops")
    lda("rollback", cwd=project).ok()
    assert (out / "model/words.txt").read_bytes() == words


def test_a_model_of_format_1_always_opens(lda, tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "old")
    top_words = lda_cli.load_model(folder).top_words
    english, chinese = infer(lda, folder, ["The parcels left the warehouse", "密码和验证码都不对"])
    assert "parcel" in top_words[english["topic_id"]] and "密码" in top_words[chinese["topic_id"]]
    assert sorted(path.name for path in folder.iterdir()) == sorted(path.name for path in FORMAT_1.iterdir())


def test_the_python_api_runs_and_infers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model = lda_cli.run(
        write_csv(tmp_path / "a.csv", planted_rows(100)), output="o", k=4, settings={"model.alpha": 0.1}
    )
    known, unknown = model.infer(["refund the invoice", "zzzz"])
    assert "invoice" in model.top_words[max(known, key=known.get)] and unknown == {}
    assert lda_cli.load_model("o").names == model.names
    with pytest.raises(lda_cli.InputError, match="no model"):
        lda_cli.load_model("nowhere")
