import json
import random
import shutil

import numpy as np
import pytest

from tests.support import FOUR_THEMES, THEMES, planted_rows, read_csv, write_csv, write_lines

WORDS_ONLY = ("--set", "classify.features=words")


def train(lda, folder, rows, *flags):
    return lda("classify", "train", write_csv(folder / "train.csv", rows), "--label", "theme", *flags, cwd=folder)


def predict(lda, folder, texts, *flags):
    done = lda("classify", "predict", *flags, cwd=folder, input="".join(f"{text}\n" for text in texts))
    assert done.code == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def evaluate(lda, folder, rows):
    done = lda("classify", "evaluate", write_csv(folder / "test.csv", rows), "--json", cwd=folder)
    assert done.code == 0, done.stderr
    return json.loads(done.stdout)


def one_word_examples():
    return [{"text": THEMES[theme][place], "theme": theme} for theme in FOUR_THEMES for place in (0, 1)]


@pytest.fixture(scope="module")
def trained(lda, tmp_path_factory):
    """Eight labelled words, beside a run on unlabelled text."""
    folder = tmp_path_factory.mktemp("classify")
    assert lda("run", write_csv(folder / "all.csv", planted_rows()), "-k", 4, cwd=folder).code == 0
    done = train(lda, folder, one_word_examples())
    assert done.code == 0, done.stderr
    return folder


def test_the_runs_topics_carry_labels_to_words_that_no_example_holds(lda, trained):
    rows = [{"text": " ".join(THEMES[theme][5:9]), "theme": f" {theme.upper()}"} for theme in FOUR_THEMES]
    scores = evaluate(lda, trained, [*rows, {"text": "parcel courier", "theme": "login"}])
    assert scores["accuracy"] == 0.8
    assert scores["classes"]["login"] == {"precision": 1, "recall": 0.5, "f1": 2 / 3, "support": 2}
    assert scores["confusion"][scores["labels"].index("login")][scores["labels"].index("delivery")] == 1
    for sign in scores["signs"]:
        assert sign["words"][0] in THEMES[sign["label"]]
        assert sign["topics"][0]["top_words"][0] in THEMES[sign["label"]]
    assert "Precision" in lda("classify", "evaluate", "test.csv", cwd=trained).stdout


def test_predicted_labels_are_a_group_field_and_outlive_the_topic_model(lda, trained, tmp_path):
    shutil.copytree(trained / "output", tmp_path / "output")
    texts = ["tracking depot", "refund the tax", "ꙮꙮ"]
    before = predict(lda, tmp_path, texts)
    assert [(line["id"], line["label"]) for line in before] == [("1", "delivery"), ("2", "billing"), ("3", None)]
    other = write_csv(tmp_path / "other.csv", planted_rows(120, ("login", "battery")))
    done = lda("run", other, "-k", 2, "--fresh", "--set", "data.group_fields=predicted_label", cwd=tmp_path)
    assert done.code == 0, done.stderr
    assert [row["predicted_label"] for row in read_csv(tmp_path / "output/documents.csv")] == ["login", "battery"] * 60
    assert predict(lda, tmp_path, texts, "--set", "runtime.batch_size=1", "-m", "output/classifier") == before


def test_an_update_labels_new_rows_and_follows_a_new_classifier(lda, trained, tmp_path):
    def labels_after(*command):
        done = lda(*command, cwd=tmp_path)
        assert done.code == 0, done.stderr
        return [row["predicted_label"] for row in read_csv(tmp_path / "output/documents.csv")]

    shutil.copytree(trained / "output/classifier", tmp_path / "output/classifier")
    rows = [{"text": row["text"]} for row in planted_rows(120, ("login", "battery"))]
    for count in (80, 100, 120):
        write_csv(tmp_path / f"{count}.csv", rows[:count])
    labels_after("run", "80.csv", "-k", 2, "--set", "data.group_fields=predicted_label")
    assert labels_after("update", "100.csv") == ["login", "battery"] * 50
    renamed = [row | {"theme": row["theme"][0]} for row in planted_rows(20, ("login", "battery"))]
    assert train(lda, tmp_path, renamed, *WORDS_ONLY).code == 0
    assert labels_after("update", "120.csv") == ["l", "b"] * 60


def test_a_damaged_or_missing_classifier_is_named(lda, trained, tmp_path):
    assert "lda classify train" in lda("classify", "predict", cwd=tmp_path, input="parcel").stderr
    done = lda("run", trained / "all.csv", "--set", "data.group_fields=predicted_label", cwd=tmp_path)
    assert done.code == 2 and "lda classify train" in done.stderr
    shutil.copytree(trained / "output/classifier", tmp_path / "copy")
    (tmp_path / "copy/arrays.npz").write_bytes(b"")
    done = lda("classify", "predict", "-m", "copy", cwd=tmp_path, input="parcel")
    assert done.code == 2 and "arrays.npz" in done.stderr


@pytest.mark.parametrize("method", ["svm", "maxent", "naive_bayes"])
def test_confidence_follows_the_share_of_right_labels(lda, tmp_path, method):
    rows, draw = planted_rows(1200, ("food", "music"), length=6), random.Random(1)
    for row in rows:
        row["theme"] = draw.choice(["food", "music"]) if draw.random() < 0.4 else row["theme"]
    assert train(lda, tmp_path, rows[:600], *WORDS_ONLY, "--set", f"classify.method={method}").code == 0
    lines = predict(lda, tmp_path, [row["text"] for row in rows[600:]])
    right = np.mean([line["label"] == row["theme"] for line, row in zip(lines, rows[600:], strict=True)])
    assert right > 0.65
    assert np.mean([line["confidence"] for line in lines]) == pytest.approx(right, abs=0.06)


