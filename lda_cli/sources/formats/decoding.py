"""Chunks of bytes to blocks of whole lines."""

import codecs
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from itertools import chain

from lda_cli.core.errors import InputError
from lda_cli.core.masking import mask
from lda_cli.sources import limits
from lda_cli.sources.cells.garbled import is_mostly_utf8

_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "euc-jp", "cp949", "cp1252", "cp1251", "cp1256"),
]
# Files that go by one name are nearly always in the wider encoding that Windows writes.
_WIDER = {"gbk": "gb18030", "gb2312": "gb18030", "big5": "cp950", "shift_jis": "cp932", "iso8859-1": "cp1252"}
_SAMPLE_BYTES = 1 << 16
_SURE = 0.15  # chardet's confidence; short or unusual text scores less


class DecodedText:
    """Iterating yields text that stops at the end of a line. Every kind of line end becomes a line feed."""

    def __init__(self, chunks: Iterable[bytes], name: str, encoding: str | None) -> None:
        self._chunks = chunks
        self._name = name
        self._was_set = encoding is not None
        self._lines = 0
        self.encoding = _widened(encoding or "utf-8")
        self.doubt = ""  # a sentence, when the encoding is a weak guess

    def __iter__(self) -> Iterator[str]:
        newlines = IncrementalNewlineDecoder(None, translate=True)
        unfinished: list[str] = []
        length = 0
        for text in self._decoded():
            if "\r" in text or newlines.getstate()[1]:
                text = newlines.decode(text)
            lines, end, rest = text.replace("\ufeff", "").rpartition("\n")
            if end:
                self._lines += lines.count("\n") + 1
                yield "".join([*unfinished, lines, end])
                unfinished, length = [], 0
            unfinished += filter(None, [rest])
            length += len(rest)
            if length > limits.DOCUMENT_CHARACTERS:
                if self._lines or not unfinished[0].lstrip().startswith(("[", "{")):
                    raise limits.too_long(f"{self._name}, line {self._lines + 1}")
                limits.check_json_size(length, self._name)
        if last := "".join(unfinished).rstrip("\x1a"):  # the end-of-file mark of old Windows tools
            yield last

    def _decoded(self) -> Iterator[str]:
        chunks = iter(self._chunks)
        for chunk in chunks:
            # ASCII reads the same in every encoding, so it can tell nothing. UTF-16 is half zeros.
            if chunk.isascii() and chunk.count(0) < len(chunk) / 4:
                yield chunk.decode("ascii")
                continue
            self._settle_encoding(chunk)
            decoder = codecs.getincrementaldecoder(self.encoding)("replace" if self._was_set else "strict")
            try:
                yield from map(decoder.decode, chain([chunk], chunks))
                yield decoder.decode(b"", final=True)
            except UnicodeError as error:
                raise self._invalid(error) from None

    def _settle_encoding(self, chunk: bytes) -> None:
        sample = chunk if b"\0" in chunk else b"".join(line for line in chunk.splitlines(True) if not line.isascii())
        if not self._was_set:
            import chardet

            guess = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=_SAMPLE_BYTES, compat_names=False)
            self.encoding = _widened((guess["encoding"] or "utf-8").replace("big5hkscs", "big5"))
            if guess["confidence"] < _SURE and not self.encoding.startswith("utf"):
                excerpt = sample.partition(b"\n")[0].decode(self.encoding, "replace").strip()
                self.doubt = f"{self._name} was read as {self.encoding}, which gives {mask(excerpt)[-100:]!r}"
        if not self.encoding.startswith("utf") and is_mostly_utf8(sample):
            if self._was_set:
                raise InputError(f"{self._name} is UTF-8, but data.encoding says {self.encoding}. Remove that setting.")
            self.encoding = "utf-8"  # so that the message points at the bytes that are not

    def _invalid(self, error: UnicodeError) -> InputError:
        before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        line = self._lines + before.count(b"\n") + 1
        return InputError(
            f"{self._name}, line {line}: some bytes are not {self.encoding} text. The file is damaged, mixes encodings "
            f"or is not text. Save it again as UTF-8, or name its encoding in data.encoding; "
            f"`{self.encoding}` there reads on past bad bytes."
        )


def _widened(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return _WIDER.get(name, name)
