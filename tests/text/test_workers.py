import os
import subprocess
import sys

import pytest

from lda_cli.core.errors import LdaError
from lda_cli.text.workers import Workers


def test_results_come_in_order_from_other_processes():
    with Workers() as workers:
        workers.start(2)
        answers = list(workers.map(eval, [f"({n}, __import__('os').getpid(), print('noise'))" for n in range(20)]))
    assert [n for n, _, _ in answers] == list(range(20))
    assert os.getpid() not in {process for _, process, _ in answers}


@pytest.mark.parametrize(("task", "message"), [("__import__('os')._exit(9)", "died"), ("1 / 0", "ZeroDivisionError")])
def test_a_failed_worker_ends_the_work(task, message):
    with pytest.raises(LdaError, match=message), Workers() as workers:
        workers.start(2)
        list(workers.map(eval, ["1", task, "__import__('time').sleep(600)", "2", "3", "4", "5"]))


def test_an_unguarded_script_works_and_its_workers_end_when_it_is_killed(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("""
import time
from lda_cli.text.workers import Workers
with Workers() as workers:
    workers.start(2)
    print(*workers.map(len, [["a"], ["a", "b"], []]), flush=True)
    time.sleep(600)
""")
    with subprocess.Popen(
        [sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as parent:
        assert parent.stdout.readline() == "1 2 0\n"
        parent.kill()
        # The workers share this stderr, so it closes only when the last of them has ended.
        assert parent.communicate(timeout=60) == ("", "")
