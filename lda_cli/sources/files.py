"""From the files, folders and globs that a user names to a list of files."""

import glob
import os
import shutil
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from io import BufferedReader
from itertools import takewhile
from pathlib import Path
from typing import cast

import xxhash

from lda_cli.core.errors import InputError
from lda_cli.core.log import log

STANDARD_INPUT, STANDARD_INPUT_NAME = Path("-"), "standard input"
TEXT_SUFFIXES = {"", ".txt", ".text", ".md", ".html", ".htm"}
DELIMITED_SUFFIXES = {".csv", ".tsv", ".tab"}
JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
_READABLE_SUFFIXES = TEXT_SUFFIXES | DELIMITED_SUFFIXES | JSON_SUFFIXES | WORKBOOK_SUFFIXES | {".parquet"}


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # its path below the folder that holds all the inputs; used in messages and ids
    in_folder: bool = False  # found by walking a folder, where a text file is one document

    @property
    def suffix(self) -> str:
        return _suffix(self.name)

    def open(self) -> AbstractContextManager[BufferedReader]:
        if self.path == STANDARD_INPUT:
            return nullcontext(cast(BufferedReader, sys.stdin.buffer))
        try:
            return self.path.open("rb")
        except OSError as error:
            raise InputError(f"Cannot read {self.path}: {error.strerror}. Check the file's permissions.") from None

    def fingerprint(self) -> str:
        """A hash of the content, and of how it is read."""
        digest = xxhash.xxh3_128(f"{self.suffix} {self.in_folder} ".encode())
        with self.open() as file:
            while block := file.read(1 << 20):
                digest.update(block)
        return digest.hexdigest()


def resolve_inputs(inputs: Sequence[Path], spool: Path, skip: Sequence[Path] = ()) -> list[Source]:
    """The files to read, each of which can be read again: pipes are copied into the folder `spool`."""
    sources = find_sources(inputs, skip)
    return [
        _spooled(source, spool / f"pipe-{place}") if source.path == STANDARD_INPUT or _is_pipe(source.path) else source
        for place, source in enumerate(sources)
    ]


def find_sources(inputs: Sequence[Path], skip: Sequence[Path] = ()) -> list[Source]:
    """Every file once, in the order given; those of a folder or glob are in order of name."""
    if not inputs:
        raise InputError("No input. Name a file, a folder or `-` for standard input, or set data.input_path.")
    skipped = {path.resolve() for path in skip}
    found: dict[Path, bool] = {}
    roots = []
    for given in inputs:
        if given == STANDARD_INPUT:
            found[given] = False
            continue
        root, files = _expand(Path(os.path.abspath(given.expanduser())), skipped)  # noqa: PTH100 - links keep their names
        roots.append(root)
        found |= files
    common = os.path.commonpath(roots) if len({root.anchor for root in roots}) == 1 else None
    return [Source(path, _name(path, common), in_folder) for path, in_folder in found.items()]


def _expand(given: Path, skipped: set[Path]) -> tuple[Path, dict[Path, bool]]:
    """The folder that names start from, and for each file whether a folder led to it."""
    if os.path.isdir(given):  # noqa: PTH112 - unlike Path's, it never raises
        return given, dict.fromkeys(_readable_files(given, skipped), True)
    if os.path.exists(given):  # noqa: PTH110
        return given.parent, {given: False}
    root = Path(*takewhile(lambda part: not glob.has_magic(part), given.parts))
    if root == given:
        raise InputError(f"Input not found: {given}. Check the path, or data.input_path.")
    while root != given.parent and (deeper := root / given.relative_to(root).parts[0]).is_dir():
        root = deeper  # a real folder with brackets in its name
    matches = sorted(glob.glob(str(given.relative_to(root)), root_dir=root, recursive=True))  # noqa: PTH207
    wanted = [root / match for match in matches if not _is_left_out(root / match, skipped, root)]
    files = {path: False for path in wanted if not path.is_dir()}
    files = files or {path: True for folder in wanted for path in _readable_files(folder, skipped)}
    if not files:
        raise InputError(f"No file matches {given}. Check the pattern, or data.input_path.")
    return root, files


def _readable_files(folder: Path, skipped: set[Path]) -> list[Path]:
    readable: list[Path] = []
    others: list[Path] = []
    for path in _walk(folder, skipped):
        (readable if _suffix(path.name) in _READABLE_SUFFIXES else others).append(path)
    if not readable:
        kinds = ", ".join(sorted(_READABLE_SUFFIXES - {""}))
        raise InputError(f"The folder {folder} holds no file to read. Files of these kinds are read: {kinds}.")
    if others:
        log.warning("Left out %d file(s) of other kinds in %s, such as %s", len(others), folder, others[0].name)
    return readable


def _walk(folder: Path, skipped: set[Path]) -> Iterator[Path]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise InputError(f"Cannot read the folder {folder}: {error.strerror}. Check its permissions.") from None
    real_folder = folder.resolve()
    for entry in entries:
        if _is_hidden(entry.name) or real_folder / entry.name in skipped:
            continue
        if entry.is_dir():
            target = Path(entry.path).resolve()
            if target not in skipped and not real_folder.is_relative_to(target):  # a link may lead in a circle
                yield from _walk(folder / entry.name, skipped | {real_folder})
        elif entry.is_file():
            yield folder / entry.name


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"  # ~$ marks the lock of a workbook open in Excel


def _is_left_out(path: Path, skipped: set[Path], root: Path) -> bool:
    real, real_root = path.resolve(), root.resolve()
    return _is_hidden(path.name) or any(
        real.is_relative_to(other) and not real_root.is_relative_to(other) for other in skipped
    )


def _suffix(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


def _name(path: Path, common: str | None) -> str:
    if path == STANDARD_INPUT:
        return STANDARD_INPUT_NAME
    name = (path.relative_to(common) if common else path).as_posix()
    return os.fsencode(name).decode(errors="backslashreplace")  # a name in another encoding is still a valid id


def _is_pipe(path: Path) -> bool:
    return not stat.S_ISREG(path.stat().st_mode)


def _spooled(source: Source, copy: Path) -> Source:
    with source.open() as pipe:
        if pipe.isatty():
            log.info("Reading %s from the keyboard; Ctrl-D ends it", source.name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.touch(mode=0o600)
        with copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
    return replace(source, path=copy)
