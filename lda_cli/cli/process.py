"""How the process behaves: its streams, its signals, and one message and exit code for each way to end."""

import gc
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from lda_cli.core.errors import LdaError


class Stopped(BaseException):
    """A signal asked the command to end. Unlike KeyboardInterrupt, click lets it pass."""


@contextmanager
def as_a_command() -> Iterator[None]:
    # The work is spread over our own threads; those of BLAS would compete, and their count changes the rounding.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = "1"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # cron has no locale
    gc.set_threshold(100_000, 50, 100)  # the default spends a tenth of a small run searching freshly imported modules
    _stop_on_signals()
    try:
        try:
            yield
        finally:
            gc.freeze()  # spares the last search, at exit
            sys.stdout.flush()
    except BrokenPipeError:
        _drop_unwritten_output()
    except Stopped as stop:
        _fail("Stopped before the end. The same command can be run again.", 128 + stop.args[0])
    except LdaError as error:
        _fail(str(error), error.exit_code)
    except MemoryError:
        _fail("Out of memory. Lower dictionary.max_features, runtime.batch_size or runtime.workers.", 1)
    except OSError as error:
        _drop_unwritten_output()
        _fail(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.", 1, trace=True)
    except Exception as error:
        _fail(f"The run failed unexpectedly ({type(error).__name__}: {error}).", 1, trace=True)


def _stop_on_signals() -> None:
    command = os.getpid()

    def stop(number: int, _: object) -> None:
        if os.getpid() != command:  # a forked worker has nothing to clean up
            os._exit(128 + number)
        raise Stopped(number)

    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


def _drop_unwritten_output() -> None:
    """Python would otherwise try to flush it once more on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, code: int, trace: bool = False) -> NoReturn:
    from lda_cli.cli.logs import log_to_files

    files = log_to_files(message, trace)
    if trace and files:
        message += f" The details are in {files[0]}."
    print(
        "Error:", "".join(c if c.isprintable() or c in "\n\u3000" else ascii(c)[1:-1] for c in message), file=sys.stderr
    )
    sys.exit(code)
