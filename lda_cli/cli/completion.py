"""`lda completion`, and what click's own completion lacks: the settings after --set."""

import json
import re
from typing import Any

import click
from click.shell_completion import BashComplete, CompletionItem, FishComplete, ZshComplete, add_completion_class

from lda_cli.core.bundled import bundled
from lda_cli.settings.request import SCHEMA_FILE


@add_completion_class
class Bash(BashComplete):
    """Bash takes `key=value` for three words, and replaces only the last."""

    source_template = BashComplete.source_template + (
        '_lda() { %(complete_func)s "$@"; [[ $COMPREPLY != *= ]] || compopt -o nospace; }\n'
        "complete -o nosort -F _lda %(prog_name)s\n"
    )

    def get_completion_args(self) -> tuple[list[str], str]:
        args, incomplete = super().get_completion_args()
        *args, incomplete = re.sub("\0=\0?", "=", "\0".join([*args, incomplete])).split("\0")
        return args, incomplete

    def format_completion(self, item: CompletionItem) -> str:
        return f"{item.type},{item.value.partition('=')[2] or item.value}"


class Zsh(ZshComplete):
    source_template = ZshComplete.source_template + (
        '_lda() { %(complete_func)s "$@"; [[ $compstate[nmatches]$compstate[unambiguous] != 1[a-z]*= ]] '
        "|| compstate[insert]=1; }\n"  # no space after `key=`
        "compdef _lda %(prog_name)s\n"
    )


SHELLS = {shell.name: shell for shell in (Bash, Zsh, FishComplete)}


@click.command()
@click.argument("shell", type=click.Choice(list(SHELLS)))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script with which the Tab key completes commands, flags, choices and settings.

    \b
    Examples:
      eval "$(lda completion bash)"     # in ~/.bashrc
      eval "$(lda completion zsh)"      # in ~/.zshrc, after compinit
      lda completion fish | source      # in ~/.config/fish/config.fish
    """
    click.echo(SHELLS[shell](context.find_root().command, {}, "lda", "_LDA_COMPLETE").source(), nl=False)


def complete_assignment(_context: click.Context, _option: click.Parameter, typed: str) -> list[CompletionItem]:
    """A setting's key, then its choices. They come from the JSON Schema, as pydantic is too slow for a key press."""
    sections = json.loads(bundled(SCHEMA_FILE).read_bytes())["definitions"]
    settings = {
        f"{section}.{name}=": setting
        for section, content in sections.items()
        for name, setting in content["properties"].items()
    }
    key, equals, _ = typed.partition("=")
    if equals:
        offers = [CompletionItem(f"{key}={value}") for value in choices(settings.get(f"{key}=", {}))]
    else:
        offers = [CompletionItem(key, help=about["description"].partition(". ")[0]) for key, about in settings.items()]
    return [offer for offer in offers if offer.value.startswith(typed)]


def choices(setting: dict[str, Any]) -> list[str]:
    """The fixed values that a setting of the JSON Schema takes, as they are typed."""
    values = [value for form in setting.get("anyOf", []) for value in form.get("enum", [])]
    return [json.dumps(value).strip('"') for value in values + setting.get("examples", [])]
