"""A model folder's meta.json: its format version, what the model remembers, and the checksum of every file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from lda_cli.core.errors import InputError
from lda_cli.core.version import __version__
from lda_cli.store.files import digest, digests_in, file_digest, read_json, write_json

FORMAT = 1
META = "meta.json"
PROGRAM = "lda-cli"


class DamagedModelError(InputError):
    def __init__(self, folder: Path, fault: str) -> None:
        remedy = "Restore it with `lda rollback`, or train anew with `lda run --fresh`."
        super().__init__(f"The model in {folder} is damaged: {fault}. {remedy}")


@dataclass(frozen=True)
class History:
    """What outlives any one fit."""

    lineage: str  # the same for as long as topic ids keep their meaning
    next_id: int
    retired: list[dict[str, Any]]  # topic_id, name and top_words of each topic that has ended
    fits: int = 1
    memories: dict[str, list[list[str]]] = field(default_factory=dict)  # words that the topics have had


@dataclass(frozen=True)
class Meta:
    history: History
    text_settings: str  # fingerprints, which tell whether the next run can start from this model
    model_settings: str
    columns: dict[str, Any]  # the settings that named the text and id columns
    documents: int
    topics: list[dict[str, Any]]  # as reported: topic_id, name, automatic_name, share and top_words
    k_chosen_from: list[int] | None = None  # sweep.k_values, if the sweep chose the number of topics
    files: dict[str, str] = field(default_factory=dict)

    def seal(self, folder: Path) -> None:
        """Write meta.json into a folder that is otherwise complete."""
        write_sealed(folder, FORMAT, asdict(self))

    @classmethod
    def verified(cls, folder: Path) -> Meta:
        return cls._of(read_sealed(folder, FORMAT, partial(DamagedModelError, folder)))

    @classmethod
    def read(cls, folder: Path) -> Meta:
        """Without looking at the model's other files."""
        return cls._of(_read_meta(folder, FORMAT, partial(DamagedModelError, folder)))

    @classmethod
    def _of(cls, content: dict[str, Any]) -> Meta:
        content["history"] = History(**content["history"])
        return cls(**{name: content[name] for name in content.keys() & cls.__dataclass_fields__})


def write_sealed(folder: Path, version: int, fields: dict[str, Any]) -> None:
    content = {"program": PROGRAM, "format_version": version, "written_by": __version__}
    content |= fields | {"files": digests_in(folder)}
    write_json(folder / META, content | {"checksum": digest(content)})


def read_sealed(folder: Path, newest: int, damaged: Callable[[str], InputError]) -> dict[str, Any]:
    """meta.json, once its version and every checksum have been checked."""
    content = _read_meta(folder, newest, damaged)
    for name, checksum in content["files"].items():
        if not (folder / name).is_file():
            raise damaged(f"{name} is missing")
        if file_digest(folder / name) != checksum:
            raise damaged(f"{name} does not match the checksum in {META}")
    return content


def _read_meta(folder: Path, newest: int, damaged: Callable[[str], InputError]) -> dict[str, Any]:
    try:
        content = read_json(folder / META)
        version = content["format_version"]
        if version > newest:
            raise InputError(
                f"The model in {folder} has format version {version}, from a newer lda; "
                f"this one reads up to version {newest}. Upgrade lda-cli."
            )
        if content.pop("checksum") != digest(content):
            raise damaged(f"{META} has been changed")
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        raise damaged(f"{META} is missing or not as lda writes it") from None
    return content
