"""Chunks of bytes to blocks of whole lines."""

import codecs
from collections.abc import Iterable, Iterator

from lda_cli.core.errors import InputError
from lda_cli.sources import limits

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp950", "cp932", "cp1252"]


class DecodedText:
    """Iterating yields text that ends at a line's end. Every kind of line end is a line feed."""

    def __init__(self, chunks: Iterable[bytes], name: str, encoding: str | None) -> None:
        self.name = name
        self.encoding = encoding
        self.longest_line = limits.DOCUMENT_CHARACTERS
        self._chunks = chunks

    def __iter__(self) -> Iterator[str]:
        from charset_normalizer import from_bytes

        data = b"".join(self._chunks)
        if not self.encoding:
            sample = data[: data.rfind(b"\n", 0, 1 << 18) + 1] if len(data) > 1 << 18 else data
            best = from_bytes(sample, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
            self.encoding = best.encoding if best else "utf-8"
        try:
            yield codecs.decode(data, self.encoding).lstrip("\ufeff").replace("\r\n", "\n")
        except UnicodeError:
            raise InputError(f"{self.name} is not valid {self.encoding}. Set data.encoding.") from None
