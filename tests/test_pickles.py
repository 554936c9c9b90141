"""What earlier releases pickled still opens, and no pickle names a private module."""

import pickle
import re
from pathlib import Path

import numpy as np
import pytest

from gridgeom import Grid, HexGrid, VoxelGrid, square, voxel
from gridgeom.hex import CubeCoord, Edge, FlatDirection, Layout, PointyDirection, Vertex
from gridgeom.spiral import HexSpiral, SquareSpiral
from gridgeom.square import Direction, SquareCoord

HERE = Path(__file__).parent


def stored_values():
    """What ``stored/format-1.pickle`` holds. That file is never written again."""
    q, n, ne = CubeCoord(1, 2, -3), CubeCoord(1, 1, -2), CubeCoord(2, 1, -3)
    return [
        SquareCoord(1, -(10**30)),
        q,
        (Direction.NE, FlatDirection.NE, PointyDirection.NE),
        (Edge(q, n), Vertex(q, n, ne), Layout("flat", size=(2, -3), origin=(4, 5))),
        Grid(np.array([["a", "é"]]), origin=(3, -4), wrap="x"),
        HexGrid([[1.5, 2], [3, 4]], "even-r", origin=q, wrap="y", mask=[[True, False], [True] * 2]),
        SquareSpiral(first_index=0, first="n", clockwise=False, center=(1, 2)),
        HexSpiral(first=PointyDirection.E, continuous=True),
        q.walk("n3,se"),
    ]


def test_stored_pickles_still_open():
    stored = pickle.loads((HERE / "stored" / "format-1.pickle").read_bytes())
    assert stored[:6] == stored_values()[:6]
    assert list(map(repr, stored)) == list(map(repr, stored_values()))
    assert stored[-1].heading is None


def later_values():
    """What ``stored/format-1-additions.pickle`` holds. That file is never written again."""
    return [
        voxel.VoxelCoord(1, 2, 3),
        Grid([[1, 2]], origin=(3, 4), mask=[[True, False]]),
        VoxelGrid([[[1.5]], [[2.5]]], origin=(1, 2, 3), wrap="xz"),
        square.Layout(size=(2, -3), origin=(4, 5)),
        Layout.from_tile("pointy", 32, 32, 8, origin=(16, 16)),
        (square.Edge((0, 0), (1, 0)), square.Vertex.around((0, 0))),
    ]


def test_pickles_of_later_kinds_still_open_and_name_no_private_module():
    stored = (HERE / "stored" / "format-1-additions.pickle").read_bytes()
    assert pickle.loads(stored) == later_values()
    assert not re.search(rb"gridgeom\.\w*\.?_", pickle.dumps([stored_values(), later_values()]))


def shape_values():
    """What ``stored/format-1-shapes.pickle`` holds. That file is never written again."""
    box, cuboid = square.Box((1, -2), (10**30, 4)), voxel.Box((1, 2, 3), (4, 5, 6))
    return [box, box - box.grow(-1), cuboid, cuboid | cuboid + voxel.VoxelCoord(1, 1, 1)]


def test_pickles_of_shapes_still_open_and_name_no_private_module():
    assert pickle.loads((HERE / "stored" / "format-1-shapes.pickle").read_bytes()) == shape_values()
    assert not re.search(rb"gridgeom\.\w*\.?_|numpy", pickle.dumps(shape_values()))


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_stored_values_pickle_again_under_every_protocol(protocol):
    for path in (HERE / "stored").glob("*.pickle"):
        stored = pickle.loads(path.read_bytes())
        again = pickle.loads(pickle.dumps(stored, protocol))
        assert list(map(repr, again)) == list(map(repr, stored))


class Board(Grid):
    pass


def test_a_subclass_of_a_grid_pickles():
    assert type(pickle.loads(pickle.dumps(Board([[1]]).pad(1, 0)))) is Board


def test_a_grid_from_a_later_format_is_refused():
    with pytest.raises(ValueError, match="upgrade"):
        Grid.__new__(Grid).__setstate__({"format": 2})


def test_the_type_of_a_grids_values_is_not_stored():
    stored = pickle.dumps(Grid[int]([[1]]) + 1)
    assert stored == pickle.dumps(Grid([[2]]))
    assert b"_square" not in pickle.dumps(Grid[int]([[1]]))
