"""Carrying a run's settings over to the commands that continue it."""

import os
from collections.abc import Container
from dataclasses import replace
from pathlib import Path
from typing import Any

from lda_cli.settings.request import INPUT, Request
from lda_cli.settings.schema import Settings


def remember(request: Request, settings: Settings) -> dict[str, Any]:
    """As JSON that means the same from any working folder."""
    typed = settings.model_dump(mode="json")
    return {
        # From the output folder first, so that a project that is moved or copied finds its own file.
        "file": [_path_from(request.output_folder, request.file), str(request.file)] if request.file else [],
        "values": request.values,
        "for_input": request.for_input,
        "overrides": {key: typed[key.partition(".")[0]][key.partition(".")[2]] for key in request.overrides},
    }


def recall(remembered: dict[str, Any], folder: Path) -> Request:
    places = [Path(os.path.normpath(folder / place)) for place in remembered["file"]]
    file = next((place for place in places if place.is_file()), places[-1] if places else None)
    return Request(file, remembered["values"], remembered["for_input"], remembered["overrides"], folder)


def resume(then: Request, now: Request, sections: Container[str] | None = None) -> Request:
    """The earlier request, with what has since been edited in its file (in `sections`, or any) and today's flags."""
    if now.file_was_named or (now.file and not then.file and now.configured_output_path.parent == then.folder):
        file = now
    elif then.file and then.file.is_file():
        file = Request.read(then.file)
    else:
        file = then

    def edited(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
        changed = {key: new.get(key) for key in (*old, *new) if old.get(key) != new.get(key)}
        return {key: value for key, value in changed.items() if sections is None or key.partition(".")[0] in sections}

    edits = edited(then.values, file.values)
    # An edit is newer than the flag that once beat it. Another file is no edit, so there the flags stand.
    flags = {key: value for key, value in then.overrides.items() if key not in edits or file.file != then.file}
    blocks = {pattern: then.for_input.get(pattern, {}) for pattern in (*then.for_input, *file.for_input)}
    return replace(
        then,
        file=file.file if sections is None else then.file,
        values=then.values | edits,
        for_input={name: block | edited(block, file.for_input.get(name, {})) for name, block in blocks.items()},
        overrides=flags | now.overrides,
    )


def names_other_input(then: Request, now: Request) -> bool:
    return INPUT in now.merged() and now.merged()[INPUT] != then.merged().get(INPUT)


def _path_from(folder: Path, file: Path) -> str:
    return os.path.relpath(file, folder) if file.drive == folder.drive else str(file)
