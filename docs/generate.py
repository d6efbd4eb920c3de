"""Writes the references and the JSON Schema from the code: `python -m docs.generate`. A test fails when they are stale.

With --samples it also refreshes the output and the pictures that the READMEs and the tutorial show.
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

import click

from docs.examples import ROOT
from docs.settings_schema import settings_schema
from lda_cli.cli import lda
from lda_cli.cli.completion import choices
from lda_cli.settings.request import SCHEMA_FILE

NOTE = "Generated from the code by `python -m docs.generate`."


def commands() -> str:
    return "\n".join([f"# Commands\n\n{NOTE}\n", *_help_pages(click.Context(lda, info_name="lda", **_layout(lda)))])


def _layout(command: click.Command) -> dict[str, Any]:
    return command.context_settings | {"terminal_width": 100}


def _help_pages(context: click.Context) -> Iterator[str]:
    yield f"## {context.command_path}\n\n```text\n{context.get_help()}\n```\n"
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            _, command, _ = group.resolve_command(context, [name])
            assert command is not None
            yield from _help_pages(click.Context(command, context, name, **_layout(command)))


def settings() -> str:
    lines = [f"# Settings\n\n{NOTE} [Configuration](configuration.md) says how the file is found and read."]
    for name, section in settings_schema()["definitions"].items():
        lines += [f"\n## {name}\n", "| Key | Default | Meaning |", "| --- | --- | --- |"]
        for key, setting in section["properties"].items():
            default = "`" + json.dumps(setting["default"]).strip('"') + "`" if "default" in setting else ""
            lines.append(f"| `{key}` | {default} | {_meaning(setting)} |")
    return "\n".join(lines) + "\n"


def _meaning(setting: dict[str, Any]) -> str:
    """The description, and the choices if it leaves any out."""
    text, values = setting["description"], choices(setting)
    if all(f"`{value}`" in text or value in ("auto", "true", "false") for value in values):
        return text
    return f"{text} Takes {', '.join(f'`{value}`' for value in values)}."


def schema() -> str:
    return json.dumps(settings_schema(), indent=1, ensure_ascii=False) + "\n"


FILES = {"docs/commands.md": commands, "docs/settings.md": settings, SCHEMA_FILE: schema}

if __name__ == "__main__":
    for name, content in FILES.items():
        (ROOT / name).write_text(content(), encoding="utf-8")
    if "--samples" in sys.argv:
        from docs.samples import refresh

        refresh()
