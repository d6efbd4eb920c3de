import os
import platform
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from lda_cli.core.compiled import Kernel
from lda_cli.models import parts
from lda_cli.models.fit import fit
from lda_cli.models.kernels import estep, gibbs, lanes, splits, tallies
from tests.command import ROOT
from tests.models import lane_operations
from tests.models.drawn import drawn, settings_of


def test_vector_operations_give_the_bits_of_their_plain_versions():
    lane_operations.compare()


@pytest.mark.parametrize("processor", ["generic", "haswell"])
def test_other_processors_give_the_same_bits(processor, tmp_path):
    cpu = Path("/proc/cpuinfo")
    if processor == "haswell" and not (platform.machine() == "x86_64" and cpu.exists() and "avx2" in cpu.read_text()):
        pytest.skip("this processor cannot run AVX2 code")
    environment = os.environ | {"NUMBA_CPU_NAME": processor, "NUMBA_CPU_FEATURES": "", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-m", lane_operations.__name__], cwd=ROOT, env=environment, check=True)


def test_locate_finds_the_lane_and_skips_empty_ones():
    values = np.array([0, 2, 0, 0, 3, *[0] * 10, 1], np.float32)
    found = [lanes.locate(values, np.float32(target)) for target in (0, 1.5, 2, 4.5, 5.5)]
    assert found == [(1, 0), (1, 1.5), (4, 0), (4, 2.5), (15, 0.5)]


@pytest.mark.parametrize(("k", "exact_tokens", "live_tokens"), [(3, 10**6, 10**6), (7, 0, 10**6), (18, 0, 0)])
def test_kernels_give_the_bits_of_their_source_run_by_python(monkeypatch, k, exact_tokens, live_tokens):
    calls = Counter()

    def both(kernel, *arguments):
        calls[kernel] += 1
        if calls[kernel] not in (1, 2, 30):
            return kernel.compiled(*arguments)
        copies = [argument.copy() if isinstance(argument, np.ndarray) else argument for argument in arguments]
        with np.errstate(over="ignore"):  # hashes wrap around
            expected = kernel.plain(*copies)
        result = kernel.compiled(*arguments)
        np.testing.assert_equal(result, expected, kernel.__name__)
        for argument, copy in zip(arguments, copies, strict=True):
            assert np.asarray(argument).tobytes() == np.asarray(copy).tobytes(), kernel.__name__
        return result

    monkeypatch.setattr(Kernel, "__call__", both)
    monkeypatch.setattr(parts, "EXACT_TOKENS", exact_tokens)
    monkeypatch.setattr(parts, "LIVE_TOKENS", live_tokens)
    fit(drawn(3, 24, 14, n_words=60)[0], k, settings_of(iterations=160))
    assert {gibbs.resample, estep.fit_documents, tallies.add_merge_losses, splits.find_leanings} <= set(calls)
