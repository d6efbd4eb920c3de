"""Things that go wrong, for the `before` argument of the `lda` fixture."""

import os
import resource
import signal
import sys

_CHANGES = {"os.rename", "os.remove", "os.rmdir", "os.link", "os.mkdir", "os.chmod"}


def signal_at(step, pattern="", number=signal.SIGKILL):
    """Signal this process just before its nth change to the file system at a path that holds `pattern`."""
    left = step

    def count(event, arguments):
        nonlocal left
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if (event in _CHANGES or writes) and pattern in str(arguments):
            left -= 1
            if left == 0:
                os.kill(os.getpid(), number)

    sys.addaudithook(count)


def fill_disk(size):
    """No file can grow beyond this size."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def break_training():
    import lda_cli.models.fit

    lda_cli.models.fit.fit = lambda *_: 1 / 0
