"""The collapsed Gibbs sampler's inner loops.

They work on spans: runs of a few whole documents, given as rows of (first, stop). Every matrix is flat, with rows
padded to `width` topics. Indices are cast to unsigned, which spares Numba its check for negative ones.
"""

import numpy as np
from numpy import float32, int64, uint32, uint64

from lda_cli.models.kernels.lanes import (
    LANES,
    fill,
    lane_kernel,
    larger,
    load,
    locate,
    only,
    prefetch,
    store,
    total,
)

SPAN_DOCUMENTS = 32
PIECE = 256  # tokens whose draws are interleaved
STRIDE = 8  # every eighth token is drawn against the same counts: in a short document, only one
LOG_OF_A_BIT = float(np.log(2)) / 2**23  # what the last bit of a float32 adds to its logarithm, on average
ALL, UNIT, WEIGHT, COUNT, OWN, ELSEWHERE, TOTAL, TARGET = range(0, 8 * PIECE, PIECE)


@lane_kernel
def resample(
    spans: np.ndarray,
    offsets: np.ndarray,
    tokens: np.ndarray,
    topics: np.ndarray,
    counts: np.ndarray,
    sizes: np.ndarray,
    alpha: np.ndarray,
    beta: float,
    seed: int,
    stride: int,
    live: bool,
    moves: np.ndarray,
    growth: np.ndarray,
) -> tuple[int, int]:
    """Draw a new topic for each token. Return the number of moves written, and the summed bits of the draws' totals.

    When `live`, `counts` (words by topics) and `sizes` follow the draws. Otherwise they are only read, and each move
    is written to `moves` as the cell that it leaves and the cell that it enters, and added to `growth`.

    Most tokens keep their topic, so a draw has two parts: whether the token moves, which takes one dot product, and
    where to. Draws that share a state of the counts do not wait for each other, and the processor overlaps them.
    """
    width, last = len(alpha), len(tokens) - 1
    smoothing, all_smoothing = float32(beta), float32(beta * (len(counts) // width))
    unit = np.empty(width, float32)
    for t in range(width):
        unit[t] = float32(1) / (float32(sizes[t]) + all_smoothing)
    held = np.zeros(SPAN_DOCUMENTS * width, np.int32)  # each document's tokens by topic
    weights = np.empty(SPAN_DOCUMENTS * width, float32)  # (held + alpha) * unit
    longest = 0
    for s in range(len(spans)):
        longest = max(longest, offsets[spans[s, 1]] - offsets[spans[s, 0]])
    homes = np.empty(longest, np.uint32)  # where each token's document starts in those two
    uniforms, lane_sums = np.zeros(PIECE + LANES, float32), np.zeros(PIECE * LANES, float32)
    notes, movers = np.ones(8 * PIECE, float32), np.empty(PIECE, int64)  # eight notes on each draw of a group
    choices = np.empty(PIECE, int64)
    note_bits = notes.view(np.int32)
    n_moves, bit_sum = 0, int64(0)

    for s in range(len(spans)):
        first, stop = spans[s, 0], spans[s, 1]
        begin, end = offsets[first], offsets[stop]
        for d in range(first, stop):
            home = (d - first) * width
            for j in range(offsets[d], offsets[d + 1]):
                homes[uint64(j - begin)] = home
                held[uint64(home + topics[uint64(j)])] += 1
        for home in range(0, (stop - first) * width, width):
            for t in range(0, width, LANES):
                store(weights, home + t, (load(held, home + t) + load(alpha, t)) * load(unit, t))

        for piece in range(begin, end, PIECE):
            piece_end, drawn = min(end, piece + PIECE), 0
            # Random numbers are hashes of the seed and the position, so they are the same whoever draws them.
            key = uint64(seed) + uint64(piece) * uint64(0x9E3779B97F4A7C15)
            key = (key ^ (key >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
            key = (key ^ (key >> uint64(27))) * uint64(0x94D049BB133111EB)
            for i in range(piece_end - piece):
                bits = uint32(uint32(key >> uint64(32)) + uint32(i) * uint32(key | uint64(1)))
                bits = uint32(uint32(bits ^ (bits >> uint32(16))) * uint32(0x7FEB352D))
                bits = uint32(uint32(bits ^ (bits >> uint32(15))) * uint32(0x846CA68B))
                uniforms[i] = float32(np.int32(bits >> uint32(8))) * float32(2.0**-24)

            for phase in range(min(stride, piece_end - piece)):
                ahead = 1 if phase < stride - 1 else PIECE - phase
                n, j = 0, piece + phase
                while j < piece_end:
                    coming = int64(tokens[uint64(min(j + ahead, last))]) * width
                    row, home = int64(tokens[uint64(j)]) * width, int64(homes[uint64(j - begin)])
                    sums, t = fill(0), 0
                    while t < width:
                        prefetch(counts, coming + t)
                        sums = sums + load(weights, home + t) * (load(counts, row + t) + fill(beta))
                        t += LANES
                    store(lane_sums, n * LANES, sums)
                    old = int64(topics[uint64(j)])
                    notes[uint64(ALL + n)], notes[uint64(UNIT + n)] = total(sums), unit[uint64(old)]
                    notes[uint64(WEIGHT + n)] = weights[uint64(home + old)]
                    note_bits[uint64(COUNT + n)] = counts[uint64(row + old)]
                    n, j = n + 1, j + stride

                # Those sums count each token as evidence for its own topic. Take it out.
                for i in range(0, n, LANES):
                    weight, count, one = load(notes, WEIGHT + i), load(note_bits, COUNT + i), load(notes, UNIT + i)
                    own = weight * (count + fill(beta))
                    elsewhere = larger(load(notes, ALL + i) - own, fill(0))
                    staying = (weight - one) * (count - fill(1) + fill(beta)) / larger(fill(1) - one, fill(1e-6))
                    store(notes, OWN + i, own)
                    store(notes, ELSEWHERE + i, elsewhere)
                    store(notes, TOTAL + i, elsewhere + staying)
                    store(notes, TARGET + i, (elsewhere + staying) * load(uniforms, drawn + i))
                drawn += n
                n_movers = 0
                for i in range(n):
                    bit_sum += note_bits[uint64(TOTAL + i)]
                    movers[uint64(n_movers)] = i
                    n_movers += notes[uint64(TARGET + i)] < notes[uint64(ELSEWHERE + i)]

                for m in range(n_movers):
                    i = movers[m]
                    old = int64(topics[uint64(piece + phase + i * stride)])
                    sums = load(lane_sums, i * LANES) - only(notes[uint64(OWN + i)], old & (LANES - 1))
                    choices[m], notes[uint64(TARGET + i)] = locate(sums, notes[uint64(TARGET + i)])

                for m in range(n_movers):
                    i = movers[m]
                    j = piece + phase + i * stride
                    row, home = int64(tokens[uint64(j)]) * width, int64(homes[uint64(j - begin)])
                    old, rest = int64(topics[uint64(j)]), notes[uint64(TARGET + i)]
                    t = new = choices[m]
                    while t < width - LANES:
                        weight = weights[uint64(home + t)] * (float32(counts[uint64(row + t)]) + smoothing)
                        rest -= weight * float32(t != old)
                        new += LANES * (rest >= 0)
                        t += LANES
                    choices[m] = new if alpha[uint64(new)] > 0 else old  # rounding can reach the padding

                for m in range(n_movers):
                    j, new = piece + phase + movers[m] * stride, choices[m]
                    row, home = int64(tokens[uint64(j)]) * width, int64(homes[uint64(j - begin)])
                    old = int64(topics[uint64(j)])
                    topics[uint64(j)] = new
                    held[uint64(home + old)] -= 1
                    held[uint64(home + new)] += 1
                    if live:
                        for topic, change in ((old, -1), (new, 1)):
                            counts[uint64(row + topic)] += change
                            sizes[uint64(topic)] += change
                            unit[uint64(topic)] = float32(1) / (float32(sizes[uint64(topic)]) + all_smoothing)
                    else:
                        moves[uint64(2 * n_moves)], moves[uint64(2 * n_moves + 1)] = row + old, row + new
                        growth[uint64(old)] -= 1
                        growth[uint64(new)] += 1
                        n_moves += 1
                    at, to = uint64(home + old), uint64(home + new)
                    weights[at] = (float32(held[at]) + alpha[uint64(old)]) * unit[uint64(old)]
                    weights[to] = (float32(held[to]) + alpha[uint64(new)]) * unit[uint64(new)]
        held[: (stop - first) * width] = 0
    return n_moves, int(bit_sum)


def summed_logs(bit_sum: int, n: int) -> float:
    """A float's bits, read as an integer, are nearly its logarithm; the error averages out over many draws."""
    exponent_bias, mean_error = 127, 0.0573
    return (bit_sum - (exponent_bias - mean_error) * n * 2**23) * LOG_OF_A_BIT
