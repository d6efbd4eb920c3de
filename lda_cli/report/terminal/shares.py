"""The output of `lda infer`: a line a document, passed on as each block is ready."""

import csv
import sys
from collections.abc import Iterable, Iterator

import numpy as np
import orjson

from lda_cli.report.files.csv_file import as_text

Blocks = Iterable[tuple[list[str], np.ndarray]]


def write_json_lines(topic_ids: list[int], blocks: Blocks) -> None:
    keys = list(map(str, topic_ids))
    for ids, block in blocks:
        records = (
            {"id": id_, "topic_id": main, "shares": dict(zip(keys, shares, strict=False))}
            for id_, main, shares in _rows(topic_ids, ids, block)
        )
        sys.stdout.buffer.write(b"".join(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE) for record in records))
        sys.stdout.buffer.flush()


def write_csv_lines(topic_ids: list[int], blocks: Blocks) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["id", "topic_id", *(f"share_{topic_id}" for topic_id in topic_ids)])
    blank = [""] * len(topic_ids)
    for ids, block in blocks:
        writer.writerows([as_text(id_), main, *(shares or blank)] for id_, main, shares in _rows(topic_ids, ids, block))
        sys.stdout.flush()


def _rows(topic_ids: list[int], ids: list[str], block: np.ndarray) -> Iterator[tuple[str, int | None, list[float]]]:
    totals = block.sum(axis=1, dtype=np.float64)
    rounded = (block / np.where(totals > 0, totals, 1)[:, None]).round(8).tolist()
    for id_, main, known, shares in zip(ids, block.argmax(axis=1).tolist(), totals.tolist(), rounded, strict=True):
        yield (id_, topic_ids[main], shares) if known else (id_, None, [])
