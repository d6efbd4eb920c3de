"""The settings that a command was given, before they are typed. Quick to import: no pydantic."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from lda_cli.core.errors import InputError
from lda_cli.settings.yaml_text import parse_value, read_yaml

SETTINGS_FILE, SCHEMA_FILE = "setting.conf", "setting.schema.json"
DEFAULT_OUTPUT_PATH = Path("output/topics.json")
FOR_INPUT = "for_input"
INPUT, OUTPUT = "data.input_path", "data.output_path"


@dataclass(frozen=True)
class Request:
    """Keys are dotted, as in `model.n_topics`."""

    file: Path | None = None
    values: dict[str, Any] = field(default_factory=dict)  # from the file
    for_input: dict[str, dict[str, Any]] = field(default_factory=dict)  # from the file, by pattern of input name
    overrides: dict[str, Any] = field(default_factory=dict)  # from --set and flags
    folder: Path | None = None  # from -o or -m
    file_was_named: bool = False

    @classmethod
    def read(cls, file: Path | None = None, assignments: Iterable[str] = (), folder: Path | None = None) -> Request:
        """Take the named file, else ./setting.conf if there is one, and `section.key=value` assignments."""
        request = cls(overrides=_parse_assignments(assignments), folder=folder and absolute(folder))
        if file is None and not Path(SETTINGS_FILE).exists():
            return request
        path = absolute(file or Path(SETTINGS_FILE))
        content = _sections(read_yaml(path), str(path))
        patterns = _sections(content.pop(FOR_INPUT, None), f"{path}: {FOR_INPUT}")
        return replace(
            request,
            file=path,
            values=flatten(content),
            for_input={name: flatten(_sections(block, f"{path}: {name}")) for name, block in patterns.items()},
            file_was_named=file is not None,
        )

    def with_flags(self, flags: Mapping[str, Any]) -> Request:
        """Flags that were not given (None or empty) change nothing."""
        given = {key: value for key, value in flags.items() if value not in (None, (), [])}
        return replace(self, overrides=self.overrides | given)

    def merged(self) -> dict[str, Any]:
        """Each key's winning value."""
        values = dict(self.values)
        inputs = (values | self.overrides).get(INPUT) or []
        names = [self.locate(INPUT, path).name for path in (inputs if isinstance(inputs, list) else [inputs])]
        for pattern, block in self.for_input.items():
            if names and all(fnmatch(name, pattern) for name in names):
                values |= block
        return {key: value for key, value in (values | self.overrides).items() if value is not None}

    def locate(self, key: str, path: str | Path) -> Path:
        """Make a setting's path absolute: from the settings file's folder, unless it came from the command line."""
        text = str(path)
        if text == "-":
            return Path(text)
        if self.file is None or key in self.overrides:
            return absolute(Path(text))
        if not text.isprintable() and "\u3000" not in text:
            raise InputError(f"{self.file}: {key} holds a backslash escape. Use forward slashes, or single quotes.")
        return absolute(self.file.parent / os.path.expanduser(text.replace("\\", "/")))  # noqa: PTH111

    @property
    def configured_output_path(self) -> Path:
        """Where the settings put topics.json. A path that does not end in .json names the folder."""
        path = self.locate(OUTPUT, self.merged().get(OUTPUT, DEFAULT_OUTPUT_PATH))
        return path if path.suffix.lower() == ".json" else path / DEFAULT_OUTPUT_PATH.name

    @property
    def output_folder(self) -> Path:
        return self.folder or self.configured_output_path.parent


def absolute(path: Path) -> Path:
    """Unlike Path.expanduser, this leaves a name such as ~$report.xlsx alone."""
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111


def flatten(sections: Mapping[str, Any]) -> dict[str, Any]:
    """{"model": {"n_topics": 8}} becomes {"model.n_topics": 8}, which is accepted too."""
    flat: dict[str, Any] = {}
    for name, content in sections.items():
        if isinstance(content, Mapping) and "." not in name:
            flat |= {f"{name}.{key}": value for key, value in content.items()}
        elif content is not None or "." in name:
            flat[name] = content
    return flat


def _sections(content: Any, origin: str) -> dict[str, Any]:
    if not isinstance(content, dict | None):
        raise InputError(f"{origin} must hold YAML sections, such as `model:` with `n_topics: 20` indented below it.")
    return content or {}


def _parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, value = (part.strip() for part in assignment.partition("="))
        if not (key and equals):
            raise InputError(f"--set {assignment}: write it as section.key=value, such as model.n_topics=20.")
        values |= flatten({key: parse_value(value, f"--set {key}")})
    return values
