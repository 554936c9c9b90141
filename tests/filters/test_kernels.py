"""Footprints and weights that are given as arrays, as scipy takes them."""

import numpy as np
import pytest
from scipy import ndimage

from gridgeom import Grid, HexGrid, VoxelGrid
from gridgeom.filters import dilate, erode, weighted_sum

ONE_VOXEL = VoxelGrid(np.pad([[[True]]], 2))
SQUARES = Grid(np.pad([[True]], 2))


@pytest.mark.parametrize(("make", "shape"), [(Grid, (3, 5)), (VoxelGrid, (3, 1, 5))])
def test_a_kernel_means_what_it_does_in_scipy(make, shape):
    random = np.random.default_rng(0)
    values, kernel = random.integers(1, 99, [7] * len(shape)), random.integers(-2, 3, shape)
    for ours, theirs in ((dilate, ndimage.grey_dilation), (erode, ndimage.grey_erosion)):
        expected = theirs(values, footprint=kernel > 0, mode="constant")
        for footprint in (kernel > 0, (kernel > 0).tolist()):
            assert ours(make(values), footprint=footprint, fill=0) == make(expected)
    for weights in (kernel, kernel.tolist(), kernel / 2, kernel * 0.0):
        expected = ndimage.correlate(
            values * np.ones((), np.array(weights).dtype), weights, mode="constant"
        )
        found = weighted_sum(make(values), weights)
        assert (found, found.array.dtype) == (make(expected), expected.dtype)


def test_a_boolean_cube_grows_one_voxel_to_27():
    assert dilate(ONE_VOXEL, footprint=np.ones((3, 3, 3), bool)).count(True) == 27


@pytest.mark.parametrize(
    ("grid", "kernel"),
    [
        (ONE_VOXEL, np.ones((3, 3, 3), int)),
        (ONE_VOXEL, ndimage.generate_binary_structure(3, 1).astype(np.uint8)),
        (SQUARES, np.ones((2, 2), int)),
        (SQUARES, [[1, 1], [1, 1]]),
    ],
)
def test_integers_that_look_like_a_kernel_bring_a_warning(grid, kernel):
    with pytest.warns(UserWarning, match="kernel.*bool"):
        dilate(grid, footprint=kernel)


def test_an_array_of_distinct_offsets_brings_none():
    assert dilate(SQUARES, footprint=np.array([[0, 0], [1, 0]])).find_all(True) == [(2, 2), (3, 2)]


@pytest.mark.parametrize(
    ("grid", "footprint", "message"),
    [
        (SQUARES, np.ones((3, 3), int), "kernel.*bool"),
        (ONE_VOXEL, np.ones((3, 3, 3)), "kernel.*bool"),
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
