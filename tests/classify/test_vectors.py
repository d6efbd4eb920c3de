import numpy as np
import pytest

from lda_cli.classify.vectors import _read_word2vec
from lda_cli.core.errors import InputError

TABLE = {"parcel": [0.125, 0.25, -0.5], "café": [1, 0, 2]}
TEXT = "2 3\nparcel 0.125 0.25 -0.5\ncafé 1.000 0.000 2.000\n"
BINARY = b"2 3\n" + b"".join(word.encode() + b" " + np.float32(row).tobytes() + b"\n" for word, row in TABLE.items())


@pytest.mark.parametrize(
    ("name", "content"),
    [("v.txt", TEXT.encode()), ("v.vec", TEXT.replace("\n", " \r\n").encode("utf-8-sig")), ("v.bin", BINARY)],
    ids=["text", "windows", "binary"],
)
def test_each_form_gives_the_same_vectors(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    words, table = _read_word2vec(tmp_path / name)
    assert dict(zip(words, table.tolist(), strict=True)) == TABLE


@pytest.mark.parametrize(
    ("name", "text"),
    [("v.bin", TEXT), ("v.txt", TEXT[4:]), ("v.txt", "3" + TEXT[1:]), ("v.txt", "1 0\na"), ("v.txt", f"9 {10**14}\n")],
    ids=["misnamed", "no header", "cut short", "no dimensions", "false header"],
)
def test_other_files_are_refused(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match="not in word2vec format"):
        _read_word2vec(tmp_path / name)
