"""A committed run: the stage results that it was made from, its model, and how it was asked for."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from lda_cli.store.files import read_json, write_json

RECORD = "record.json"
ASSIGNMENTS = "assignments"  # a folder with every document's topic shares, kept for `lda search`


@dataclass(frozen=True)
class Record:
    trained: str  # when, as local ISO time
    request: dict[str, Any]  # the settings file's values and the flags
    stages: dict[str, str]  # the fingerprint of each stage's inputs
    model: str  # the same in runs that only exported one model again
    mode: int  # the permissions that files with users' text may have
    tidy: bool
    undo: list[list[str]]  # the text of the decisions before and after each review, oldest first

    def save(self, folder: Path) -> None:
        write_json(folder / RECORD, asdict(self))


@dataclass(frozen=True)
class StoredRun:
    folder: Path

    @property
    def number(self) -> int:
        return int(self.folder.name)

    @property
    def model_folder(self) -> Path:
        return self.folder / "model"

    @cached_property
    def record(self) -> Record:
        return Record(**read_json(self.folder / RECORD))
