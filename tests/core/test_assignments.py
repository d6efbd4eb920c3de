import numpy as np
import pytest

from lda_cli.core import assignments
from lda_cli.core.assignments import Assignments


@pytest.mark.parametrize("seed", range(30))
def test_stored_shares_keep_what_matters(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(assignments, "BLOCK_CELLS", 100)
    rng = np.random.default_rng(seed)
    k, floor = rng.choice([1, 2, 7, 300]), rng.choice([0, 0.05, 0.9])
    dense = rng.dirichlet(np.full(k, rng.choice([0.05, 50])), 40).astype(np.float32)
    dense[rng.random(40) < 0.2] = 0
    dense[3] = 1 / k
    ids = rng.permutation(k).tolist()
    stored = Assignments.write(tmp_path, ids, np.split(dense, np.sort(rng.integers(0, 41, 4))), floor)
    assert (len(stored), stored.topic_ids) == (40, ids)

    columns, shares = stored.main()
    assert columns.tolist() == np.where(dense.any(axis=1), dense.argmax(axis=1), -1).tolist()
    assert shares.tolist() == dense.max(axis=1).tolist()
    assert stored.main(5, 9)[0].tolist() == columns[5:9].tolist()
    assert all((np.diff(row) <= 1e-9).all() for row in np.split(stored.shares, stored.offsets[1:-1]))

    restored = np.concatenate([block for _, block in stored.blocks()])
    assert np.array_equal(restored[dense >= max(floor, 1e-30)], dense[dense >= max(floor, 1e-30)])
    np.testing.assert_allclose(restored.sum(axis=1), dense.sum(axis=1), atol=1e-5)
    assert np.abs(restored - dense).max() <= 0.2 / k
