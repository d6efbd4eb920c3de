import logging
from types import SimpleNamespace

from lda_cli.core import progress


def test_without_a_terminal_a_line_now_and_then_gives_the_time_left(monkeypatch, caplog):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(progress, "log", logging.getLogger("test_progress"))
    with caplog.at_level(logging.INFO), progress.progress("Segmenting", 150) as advance:
        for _ in range(160):
            clock.now += 1
            advance(1)
    assert caplog.messages == [
        "Segmenting: 20%, about 2 min left.",
        "Segmenting: 40%, about 2 min left.",
        "Segmenting: 60%, about 60 s left.",
        "Segmenting: 80%, about 30 s left.",
    ]
