"""Runs a script in bash, with an `lda` that hands its arguments to the quickly forked command of tests/command.py.

It finds only the programs in TOOLS, so an example that lacks its `# Needs` mark installs and contacts nothing.
"""

import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from tests.command import run_lda

TOOLS = ("cat", "cp", "cut", "grep", "head", "jq", "mkdir", "sort", "tail", "uniq", "wc")
NETWORK_SETTINGS = ("runtime.scheduler", "classify.encoder")

_PRELUDE = """
set -eo pipefail
exchange=$1 line=$2 PATH=$1
lda() {
    cat > "$exchange/stdin"
    printf '%s\\0' "$PWD" "$@" > "$exchange/call"
    echo >&"$line"
    read -r code <&"$line"
    cat "$exchange/stdout" || true  # `head` may have had enough
    cat "$exchange/stderr" >&2
    return "$code"
}
trap 'printf %s "$PWD" > "$exchange/end"' EXIT
"""


def run_script(script, cwd):
    """Gives the standard output, and the folder in which the script ended. Any failing command fails it."""
    assert not any(key in script for key in NETWORK_SETTINGS), f"Mark this with `# Needs ...`: {script}"
    ours, theirs = socket.socketpair()
    with ours, tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as out:
        exchange = Path(scratch)
        for tool in filter(None, map(shutil.which, TOOLS)):
            (exchange / Path(tool).name).symlink_to(tool)
        with theirs, (exchange / "messages").open("wb") as messages:
            command = ["bash", "-c", _PRELUDE + script, "example", scratch, str(theirs.fileno())]
            streams = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": messages}
            shell = subprocess.Popen(command, cwd=cwd, pass_fds=[theirs.fileno()], **streams)
        while ours.recv(1):
            folder, *arguments = (exchange / "call").read_bytes().decode().split("\0")[:-1]
            result = run_lda(*arguments, cwd=folder, input=(exchange / "stdin").read_bytes())
            (exchange / "stdout").write_bytes(result.stdout.encode())
            (exchange / "stderr").write_bytes(result.stderr.encode())
            ours.sendall(b"%d\n" % result.code)
        assert shell.wait() == 0, f"{script}\n{(exchange / 'messages').read_bytes().decode()[-2000:]}"
        out.seek(0)
        return out.read().decode(), Path((exchange / "end").read_text())
