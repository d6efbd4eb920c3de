"""Which encoding a file is in. chardet decides."""

from collections.abc import Sequence
from typing import NamedTuple

_USUAL = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5", "cp932", "cp1252")
RARER = ("euc-jp", "cp949", "cp1250", "cp1251", "cp1253", "cp1254", "cp1256")
"""Not for a file of settings or words, where one short Chinese name would often be taken for one of these."""


class Guess(NamedTuple):
    encoding: str
    confidence: float


def guess_encoding(content: bytes, also: Sequence[str] = ()) -> Guess:
    # Pages of English would outvote the one Chinese line. Lines of UTF-16, which holds zeros, cannot be told apart yet.
    telling = content if b"\0" in content else b"\n".join(line for line in content.splitlines() if not line.isascii())
    if not telling:
        return Guess("utf-8", 1)
    import chardet

    found = chardet.detect(telling, include_encodings=[*_USUAL, *also], max_bytes=1 << 16, compat_names=False)
    # chardet has one name for every Big5, and Windows writes this one.
    return Guess((found["encoding"] or "utf-8").replace("big5hkscs", "cp950"), found["confidence"])
