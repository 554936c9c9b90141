"""Footprints and weights that are given as arrays, as scipy takes them."""

import numpy as np
import pytest
from scipy import ndimage

from gridgeom import Grid, HexGrid, VoxelGrid
from gridgeom.filters import dilate, erode, weighted_sum
from gridgeom.square import SquareCoord

ONE_VOXEL = VoxelGrid(np.pad([[[True]]], 2))
SQUARES = Grid(np.pad([[True]], 2))


@pytest.mark.parametrize(("make", "shape"), [(Grid, (3, 5)), (VoxelGrid, (3, 1, 5))])
def test_a_kernel_means_what_it_does_in_scipy(make, shape):
    random = np.random.default_rng(0)
    values, kernel = random.integers(1, 99, [7] * len(shape)), random.integers(-2, 3, shape)
    for ours, theirs in ((dilate, ndimage.grey_dilation), (erode, ndimage.grey_erosion)):
        expected = theirs(values, footprint=kernel > 0, mode="constant")
        ones = (kernel > 0).astype(int)
        for footprint in (kernel > 0, (kernel > 0).tolist(), ones, ones.tolist(), ones * 1.0):
            assert ours(make(values), footprint=footprint, fill=0) == make(expected)
    for weights in (kernel, kernel.tolist(), kernel / 2, kernel * 0.0):
        expected = ndimage.correlate(
            values * np.ones((), np.array(weights).dtype), weights, mode="constant"
        )
        found = weighted_sum(make(values), weights)
        assert (found, found.array.dtype) == (make(expected), expected.dtype)


def test_a_kernel_of_ones_grows_one_cell_to_its_size():
    assert dilate(ONE_VOXEL, footprint=np.ones((3, 3, 3), int)).count(True) == 27
    assert dilate(SQUARES, footprint=((0, 1, 0), (1, 1, 1), (0, 1, 0))).count(True) == 5


def test_an_array_of_distinct_offsets_is_no_kernel():
    assert dilate(SQUARES, footprint=np.array([[0, 0], [1, 0]])).find_all(True) == [(2, 2), (3, 2)]
    for one in ((0, 1), [(0, 1)], SquareCoord(0, 1)):
        assert dilate(SQUARES, footprint=one).find_all(True) == [(2, 3)]


@pytest.mark.parametrize(
    ("grid", "footprint", "message"),
    [
        (SQUARES, np.ones((2, 2), int), "offsets, or a kernel"),
        (SQUARES, [[1, 1], [1, 1]], "offsets, or a kernel"),
        (ONE_VOXEL, np.ones((3, 3), int), "offsets, or a kernel"),
        (SQUARES, np.ones((4, 4), int), "odd length"),
        (SQUARES, (3, 3), r"np\.ones.*\[\(3, 3\)\]"),
        (ONE_VOXEL, [3, 3, 3], "size or one offset"),
        (SQUARES, np.array([[0.25, 0.5, 0.25]]), "weighted_sum"),
        (ONE_VOXEL, np.full((3, 3, 3), 2), "weighted_sum"),
        (SQUARES, Grid([[1, 0, 1]], origin=(-1, 0)), "boolean grid"),
        (HexGrid.hexagon(1, fill=0), np.ones((3, 3), int), "on hexes"),
        (SQUARES, np.ones((2, 3), bool), "odd length"),
        (ONE_VOXEL, np.ones((3, 3), bool), "3 axes"),
        (SQUARES, np.zeros((3, 3), bool), "at least one"),
        (SQUARES, [[0, 0], [1]], "one shape"),
        (SQUARES, 3, "footprint takes"),
        (HexGrid.hexagon(1, fill=0), np.ones((3, 3), bool), "on hexes"),
    ],
)
def test_a_bad_kernel_is_an_error(grid, footprint, message):
    with pytest.raises((TypeError, ValueError), match=message):
        erode(grid, footprint=footprint)
