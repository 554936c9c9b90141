"""Each form of the search's loops, against Python's integers."""

from functools import reduce
from operator import and_

import numpy as np
import pytest

import gridgeom
from gridgeom.search import _bit_loops
from tests.search.loops import with_every_kind_of_loop


def as_integer(plane):
    return int.from_bytes(plane.tobytes(), "little")


@with_every_kind_of_loop
@pytest.mark.parametrize("dtype", [np.uint8, np.uint32])
@pytest.mark.parametrize("width", [1, 7, 8, 31, 63, 64, 65, 128, 200])
def test_packing_adds_a_bit_for_each_cell_that_holds_a_code(loops, dtype, width):
    random = np.random.default_rng(width)
    cells = random.choice([0, 1, 65, 127, 128, 255], (5, width)).astype(dtype)
    # There are more than four, two share a plane, and one is what the C pads the cells with.
    codes = np.array([[0, 0], [255, 1], [128, 2], [65, 2], [127, 3]])
    start, row_size = 3, width // 8 + 1
    planes = np.zeros((5, 160), np.uint8)
    planes[:, ::7] = 0b10001
    expected = [as_integer(plane) for plane in planes]
    for code, plane in codes.tolist():
        for row, column in np.argwhere(cells == code).tolist():
            expected[plane] |= 1 << 8 * (start + row * row_size) + column
    assert loops.pack(cells, codes, planes, start, row_size)
    assert [as_integer(plane) for plane in planes] == expected


@with_every_kind_of_loop
@pytest.mark.parametrize("large", [256, 0x161, 0x10061])
def test_packing_notices_a_cell_too_large_for_a_byte_wherever_it_is(loops, large):
    for place in np.ndindex(2, 70):
        cells = np.zeros((2, 70), np.uint32)
        cells[place] = large
        assert not loops.pack(cells, np.array([[0x61, 0]]), np.zeros((1, 32), np.uint8), 0, 9)


@with_every_kind_of_loop
@pytest.mark.parametrize("size", [32, 96, 2080])
def test_shifting_a_plane_is_shifting_its_integer(loops, size):
    planes = np.random.default_rng(size).integers(0, 256, (64, size), np.uint8)
    source = as_integer(planes[0])
    loops.shift(planes, np.array([[0, distance, distance] for distance in range(1, 64)]))
    assert [as_integer(plane) for plane in planes] == [source >> k for k in range(64)]


@with_every_kind_of_loop
@pytest.mark.parametrize("size", [32, 1024, 2080])
@pytest.mark.parametrize("share_set", [0.1, 0.9, 1])
def test_matching_is_the_and_of_the_integers_at_the_offsets(loops, size, share_set):
    random = np.random.default_rng(size)
    planes = np.packbits(random.random((3, 8 * size)) < share_set, axis=1)
    for offset_count in range(2, 15):
        offsets = random.integers(0, 2 * size + 1, (3, offset_count))
        expected = [
            reduce(and_, (as_integer(planes.ravel()[first : first + size]) for first in row))
            for row in offsets
        ]
        counts = [bits.bit_count() for bits in expected]
        found = np.full((3, size), 0xAA, np.uint8)
        assert loops.match(planes, offsets, size, found) == counts
        assert [as_integer(row) for row in found] == expected
        assert loops.match(planes, offsets, size, None) == counts


PLANES = np.zeros((2, 32), np.uint8)
CELLS = np.zeros((2, 9), np.uint8)
CODES = np.array([[0, 1]])


@pytest.mark.skipif(not gridgeom.is_compiled(), reason="only the C could write out of bounds")
@pytest.mark.parametrize(
    ("loop", "arguments"),
    [
        ("pack", (CELLS, CODES, PLANES, 0, 1)),
        ("pack", (CELLS, CODES, PLANES, 21, 2)),
        ("pack", (CELLS, CODES, PLANES, -1, 2)),
        ("pack", (CELLS, CODES + 1, PLANES, 0, 2)),
        ("pack", (CELLS, CODES[:0], PLANES, 0, 2)),
        ("pack", (CELLS[:, ::2], CODES, PLANES, 0, 2)),
        ("pack", (CELLS.astype(np.uint16), CODES, PLANES, 0, 2)),
        ("pack", (CELLS, CODES, PLANES, 0, 2, 9)),
        ("shift", (PLANES, np.array([[0, 1, 2]]))),
        ("shift", (PLANES, np.array([[0, 0, 1]]))),
        ("shift", (np.zeros((2, 33), np.uint8), np.array([[0, 1, 1]]))),
        ("match", (PLANES, np.array([[0, 33]]), 32, None)),
        ("match", (PLANES, np.array([[0, -1]]), 32, None)),
        ("match", (PLANES, np.array([[0, 1]]), 8, None)),
        ("match", (PLANES, np.array([[0, 1]]), 32, PLANES)),
    ],
)
def test_the_c_refuses_arrays_that_do_not_fit(loop, arguments):
    with pytest.raises(ValueError, match="do not fit"):
        getattr(_bit_loops, loop)(*arguments)
