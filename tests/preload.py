"""Imported once by the process that test commands are forked from. One small run loads the libraries and kernels."""

import gc
import os
import tempfile
from contextlib import chdir, suppress
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

# A fault here shows more clearly in the test that meets it.
with suppress(Exception), tempfile.TemporaryDirectory() as folder, chdir(folder):
    import lda_cli
    import lda_cli.cli.run
    from tests.support import planted_rows, write_csv

    rows = planted_rows(200) + planted_rows(40, language="zh", first_id=201)
    settings = {"temporal.time_field": "time", "data.group_fields": "region", "runtime.workers": 1}
    lda_cli.run(write_csv(Path("warm.csv"), rows), k=4, settings=settings)
gc.freeze()
