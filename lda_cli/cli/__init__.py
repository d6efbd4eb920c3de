"""The `lda` command. Each subcommand is the function of its own name in cli/NAME.py, imported when it is called."""

import os
from importlib import import_module

import click

from lda_cli.core.version import __version__

COMMANDS = {
    "init": "Write commented settings, stopwords and a sample.",
    "run": "Find the topics in your text and write the reports.",
    "prepare": "Run up to the dictionary: load, clean, segment, find phrases.",
    "sweep": "Run up to the search for the number of topics.",
    "train": "Run up to training.",
    "export": "Write the reports for the model that was just trained.",
    "tokens": "Show each document as cleaned and segmented.",
    "topics": "Show the topics, or one in depth.",
    "trends": "Show how the topics change over time.",
    "compare": "Set the models of two output folders side by side.",
    "search": "Find the documents that match a query, or an example.",
    "classify": "Learn labels, sentiment or stance, and predict them.",
    "infer": "Give the topic shares of new documents.",
    "update": "Fold new documents into the model.",
    "review": "Apply filled-in review sheets.",
    "rollback": "Go back to an earlier model.",
    "completion": "Print the script for Tab completion in bash, zsh or fish.",
}


class LazyGroup(click.Group):
    """It holds stand-ins, which are enough to list, complete and suggest the commands."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, _, args = super().resolve_command(ctx, args)
        return name, getattr(import_module(f"{__name__}.{name}"), name) if name else None, args


@click.group(
    cls=LazyGroup,
    commands=[click.Command(name, short_help=summary) for name, summary in COMMANDS.items()],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="lda")
@click.option("-q", "--quiet", is_flag=True, help="Print only results, warnings and errors.")
def lda(quiet: bool) -> None:
    """Turn tickets, reviews and news into topics that a business team can read.

    \b
    Examples:
      lda init && lda run             try it on the sample
      lda run tickets.xlsx -k 12      twelve topics, into ./output
      lda topics 3                    one topic in depth
      lda infer new.csv               the topics of new documents

    Exit codes: 0 done, 1 the run failed, 2 bad settings, flags or input, 75 another run holds the output folder.
    """


def main() -> None:
    from lda_cli.cli.process import as_a_command

    if "_LDA_COMPLETE" in os.environ:  # the shell asks what to offer
        import_module(f"{__name__}.completion")
    with as_a_command():
        lda(prog_name="lda")
