"""Remembering which alerts were reported, so that last year's spike does not wake someone every night."""

import os
from typing import Any

from lda_cli.report.files.trends import ALERTS_FILE
from lda_cli.store.files import move, read_json, write_json
from lda_cli.store.meta import Meta
from lda_cli.store.output import OutputFolder


def take_new_alerts(output: OutputFolder, reader: str) -> list[str]:
    """The messages that `reader` has not had. Each has its own memory: a look by day must not silence the night."""
    lineage = Meta.read(output.model).history.lineage  # after --fresh, the same ids mean other topics
    memory = output.private / f"alerts-seen-by-{reader}-{lineage}.json"
    seen = set(read_json(memory)) if memory.exists() else set()
    alerts = {
        f"{alert['kind']} {alert['topic_id']} {alert['window'] if alert['kind'] == 'spike' else ''}": alert
        for alert in read_json(output.path / ALERTS_FILE)
    }
    # A spike near the threshold can come and go, so spikes are remembered for good.
    remembered = {key for key in seen if key.startswith("spike")} | set(alerts)
    if remembered != seen:
        partial = memory.with_suffix(f".{os.getpid()}")
        write_json(partial, sorted(remembered))
        move(partial, memory)
    return [_with_words(alert) for key, alert in alerts.items() if key not in seen]


def _with_words(alert: dict[str, Any]) -> str:
    """A topic's name is from its past; the words say what is happening now."""
    return f"{alert['message']} [{', '.join(alert['words'])}]" if alert["words"] else alert["message"]
