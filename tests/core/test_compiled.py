"""The kernel cache, seen by new processes that run one small kernel from an install that they cannot write to."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import logging
from lda_cli.core.compiled import kernel

logging.basicConfig(level="INFO")
print(kernel(lambda n: n + 1)(41))

import numba
assert not numba.config.CACHE_DIR
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")


@pytest.fixture
def announces_compiling(tmp_path):
    install = tmp_path / "install"
    install.mkdir()
    (install / "program.py").write_text(PROGRAM)
    (install / "__pycache__").touch()  # a file in the folder's place stops root too

    def run(cache):
        environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
        environment["XDG_CACHE_HOME"] = str(cache)
        done = subprocess.run([sys.executable, install / "program.py"], env=environment, capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (0, "42\n"), done.stderr
        return "Compiling" in done.stderr

    return run


def test_only_the_first_run_compiles_and_it_says_so(announces_compiling, tmp_path):
    assert announces_compiling(tmp_path / "cache")
    assert list((tmp_path / "cache" / "lda-cli").rglob("*.nbc"))
    assert not announces_compiling(tmp_path / "cache")


def test_an_upgrade_of_what_a_kernel_may_call_compiles_again(announces_compiling, tmp_path):
    assert announces_compiling(tmp_path / "cache")
    (tmp_path / "install" / "helpers.py").write_text("STEP = 2")
    assert announces_compiling(tmp_path / "cache")


def test_an_unwritable_cache_is_harmless(announces_compiling, tmp_path):
    (tmp_path / "cache").touch()
    assert announces_compiling(tmp_path / "cache")
