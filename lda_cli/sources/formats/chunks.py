"""A file or pipe as chunks of bytes, with gzip undone."""

import select
import sys
from collections.abc import Callable, Iterator
from io import BufferedReader

from lda_cli.core.errors import InputError
from lda_cli.sources import limits

CHUNK_BYTES = 1 << 18
_PAUSE_SECONDS = 0.2


def read_chunks(file: BufferedReader, name: str, advance: Callable[[float], None]) -> Iterator[bytes]:
    """The first chunk is long enough to tell the format from, unless a pipe pauses before that."""
    if file.peek(2).startswith(b"\x1f\x8b"):
        chunks = _unpacked(file, name)
    elif file.seekable() or sys.platform == "win32":  # Windows cannot tell whether a pipe has paused
        chunks = iter(lambda: file.read(CHUNK_BYTES), b"")
    else:
        chunks = _as_they_arrive(file)
    done = 0
    for chunk in chunks:
        if file.seekable():
            advance(file.tell() - done)
            done = file.tell()
        yield chunk


def _as_they_arrive(pipe: BufferedReader) -> Iterator[bytes]:
    patience = _PAUSE_SECONDS
    while chunk := pipe.read1(CHUNK_BYTES):
        while len(chunk) < CHUNK_BYTES and select.select([pipe], [], [], patience if b"\n" in chunk else None)[0]:
            if not (more := pipe.read1(CHUNK_BYTES)):
                yield chunk
                return
            chunk += more
        patience = 0
        yield chunk


def _unpacked(file: BufferedReader, name: str) -> Iterator[bytes]:
    from isal import igzip, igzip_lib  # gzip, at three times the speed

    total = 0
    try:
        with igzip.IGzipFile(fileobj=file, mode="rb") as archive:
            while chunk := archive.read(CHUNK_BYTES):
                total += len(chunk)
                if total > limits.GZIP_FREE_BYTES and file.seekable() and total > limits.GZIP_RATIO * file.tell():
                    raise InputError(
                        f"{name} unpacks to over {limits.GZIP_RATIO} times its size, the limit for an archive. "
                        "If it really is text, unpack it first."
                    )
                yield chunk
    except (EOFError, OSError, igzip_lib.IsalError) as error:  # type: ignore[misc]  # its stub is wrong
        raise InputError(f"{name} is a damaged or unfinished gzip file ({error}). Copy or export it again.") from None
