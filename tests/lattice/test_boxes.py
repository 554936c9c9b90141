"""Boxes, against Python's sets."""

import operator
import pickle
from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import Grid, HexGrid, TooLargeError, VoxelGrid, square, strategies, voxel
from gridgeom.square import Box, BoxSet
from tests.support import SQUARE, VOXEL, random_grid

on_both = pytest.mark.parametrize("lattice", [SQUARE, VOXEL], ids=["square", "voxel"])
OPERATORS = operator.and_, operator.or_, operator.sub, operator.xor
COMPARISONS = operator.le, operator.lt, operator.ge, operator.gt, operator.eq, operator.ne


def cells_of(*boxes):
    return {
        cell
        for box in boxes
        for cell in product(*(range(a, b + 1) for a, b in zip(box.low, box.high, strict=True)))
    }


def a_shape(data, lattice, far):
    """A box or a set of boxes, and its cells."""
    some = (strategies.square_boxes if lattice is SQUARE else strategies.voxel_boxes)(radius=3)
    offset = (far, -far, 0)[: len(lattice.origin)]
    boxes = [box + offset for box in data.draw(st.lists(some, max_size=5))]
    return boxes[0] if len(boxes) == 1 else lattice.module.BoxSet(boxes), cells_of(*boxes)


@on_both
@given(data=st.data(), far=st.sampled_from([0, 0, 2**59 - 2, 2**63 - 2, 10**30]))
def test_boxes_obey_the_laws_of_sets(lattice, data, far):
    (a, cells_a), (b, cells_b) = (a_shape(data, lattice, far) for _ in "ab")
    for compare in COMPARISONS:
        assert compare(a, b) is compare(cells_a, cells_b)
        assert compare(a, a | b) is compare(cells_a, cells_a | cells_b)
    for operate in OPERATORS:
        result, cells = operate(a, b), operate(cells_a, cells_b)
        if operate is operator.and_ and type(a) is type(b) is lattice.module.Box:
            assert result == (lattice.module.Box.around(cells) if cells else None)
            continue
        assert list(result) == sorted(cells, key=lambda cell: cell[::-1])
        assert result.area == len(cells) == sum(box.area for box in result.boxes)
        assert bool(result) is bool(cells)
        assert result.bounding_box == (lattice.module.Box.around(cells) if cells else None)
        assert all((cell in result) is (cell in cells) for cell in islice(cells_a | cells_b, 20))
        assert all((cell in a) is (cell in cells_a) for cell in islice(cells_b, 20))
    again = (a - b) | lattice.module.BoxSet(a) & b
    assert again == a == pickle.loads(pickle.dumps(a))
    assert hash(again) == hash(a)


@on_both
def test_many_huge_boxes_added_and_taken_away(lattice):
    random, axes, scale = np.random.default_rng(0), len(lattice.origin), 10**12
    lit, painted = lattice.module.BoxSet(), np.zeros((40,) * axes, dtype=bool)
    for turn, (low, high) in enumerate(np.sort(random.integers(0, 40, (150, 2, axes)), axis=1)):
        box = lattice.module.Box(low * scale, (high + 1) * scale - 1)
        lit = lit | box if turn % 3 else lit - box
        painted[tuple(map(slice, low, high + 1))] = turn % 3
    assert lit.area == int(painted.sum()) * scale**axes
    assert lattice.module.BoxSet([lit, *lit.boxes]) == lit
    assert repr(lit).startswith(f"<BoxSet of {lit.area} cells")


@given(box=st.from_type(Box), boxes=st.from_type(voxel.BoxSet))
def test_a_repr_gives_the_value_back(box, boxes):
    assert eval(repr(box), vars(square)) == box
    assert len(boxes.boxes) > 20 or eval(repr(boxes), vars(voxel)) == boxes


def test_growing_and_moving():
    box = Box((2, 5), (0, 3))
    assert (box.grow(2), box.grow(-1)) == (Box((-2, 1), (4, 7)), Box((1, 4), (1, 4)))
    assert (
        box + "n" == operator.add((0, -1), box) == square.Direction.N + box == Box((0, 2), (2, 4))
    )
    assert square.SquareCoord(1, 1) + box == np.array([1, 1]) + box == Box((1, 4), (3, 6))
    assert (box | box + 3 * square.Direction.E).boxes == (Box((0, 3), (5, 5)),)
    assert box != cells_of(box)
    assert BoxSet() != voxel.BoxSet()


def test_a_huge_box_is_iterated_lazily_and_never_listed():
    huge = Box((0, 0), (10**30, 10**30))
    for shape in (huge, huge - Box((1, 0), (1, 0))):
        assert next(iter(shape)) == (0, 0)
        assert Box.around(shape) == huge
        for listing in (list, np.asarray, Grid.from_cells, square.Layout().to_pixel):
            with pytest.raises(TooLargeError):
                listing(shape)


@pytest.mark.parametrize("kind", ["square", "voxel"])
def test_a_box_reads_and_writes_as_its_cells_do(kind):
    random = np.random.default_rng(1)
    for _ in range(150):
        grid = random_grid(kind, random, np.arange(100))
        ends = grid.origin + random.integers(
            0, np.add(grid.array.shape[::-1], 1), (2, grid.array.ndim)
        )
        box = type(grid.bounding_box)(*ends)
        if not all(cell in grid for cell in box):
            with pytest.raises(IndexError):
                grid[box] = 0
            continue
        assert grid[box].tolist() == [grid[cell] for cell in box]
        assert not np.shares_memory(grid[box], grid.array)
        shaped = np.arange(box.area).reshape(np.subtract(box.high, box.low)[::-1] + 1)
        for value, plain in (
            (7, 7),
            (shaped.ravel(), shaped.ravel()),
            (shaped, shaped.ravel()),
            (grid * 2,) * 2,
        ):
            fast, general = grid.copy(), grid.copy()
            fast[box], general[list(box)] = value, plain
            assert fast == general


def test_a_grid_has_a_bounding_box():
    assert Grid([[1, 2]], origin=(5, -3)).bounding_box == Box((5, -3), (6, -3))
    assert VoxelGrid([[[1]], [[2]]]).bounding_box == voxel.Box((0, 0, 0), (0, 0, 1))


ONE = Box((0, 0), (1, 1))
CROSSING = [(0, 1), (4, 1), (4, 3), (2, 3), (2, 0), (0, 0)]


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, r"\(0, 0\) to \(2, 1\)", lambda: BoxSet.inside([(0, 0), (2, 1), (0, 1)])),
        (ValueError, r"at \(2, 1\)", lambda: BoxSet.inside(CROSSING)),
        (ValueError, "no cells left", lambda: ONE.grow(-1)),
        (ValueError, "at least one", lambda: Box.around([])),
        (ValueError, "or 4", lambda: Grid.full(3, 3, 0).__setitem__(ONE, [1, 2])),
        (ValueError, "does not fit", lambda: Grid.full(3, 3, 0).__setitem__(ONE, 0.5)),
        (TypeError, "integers", lambda: Box((0, 0), (0.5, 1))),
        (TypeError, "2-D boxes", lambda: BoxSet([(0, 0), (1, 1)])),
        (TypeError, "3-D boxes", lambda: voxel.BoxSet(ONE)),
        (TypeError, "unsupported", lambda: ONE & voxel.Box((0, 0, 0), (1, 1, 1))),
        (TypeError, "not supported", lambda: {(0, 0)} >= ONE),
        (TypeError, "SquareCoord", lambda: HexGrid([[1]], "odd-r")[ONE]),
        (AttributeError, "low", lambda: setattr(ONE, "low", (1, 1))),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()
