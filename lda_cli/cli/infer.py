from dataclasses import replace
from pathlib import Path

import click

from lda_cli.cli.options import format_option, inputs_argument, uses_run
from lda_cli.settings.request import INPUT, Request


@click.command()
@inputs_argument
@format_option
@uses_run
def infer(request: Request, inputs: tuple[Path, ...], form: str) -> None:
    """Give the topic shares of new documents, from files or (the default) standard input.

    Each document gives a JSON line: id, topic_id (null when it has no known word) and shares, which sum to 1. The text
    is cleaned and segmented as in training. -m also takes a model folder on its own.

    \b
    Examples:
      echo "my parcel never arrived" | lda infer -
      lda infer new.xlsx --format csv > topics.csv
    """
    from lda_cli.pipeline.inference import open_model
    from lda_cli.report.terminal.shares import write_csv_lines, write_json_lines
    from lda_cli.settings.load import load_settings
    from lda_cli.sources.load import stream

    model = open_model(request.output_folder)
    request = replace(request, values=model.columns | request.values)
    settings = load_settings(request.with_flags({INPUT: list(inputs or ["-"])}))
    blocks = model.infer_stream(stream(settings.data.input_path, settings), settings.runtime.worker_count)
    (write_csv_lines if form == "csv" else write_json_lines)(model.topic_ids, blocks)
