"""The `lda` command. Each subcommand is the function of its own name in cli/NAME.py, imported when it is called."""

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
    "search": "Rank a run's documents by a query, or by likeness to one of them.",
    "classify": "Learn labels, sentiment or stance, and predict them.",
    "infer": "Give the topic shares of new documents.",
    "update": "Fold new documents into the model.",
    "review": "Apply filled-in review sheets.",
    "rollback": "Go back to an earlier model.",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{name}"), name) if name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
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

    with as_a_command():
        lda(prog_name="lda")
