"""The content of run.json."""

import time
from dataclasses import asdict
from typing import Any

from lda_cli.core.findings import Findings
from lda_cli.core.topics import Fit
from lda_cli.core.version import __version__
from lda_cli.pipeline.stages.documents import Origin
from lda_cli.pipeline.workspace import Workspace
from lda_cli.store.meta import PROGRAM, History
from lda_cli.text.prepare import Prepared

_TIMED = ("load", "segment", "dictionary", "sweep", "train", "analyse", "export")


def summarise(
    space: Workspace, origin: Origin, prepared: Prepared, fit: Fit, history: History, findings: Findings
) -> dict[str, Any]:
    totals, changes = findings.totals, findings.changes
    seconds = {name: space.seconds.get(name, 0.0) for name in _TIMED}
    seconds["total"] = time.perf_counter() - space.started
    chosen = [point for point in findings.sweep.points if point.k == len(fit.topics)] if findings.sweep else []
    return {
        "program": PROGRAM,
        "version": __version__,
        "settings": space.settings.model_dump(mode="json"),
        "inputs": origin.inputs,
        "reading": origin.summary,
        "text": prepared.summary,
        "rows": {
            "documents": totals.documents,
            "trained_on": len(prepared.training_rows),
            "unassigned": totals.unassigned,
            "added_by_update": sum(origin.updates),
        },
        "n_topics": len(fit.topics),
        "stopped_because": fit.stopped_because.en,
        "scores": {
            "coherence": totals.coherence,
            "diversity": totals.diversity,
            "log_likelihood": fit.steps[-1].log_likelihood if fit.steps else None,
            "perplexity": chosen[0].perplexity if chosen else None,
        },
        "sweep": asdict(findings.sweep) if findings.sweep else None,
        "changes": asdict(changes) if changes else None,
        "retired": history.retired,
        "seconds": {name: round(value, 3) for name, value in seconds.items()},
    }
