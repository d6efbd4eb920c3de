"""Things that go wrong, for the `before` argument of the `lda` fixture."""

import os
import resource
import shutil
import signal
import sys
from functools import partial
from itertools import count
from types import SimpleNamespace

_CHANGES = {"os.rename", "os.remove", "os.rmdir", "os.link", "os.mkdir", "os.chmod"}


def signal_at(step, pattern="", number=signal.SIGKILL):
    """Signal this process just before its nth change to the file system at a path that holds `pattern`."""
    left = step
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell starts background jobs with it ignored

    def count_down(event, arguments):
        nonlocal left
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if (event in _CHANGES or writes) and pattern in str(arguments):
            left -= 1
            if left == 0:
                os.kill(os.getpid(), number)

    sys.addaudithook(count_down)


def fill_disk(size):
    """No file can grow beyond this size."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def break_training():
    import lda_cli.models.fit

    lda_cli.models.fit.fit = lambda *_: 1 / 0


def waver_over_k():
    """The sweep prefers its largest k, on no clear evidence."""
    from lda_cli.evaluate import elbow

    elbow.choose = lambda curve, _: (max(curve), "no_elbow")


def break_assignment():
    from lda_cli.core.assignments import Assignments

    Assignments.write = None


def segment_at_most(rows):
    from lda_cli.text.token_files import TokenFiles

    add = TokenFiles.add

    def checked(files, block):
        assert len(block.tokens) <= rows
        add(files, block)

    TokenFiles.add = checked


def count_blocks_sent(path):
    """Write a line for each block that goes to a Dask worker to stay, and for each task on such a block."""
    from lda_cli.core.dask_cluster import Cluster

    def noting(method, word):
        def noted(self, *arguments):
            if (word == "sent" and isinstance(arguments[0], bytes)) or getattr(arguments[1], "__name__", 0) == "_apply":
                with path.open("a") as file:
                    print(word, file=file)
            return method(self, *arguments)

        return noted

    Cluster.send, Cluster.submit = noting(Cluster.send, "sent"), noting(Cluster.submit, "used")


def kill_a_worker_between_passes(pid):
    from lda_cli.text.vocabulary.passes import Passes

    _use_small_chunks()
    _after_call(Passes, "count", 1, partial(os.kill, pid, signal.SIGKILL))


def _after_call(owner, method, number, action):
    original, calls = getattr(owner, method), count(1)

    def watched(*arguments):
        result = original(*arguments)
        if next(calls) == number:
            action()
        return result

    setattr(owner, method, watched)


def _use_small_chunks():
    from lda_cli.text import tokenize

    tokenize.chunks_of = partial(tokenize.chunks_of, characters=2**15)


def die_in(stage, step):
    """A kill after this many blocks of `segmenting` or iterations of `sampling`, with a checkpoint at every third."""
    from lda_cli.core.checkpoints import Checkpoint
    from lda_cli.models.chain import Chain
    from lda_cli.text.token_files import TokenFiles

    _use_small_chunks()
    looks = count(1)
    Checkpoint.is_due = property(lambda _: next(looks) % 3 == 0)
    place = (TokenFiles, "add") if stage == "segmenting" else (Chain, "iterate")
    _after_call(*place, step, partial(os.kill, os.getpid(), signal.SIGKILL))


def kill_workers(while_segmenting, while_sampling):
    from lda_cli.core import checkpoints
    from lda_cli.models.chain import Chain
    from lda_cli.text.token_files import TokenFiles

    _use_small_chunks()
    checkpoints.SECONDS_BETWEEN = checkpoints.WORK_PER_SAVE = 0
    _after_call(TokenFiles, "add", 2, partial(os.kill, while_segmenting, signal.SIGKILL))
    _after_call(Chain, "iterate", 20, partial(os.kill, while_sampling, signal.SIGKILL))


def forbid_drawing_here():
    from lda_cli.models.parts import LocalParts

    LocalParts.draw = None


def forbid_network():
    def refuse(event, arguments):
        assert event not in ("socket.bind", "socket.connect"), arguments

    sys.addaudithook(refuse)
    sys.modules["dask"] = sys.modules["distributed"] = None


def leave_free(disk=2**50, memory=2**50):
    """Report this many bytes as free."""
    import psutil

    shutil.disk_usage = lambda _: SimpleNamespace(free=disk)
    psutil.virtual_memory = lambda: SimpleNamespace(available=memory)
    psutil.swap_memory = lambda: SimpleNamespace(free=0)


def kill_a_segmenter(children_file):
    """Kill one of the processes that segment text, and note the ids of all."""
    import psutil

    from lda_cli.text import tokenize
    from lda_cli.text.token_files import TokenFiles

    def kill():
        children = psutil.Process().children()
        children_file.write_text(" ".join(str(child.pid) for child in children))
        children[0].kill()

    _use_small_chunks()
    tokenize.WORTH_WORKERS = 2**15
    _after_call(TokenFiles, "add", 1, kill)
