"""Logging as logging.conf describes it, from any working folder and never into piped data."""

import logging
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from lda_cli.core.bundled import bundled
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.core.typed_text import read_typed_text

LOGGING_FILE = "logging.conf"


class _Console:
    """Whatever is standard error just now: a progress bar replaces it, to keep lines above itself."""

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.__stderr__ if sys.stderr is self else sys.stderr, name)


def log_to_console(quiet: bool) -> None:
    """For commands that change nothing, and for any command until its settings are known."""
    handler = logging.StreamHandler(_Console())
    handler.setLevel(logging.WARNING if quiet else logging.NOTSET)
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)


def log_as_configured(settings_file: Path | None, output_folder: Path, level: str | None, quiet: bool) -> None:
    """Follow the logging.conf beside the settings file, else the bundled one. `level` beats the file's own."""
    own = settings_file.with_name(LOGGING_FILE) if settings_file else None
    config = own if own and own.exists() else bundled(LOGGING_FILE)
    folder = settings_file.parent if settings_file else output_folder
    log.handlers, log.propagate = [], True
    try:
        _configure(config, folder)
    except OSError as error:
        log_to_console(quiet)
        if settings_file:  # else the output folder is at fault, and the command will say so
            log.warning("Cannot write the log %s (%s). Going on without it.", error.filename, error.strerror)
    logging.raiseExceptions = False  # a log on a full disk must not bury the message that says so
    if level:
        log.setLevel(level)
    for handler in _handlers():
        if quiet and isinstance(getattr(handler, "stream", None), _Console):
            handler.setLevel(max(handler.level, logging.WARNING))
    # Importing some libraries gives the root logger a handler, which would repeat our lines.
    log.propagate = log.propagate and bool(logging.root.handlers)


def log_to_files(message: str, trace: bool) -> list[str]:
    """Record a failure in the log files alone, and name them."""
    handlers = [handler for handler in _handlers() if isinstance(handler, logging.FileHandler)]
    record = log.makeRecord(log.name, logging.ERROR, "", 0, message, (), sys.exc_info() if trace else None)
    for handler in handlers:
        handler.handle(record)
    return [handler.baseFilename for handler in handlers]


def _handlers() -> list[logging.Handler]:
    return log.handlers + (logging.root.handlers if log.propagate else [])


def _configure(config: Path, folder: Path) -> None:
    from io import StringIO
    from logging.config import fileConfig

    text = read_typed_text(config)
    folder.mkdir(parents=True, exist_ok=True)
    console: Any = _Console()
    while True:
        try:
            with chdir(folder), redirect_stdout(console), redirect_stderr(console):
                return fileConfig(StringIO(text), disable_existing_loggers=False)
        except FileNotFoundError as error:
            Path(error.filename).parent.mkdir(parents=True)
        except OSError:
            raise
        except Exception as error:  # the file's `args` are Python expressions, so anything can go wrong
            problem = f"{type(error).__name__}: {str(error).splitlines()[0]}"
            raise InputError(
                f"{config} is not in logging's fileConfig format ({problem}). Mend or remove it."
            ) from None
