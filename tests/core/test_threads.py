import itertools

import pytest

from lda_cli.core.threads import run_all, stream_map


def test_results_come_in_order_and_a_stream_reads_little_ahead():
    assert run_all(str, range(5)) == list("01234")
    source = itertools.count()
    assert list(itertools.islice(stream_map(str, source, 3), 5)) == list("01234")
    assert next(source) < 10


def test_a_failure_on_another_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        run_all(lambda n: 1 / n, [1, 0, 2])
    with pytest.raises(ZeroDivisionError):
        list(stream_map(lambda n: 1 / n, [1, 0, 2], 2))
