"""One small kernel with every vector operation. Run as a module, it compares the two versions."""

import numpy as np

from lda_cli.models.kernels import lanes
from lda_cli.models.kernels.lanes import LANES, fill, load, store

RESULTS = ("load", "load whole", "add", "subtract", "multiply", "divide", "multiply and add", "larger", "only")


@lanes.lane_kernel
def every_operation(floats, whole, target, lane, out, sums):
    lanes.prefetch(floats, 1)
    a, b = load(floats, 1), load(floats, LANES + 1)
    store(out, 0, a)
    store(out, LANES, load(whole, 3))
    store(out, 2 * LANES, a + b)
    store(out, 3 * LANES, a - b)
    store(out, 4 * LANES, a * b)
    store(out, 5 * LANES, a / (b + fill(0.1)))
    store(out, 6 * LANES, a * b + a)
    store(out, 7 * LANES, lanes.larger(a, b))
    store(out, 8 * LANES, lanes.only(target, lane))
    lanes.add_whole(sums, 2, a * fill(1000))
    found, rest = lanes.locate(a, target)
    return lanes.total(a), found, rest


def results(function, seed):
    rng = np.random.default_rng(seed)
    floats = (rng.lognormal(0, 3, 40) * (rng.random(40) < 0.8)).astype(np.float32)
    # Some targets fall on a boundary or past the end.
    target = np.float32(floats[1 : LANES + 1].sum() * rng.choice([0, 1, 1.1, *rng.random(7)]))
    out, sums = np.zeros(len(RESULTS) * LANES, np.float32), rng.integers(0, 2**40, 20)
    total, found, rest = function(floats, rng.integers(0, 2**31, 20, np.int32), target, seed % LANES, out, sums)
    vectors = dict(zip(RESULTS, out.view(np.int32).reshape(-1, LANES).tolist(), strict=True))
    return vectors | {"add_whole": sums.tolist(), "total": float(total), "locate": (found, float(rest))}


def compare():
    for seed in range(200):
        compiled, plain = results(every_operation, seed), results(every_operation.plain, seed)
        assert compiled == plain, [name for name in plain if plain[name] != compiled[name]]


if __name__ == "__main__":
    compare()
