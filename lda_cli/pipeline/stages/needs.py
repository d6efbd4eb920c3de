"""What a run needs of disk and memory, checked before the long stages. The figures are measured on tickets."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lda_cli.core.corpus import Corpus
from lda_cli.core.documents import Documents, DocumentTable
from lda_cli.core.errors import LdaError
from lda_cli.core.log import log
from lda_cli.sources.load import Loader

MEGABYTE = 2**20
FIRST_LOOK_CHARACTERS = 2**23  # of the input, from which the whole is judged

# Bytes of disk beyond the stored rows: tokens, the corpus, the sampler's state, checkpoints and documents.csv.
DISK_PER_TEXT_BYTE, DISK_PER_ROW = 1.8, 170

BASE_MEMORY, MEMORY_PER_ROW = 300 * MEGABYTE, 8
SAMPLE_MEMORY_PER_TEXT_BYTE, MOST_SAMPLE_MEMORY = 4, 150 * MEGABYTE  # while phrases are learnt
MEMORY_PER_CELL = 24  # of topics by words: the counts with spare topics, their average, and gensim's copies
ALWAYS_AT_HAND = 400 * MEGABYTE
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def checked_early(loader: Loader, folder: Path) -> Iterator[Documents]:
    """The loader's rows. A large input that cannot fit is refused once its first rows show how much text it holds."""
    batches, rows, size = iter(loader), 0, 0
    for batch in batches:
        yield batch
        rows, size = rows + len(batch), size + len("".join(batch.texts).encode())
        if size > FIRST_LOOK_CHARACTERS:
            if share := loader.share_read:
                _check_room(folder, round(rows / share), size / share, unstored=size / share - size)
            break
    yield from batches


def check_room(table: DocumentTable, folder: Path) -> None:
    """Disk, and memory as far as it is known before there is a vocabulary."""
    _check_room(folder, len(table), table.arrow["text"].nbytes)


def _check_room(folder: Path, rows: int, text_bytes: float, unstored: float = 0) -> None:
    needed, free = unstored + DISK_PER_TEXT_BYTE * text_bytes + DISK_PER_ROW * rows, shutil.disk_usage(folder).free
    log.debug("The run needs about %s of disk, and %s is free", _size(needed), _size(free))
    if needed > free:
        raise LdaError(
            f"About {rows:,} documents need about {_size(needed)} of disk in {folder}, and {_size(free)} is free. "
            "Make room, or choose an output folder on another disk with -o."
        )
    sample = min(SAMPLE_MEMORY_PER_TEXT_BYTE * text_bytes, MOST_SAMPLE_MEMORY)
    _check_memory(rows, sample, f"About {rows:,} documents", "Free some memory, or raise the container's limit.")


def check_memory(corpus: Corpus, k: int) -> None:
    words = len(corpus.vocabulary)
    _check_memory(
        len(corpus),
        MEMORY_PER_CELL * k * words,
        f"{k} topics over {words:,} words and {len(corpus):,} documents",
        "Lower the number of topics or dictionary.max_features, or free some memory.",
    )


def _check_memory(rows: int, working: float, subject: str, remedy: str) -> None:
    needed = BASE_MEMORY + MEMORY_PER_ROW * rows + working
    if needed > ALWAYS_AT_HAND and needed > (usable := _usable_memory()):
        raise LdaError(f"{subject} need about {_size(needed)} of memory, and {_size(usable)} is available. {remedy}")


def _usable_memory() -> int:
    import psutil

    limits = [psutil.virtual_memory().available + psutil.swap_memory().free + psutil.Process().memory_info().rss]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # no container, or "max"
            limits.append(int(Path(path).read_text()))
    return min(limits)


def _size(size: float) -> str:
    return f"{size / MEGABYTE:,.0f} MB" if size < 1024 * MEGABYTE else f"{size / 1024 / MEGABYTE:,.1f} GB"
