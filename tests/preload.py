"""Imported once by the process that test commands are forked from."""

import os
from importlib import import_module

os.environ["OPENBLAS_NUM_THREADS"] = "1"

for name in ("click", "yaml", "pydantic", "pandas", "pyarrow.compute", "openpyxl", "jinja2", "rich.table", "gensim"):
    import_module(name)

# Numba fills its tables on the first call of any kernel.
import_module("numba.core.registry").cpu_target.target_context.refresh()
