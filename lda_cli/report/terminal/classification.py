"""The output of `lda classify`: predictions as they are ready, and scores for the terminal."""

import csv
import sys
from collections.abc import Iterable
from typing import Any

from lda_cli.core.documents import Documents
from lda_cli.core.printable import clip, one_line
from lda_cli.report.files.csv_file import as_text
from lda_cli.report.terminal.layout import WIDEST_NAME, aligned, safe_json

Predictions = Iterable[tuple[Documents, list[tuple[str | None, float | None]]]]
_HEADER = ("id", "label", "confidence")


def write_predictions(predictions: Predictions, form: str) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    if form == "csv":
        writer.writerow(_HEADER)
    for batch, answers in predictions:
        for id_, (label, confidence) in zip(batch.ids, answers, strict=True):
            if form == "csv":
                writer.writerow([as_text(id_), as_text(label or ""), confidence])
            else:
                print(safe_json(dict(zip(_HEADER, (id_, label, confidence), strict=True)), indent=None))
        sys.stdout.flush()


def scores_text(scores: dict[str, Any]) -> str:
    summary = "Accuracy {accuracy:.1%} and macro F {macro_f1:.3f} on {documents:,} texts.".format(**scores)
    if "stance_f1" in scores:
        summary += f" Mean F without the neutral label: {scores['stance_f1']:.3f}."
    classes = [["Label", "Precision", "Recall", "F", "Texts"]] + [
        [_name(label), *(f"{of[key]:.3f}" for key in ("precision", "recall", "f1")), f"{of['support']:,}"]
        for label, of in scores["classes"].items()
    ]
    parts = [[summary], _table(classes), ["True labels by predicted ones", *_confusion(scores)]]
    if "targets" in scores:
        key, heading = ("stance_f1", "Stance F") if "stance_f1" in scores else ("macro_f1", "Macro F")
        rows = [
            [_name(target), f"{of['accuracy']:.1%}", f"{of[key]:.3f}", f"{of['documents']:,}"]
            for target, of in scores["targets"].items()
        ]
        parts.append(_table([["Target", "Accuracy", heading, "Texts"], *rows]))
    return "\n\n".join([*map("\n".join, parts), signs_text(scores["signs"])])


def signs_text(signs: list[dict[str, Any]]) -> str:
    lines = ["Behind each label"]
    for sign in signs:
        lines.append(one_line(": ".join(filter(None, (sign["target"], sign["label"])))))
        topics = [t["name"] if t["topic_id"] is None else f"{t['topic_id']} {t['name']}" for t in sign["topics"]]
        for heading, text in (("Words: ", ", ".join(sign["words"])), ("Topics:", "; ".join(topics))):
            lines += [f"  {heading} {one_line(text)}"] if text else []
    return "\n".join(lines)


def _confusion(scores: dict[str, Any]) -> list[str]:
    """Columns go by number, so that many labels still fit."""
    count = len(scores["labels"])
    width = count + any(row[-1] for row in scores["confusion"])
    rows = [["", *[*map(str, range(1, count + 1)), "no label"][:width]]]
    for number, (label, row) in enumerate(zip(scores["labels"], scores["confusion"], strict=True), 1):
        rows.append([f"{number:>{len(str(count))}} {_name(label)}", *map(str, row[:width])])
    return _table(rows)


def _table(rows: list[list[str]]) -> list[str]:
    return aligned(rows, right=set(range(1, len(rows[0]))))


def _name(label: str) -> str:
    return clip(one_line(label), WIDEST_NAME)