def test_stance_depends_on_the_target_and_on_negation(lda, tmp_path):
    def rows(nouns):
        for target, (plain, negated) in {"Cars": ("FOR", "AGAINST"), "Bikes": ("AGAINST", "FOR")}.items():
            for noun in nouns:
                for text, stance in (("we do want roads", plain), ("we do not want roads", negated), ("tea", "None")):
                    yield {"text": f"{noun} and {text}", "subject": target, "theme": stance}

    assert train(lda, tmp_path, list(rows(THEMES["garden"])), "--target", "subject").code == 0
    scores = evaluate(lda, tmp_path, list(rows(THEMES["music"][:3])))
    assert scores["stance_f1"] == scores["targets"]["Bikes"]["stance_f1"] == 1
    new = [{"text": "we do not want roads", "subject": subject} for subject in ("cars ", "Boats")]
    done = lda("classify", "predict", write_csv(tmp_path / "new.csv", new), "--format", "csv", cwd=tmp_path)
    assert [line.split(",")[1] for line in done.stdout.splitlines()] == ["label", "AGAINST", ""]
    assert "Boats" in done.stderr


def test_chinese_with_unlabelled_rows(lda, tmp_path):
    rows = planted_rows(120, language="zh")
    assert train(lda, tmp_path, rows[:8] + [row | {"theme": ""} for row in rows[8:]]).code == 0
    assert evaluate(lda, tmp_path, planted_rows(40, language="zh", seed=3))["accuracy"] == 1


@pytest.mark.parametrize(
    ("labels", "flags", "code", "message"),
    [
        (["a", " A", "a"], (), 2, "another class"),
        (["1", "1.0", ""], (), 2, "another class"),
        (["", "", ""], (), 2, "No row has both"),
        (["a", "a", "b"], ("--neutral", "c"), 2, "no row has that label"),
        (["a", "a", "b"], ("--set", "classify.vectors_path=train.csv"), 2, "word2vec format"),
        (["a", "a", "b"], (), 0, "one example"),
    ],
)
def test_awkward_labels_and_settings(lda, tmp_path, labels, flags, code, message):
    done = train(lda, tmp_path, [r | {"theme": x} for r, x in zip(planted_rows(3), labels, strict=True)], *flags)
    assert done.code == code and message in done.stderr


def test_pretrained_vectors_serve_words_that_training_never_met(lda, tmp_path):
    lines = [
        f"{word} {' '.join(str(int(other == theme)) for other in FOUR_THEMES)}"
        for theme in FOUR_THEMES
        for word in THEMES[theme]
    ]
    vectors = write_lines(tmp_path / "vectors.txt", [f"{len(lines)} 4", *lines])
    assert train(lda, tmp_path, one_word_examples(), "--set", f"classify.vectors_path={vectors}").code == 0
    vectors.unlink()
    assert [line["label"] for line in predict(lda, tmp_path, ["wallets", "lithium"])] == ["billing", "battery"]


def test_a_sentence_encoder_from_a_folder(lda, tmp_path):
    onnx = pytest.importorskip("onnx", reason="builds the encoder")
    pytest.importorskip("onnxruntime", reason="the extra embeddings")
    words = ["?", *(word for theme in FOUR_THEMES for word in THEMES[theme])]
    table = np.vstack([np.zeros((1, 4)), np.repeat(np.eye(4), 12, axis=0)]).astype(np.float32)
    graph = onnx.helper.make_graph(
        [onnx.helper.make_node("Gather", ["table", "input_ids"], ["states"])],
        "encoder",
        [onnx.helper.make_tensor_value_info("input_ids", onnx.TensorProto.INT64, ["texts", "tokens"])],
        [onnx.helper.make_tensor_value_info("states", onnx.TensorProto.FLOAT, ["texts", "tokens", 4])],
        [onnx.numpy_helper.from_array(table, "table")],
    )
    folder = tmp_path / "encoder"
    folder.mkdir()
    model = onnx.helper.make_model(graph, ir_version=8, opset_imports=[onnx.helper.make_opsetid("", 13)])
    onnx.save(model, folder / "model.onnx")
    vocabulary = {"type": "WordLevel", "vocab": {word: i for i, word in enumerate(words)}, "unk_token": "?"}
    tokenizer = {"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"}, "model": vocabulary}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    done = train(lda, tmp_path, one_word_examples(), *WORDS_ONLY, "--set", "classify.encoder=encoder")
    assert done.code == 0, done.stderr
    shutil.rmtree(folder)
    assert [line["label"] for line in predict(lda, tmp_path, ["wallet", "lithium"])] == ["billing", "battery"]


def test_marks_for_an_empty_cell_are_no_class_and_gibberish_gets_no_label(lda, tmp_path):
    rows = planted_rows(200)
    rows[40:] = [row | {"theme": random.Random(n).choice(["NA", "NULL", "#N/A"])} for n, row in enumerate(rows[40:])]
    done = train(lda, tmp_path, rows, *WORDS_ONLY).ok()
    assert "count as unlabelled" in done.stderr and "40 labelled" in done.stderr
    answers = predict(lda, tmp_path, ["asdfghjkl", "12345", "https://example.com/a", "parcell courrier"])
    assert [answer["label"] for answer in answers] == [None, None, None, "delivery"]
    assert train(lda, tmp_path, rows, "--target", "Theme").code == 2
