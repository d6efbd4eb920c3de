"""Chunks of bytes to blocks of whole lines."""

import codecs
import re
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from itertools import chain

from lda_cli.core.encodings import RARER, guess_encoding
from lda_cli.core.errors import InputError
from lda_cli.core.masking import mask
from lda_cli.sources import limits

_SURE = 0.15  # chardet's confidence; short or unusual text scores less
_ASCII = bytes(range(128))
_FOREIGN_LETTER = re.compile(r"[^\W\x00-\x7f]")


class DecodedText:
    """Iterating yields text that stops at the end of a line. Every kind of line end becomes a line feed."""

    def __init__(self, chunks: Iterable[bytes], name: str, encoding: str | None) -> None:
        self._chunks = chunks
        self._name = name
        self._was_set = encoding is not None
        self._lines = 0
        self.encoding = encoding or "utf-8"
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
            # A stream cannot be judged whole, and ASCII tells nothing. UTF-16 is half zeros; ISO-2022 has escapes.
            if chunk.isascii() and chunk.count(0) < len(chunk) / 4 and not (self._was_set and b"\x1b" in chunk):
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
        self.encoding, confidence = (self.encoding, 1) if self._was_set else guess_encoding(chunk, RARER)
        # One damaged byte rules UTF-8 out for chardet. And a setting meant for the exports also meets typed lines.
        if not self.encoding.startswith("utf-8") and _is_mostly_utf8(chunk):
            self.encoding = "utf-8"
        elif confidence < _SURE and not self.encoding.startswith("utf"):
            lines = chunk.decode(self.encoding, "replace").splitlines()
            if line := next(filter(_FOREIGN_LETTER.search, lines), ""):  # mere quotation marks change no word
                self.doubt = f"{self._name} was read as {self.encoding}, which gives {mask(line.strip())[-100:]!r}"

    def _invalid(self, error: UnicodeError) -> InputError:
        before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        line = self._lines + before.count(b"\n") + 1
        return InputError(
            f"{self._name}, line {line}: some bytes are not {self.encoding} text. The file is damaged, mixes encodings "
            f"or is not text. Save it again as UTF-8, or name its encoding in data.encoding; "
            f"`{self.encoding}` there reads on past bad bytes."
        )


def _is_mostly_utf8(chunk: bytes) -> bool:
    """Text in another encoding is valid UTF-8 only here and there, by chance."""
    text = chunk.decode("utf-8", "ignore")
    valid = len(text.encode().translate(None, _ASCII))
    return (valid >= 6 or (valid == 3 and len(text.encode()) == len(chunk))) and valid > 0.75 * len(
        chunk.translate(None, _ASCII)
    )
