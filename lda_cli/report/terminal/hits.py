"""Search hits in the terminal."""

import shutil

import click

from lda_cli.analyze.search.query import Hit
from lda_cli.core import labels
from lda_cli.core.printable import clip, one_line
from lda_cli.core.wording import Language
from lda_cli.report.terminal.layout import WIDEST_NAME, WIDEST_TEXT, wrap

_INDENT = " " * 7


def hit_text(hit: Hit, language: Language) -> str:
    """A heading and the snippet, whose matches are bold. click drops the styles from a pipe."""
    about = [f"[{clip(one_line(hit.id), 80)}]"]
    if hit.topic is not None:
        about.append(f"{labels.TOPIC(language)} {hit.topic_id}: {clip(one_line(hit.topic), WIDEST_NAME)}")
    if hit.time:
        about.append(hit.time.partition("T")[0])
    lines, position = [f"{hit.score:.3f}  {'  '.join(about)}"], 0
    for line in wrap(hit.snippet, min(shutil.get_terminal_size().columns, WIDEST_TEXT) - len(_INDENT)):
        start = max(hit.snippet.find(line, position), position)
        position = start + len(line)
        for first, stop in reversed(hit.highlights):
            if first < position and stop > start:
                first, stop = max(first - start, 0), min(stop, position) - start
                line = line[:first] + click.style(line[first:stop], bold=True) + line[stop:]
        lines.append(_INDENT + line)
    return "\n".join(lines)
