"""`lda classify`."""

from pathlib import Path

import click

from lda_cli.cli.options import format_option, inputs_argument, start_log, uses_run
from lda_cli.settings.request import INPUT, Request


@click.group()
def classify() -> None:
    """Learn labels, sentiment or stance from some labelled rows, and give them to the rest.

    \b
    Examples:
      lda classify train tickets.csv --label queue
      lda classify predict new.csv
      lda classify evaluate held_out.csv
    """


@classify.command()
@inputs_argument
@click.option("--label", required=True, metavar="COLUMN", help="The labels. An empty cell marks unlabelled text.")
@click.option("--target", metavar="COLUMN", help="For stance: what each text is for or against.")
@click.option("--neutral", metavar="LABEL", help="The label for no stance.  [default with --target: none or neutral]")
@uses_run
def train(request: Request, inputs: tuple[Path, ...], label: str, target: str | None, neutral: str | None) -> None:
    """Train a classifier into the output folder, and show the words and topics behind each label.

    Unlabelled rows improve it, and so do the topics and documents of a run in that folder.

    \b
    Examples:
      lda run all.csv && lda classify train some.csv --label queue
      lda classify train posts.csv --label stance --target subject --neutral NONE
    """
    from lda_cli.pipeline.classifier_training import train_classifier
    from lda_cli.report.terminal.classification import signs_text

    if target and target.casefold() == label.casefold():
        raise click.UsageError("--target names the column of labels. Name what each text is about, or leave it out.")
    request = request.with_flags({INPUT: list(inputs)})
    start_log(request)
    click.echo(signs_text(train_classifier(request, label, target, neutral).about.signs))


@classify.command()
@inputs_argument
@format_option
@uses_run
def predict(request: Request, inputs: tuple[Path, ...], form: str) -> None:
    """Label documents, from files or (the default) standard input.

    Each gives a JSON line: id, label (null when nothing in the text is known) and confidence, the chance that the
    label is right. To compare topics across labels, list predicted_label in data.group_fields.
    """
    from lda_cli.pipeline.labelling import open_classifier, predictions, read
    from lda_cli.report.terminal.classification import write_predictions

    classifier = open_classifier(request.output_folder)
    write_predictions(predictions(classifier, read(classifier, request, inputs)), form)


@classify.command()
@inputs_argument
@click.option("--label", metavar="COLUMN", help="The true labels.  [default: the column used in training]")
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
@uses_run
def evaluate(request: Request, inputs: tuple[Path, ...], label: str | None, as_json: bool) -> None:
    """Score the classifier on labelled rows that it was not trained on.

    Gives precision, recall and F for each label, a confusion matrix, and the words and topics behind each label.
    """
    from lda_cli.pipeline import labelling
    from lda_cli.report.terminal.classification import scores_text
    from lda_cli.report.terminal.layout import safe_json

    classifier = labelling.open_classifier(request.output_folder)
    column = label or classifier.about.label_column
    scores = labelling.evaluate(classifier, labelling.read(classifier, request, inputs, column), column)
    click.echo(safe_json(scores) if as_json else scores_text(scores))
