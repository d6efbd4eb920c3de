"""Writes the references from the code: `python -m docs.generate`. A test fails when they are stale."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from lda_cli.cli import lda
from lda_cli.settings.schema import Settings

NOTE = "Generated from the code by `python -m docs.generate`."


def commands() -> str:
    return "\n".join([f"# Commands\n\n{NOTE}\n", *_help_pages(click.Context(lda, info_name="lda", **_layout(lda)))])


def _layout(command: click.Command) -> dict[str, Any]:
    return command.context_settings | {"terminal_width": 100}


def _help_pages(context: click.Context) -> Iterator[str]:
    yield f"## {context.command_path}\n\n```text\n{context.get_help()}\n```\n"
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            command = group.get_command(context, name)
            assert command is not None
            yield from _help_pages(click.Context(command, context, name, **_layout(command)))


def settings() -> str:
    lines = [f"# Settings\n\n{NOTE} [Settings and logs](configuration.md) says how the file is found and read."]
    for name, section in Settings():
        lines += [f"\n## {name}\n", "| Key | Default | Meaning |", "| --- | --- | --- |"]
        for key, default in section.model_dump(mode="json").items():
            shown = "" if default in (None, []) else "`" + json.dumps(default).strip('"') + "`"
            lines.append(f"| `{key}` | {shown} | {' '.join(type(section).model_fields[key].description.split())} |")
    return "\n".join(lines) + "\n"


PAGES = {"commands.md": commands, "settings.md": settings}

if __name__ == "__main__":
    for page, content in PAGES.items():
        Path(__file__).with_name(page).write_text(content(), encoding="utf-8")
