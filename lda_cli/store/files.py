"""Small file operations that the store is built from."""

import errno
import json
import os
import shutil
from pathlib import Path
from typing import Any

import xxhash

_SYNCS_AT_ONCE = 16  # the disk settles them together


def digest(*values: Any) -> str:
    return xxhash.xxh3_128_hexdigest(json.dumps(values, sort_keys=True, default=str).encode())


def file_digest(path: Path) -> str:
    hasher = xxhash.xxh3_128()
    with path.open("rb") as file:
        while block := file.read(2**20):
            hasher.update(block)
    return hasher.hexdigest()


def digests_in(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): file_digest(path) for path in files}


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, content: Any) -> None:
    text = json.dumps(content, ensure_ascii=False, indent=2, default=str)
    # A file name that is not UTF-8 comes out as a JSON escape.
    path.write_text(text + "\n", encoding="utf-8", errors="backslashreplace")


def link_tree(source: Path, target: Path) -> None:
    """Share a folder's files without copying them. Neither side may be changed afterwards."""

    def link(old: str, new: str) -> None:
        try:
            os.link(old, new)
        except OSError:  # a file system without hard links
            shutil.copyfile(old, new)

    shutil.copytree(source, target, copy_function=link)


def commit(built: Path, target: Path) -> None:
    """Give a finished file or folder its name in one step, once its content is on the disk."""
    if os.name == "posix":
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(_SYNCS_AT_ONCE) as pool:
            list(pool.map(_sync, [*built.rglob("*"), built]))
    move(built, target)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def move(source: Path, target: Path) -> None:
    """Replace `target` atomically, also on another file system."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        source.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        partial = target.with_name(f".{target.name}.partial")
        partial.touch(0o600)
        shutil.copy(source, partial)
        partial.replace(target)
        source.unlink()


def discard(folder: Path, bin_folder: Path) -> None:
    """Remove a folder so that a kill never leaves half of it under its name."""
    shutil.rmtree(folder.rename(bin_folder / f"discarded-{os.urandom(8).hex()}"), ignore_errors=True)
