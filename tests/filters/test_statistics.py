"""The statistics of zones, windows, bins and whole grids, against Python's own."""

import math
import statistics
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from scipy import ndimage

from gridgeom import Grid, HexGrid, VoxelGrid, square, voxel
from gridgeom.filters import _box_sums, _focal, _morphology, _windows, focal
from gridgeom.regions import zonal
from tests.support import (
    HEX,
    assert_both_ways_agree,
    lattice_of,
    on_every_grid_kind,
    peak_bytes,
    pick,
    random_grid,
)

REFERENCES = {
    "count": len,
    "sum": sum,
    "mean": lambda values: float(sum(map(Fraction, values)) / len(values)),
    "std": lambda values: statistics.pstdev(map(Fraction, values)),
    "min": min,
    "max": max,
    "median": statistics.median,
    "mode": lambda values: min(statistics.multimode(values)),
}
CHOICES = [
    [True, False],
    np.uint8([0, 1, 254, 255]),
    np.array([-128, 127, 3], ">i2"),
    [-(10**9), 0, 5, 10**12],
    np.float32([0.5, -2, 7, np.nan]),
    [0.1, 0.2, np.nan, 1e6],
]
on_every_statistic = pytest.mark.parametrize("statistic", REFERENCES)


def reference(statistic, values):
    kept = [value for value in values if value is not None and value == value]
    return REFERENCES[statistic](kept) if kept or statistic in ("count", "sum") else math.nan


def same(found):
    return pytest.approx({key: float(value) for key, value in found.items()}, nan_ok=True)


def footprints(grid, random):
    lattice = lattice_of(grid)
    yield lattice.origin.disk(1)
    yield [pick(random, lattice.origin.disk(4)) for _ in range(random.integers(1, 7))]
    if lattice is not HEX:
        yield lattice.module.Box(*random.integers(-5, 6, (2, len(lattice.origin))).tolist())


@on_every_grid_kind
@on_every_statistic
def test_a_window_has_the_statistic_of_its_cells(kind, statistic, monkeypatch):
    random = np.random.default_rng([len(kind), ord(kind[-1]), len(statistic)])
    # Small tiles make even a small grid take several.
    monkeypatch.setattr(_windows, "_LISTED", 50)
    # With these limits, some small boxes are listed and some are not.
    monkeypatch.setattr(_focal, "_MOST_LISTED", 12)
    monkeypatch.setattr(_morphology, "_LARGEST_LISTED_BOX", 12)
    for choices in CHOICES:
        grid = random_grid(kind, random, choices, most=3 if kind == "voxel" else 7)
        for footprint in footprints(grid, random):
            found, steps = focal(grid, statistic, footprint=footprint), set(footprint)
            expected = {
                c: reference(statistic, [grid.get(c + s) for s in steps]) for c in grid.keys()
            }
            assert {c: float(found.get(c, math.nan)) for c in grid.keys()} == same(expected)
            assert set(found.keys()) <= set(grid.keys())


@on_every_grid_kind
@on_every_statistic
def test_a_zone_has_the_statistic_of_its_cells(kind, statistic):
    random = np.random.default_rng([len(kind), ord(kind[-1]), len(statistic)])
    names = [[-1, 0, 9], ["a", "b"], ["sea", "land"], [1.5, np.nan], np.array([None, "a"]), [True]]
    for choices, labels in zip(CHOICES, names, strict=True):
        grid = random_grid(kind, random, choices)
        zones, members = grid.with_array(random.choice(labels, grid.array.shape)), {}
        for cell, zone in zones.items():
            if zone == zone:
                members.setdefault(zone, []).append(grid[cell])
        found = {k: float(v) for k, v in zonal(grid, zones, statistic=statistic).items()}
        assert found == same({k: reference(statistic, values) for k, values in members.items()})


@on_every_grid_kind
@pytest.mark.parametrize("statistic", ["sum", "mean", "min", "max"])
def test_a_whole_grid_has_the_statistic_of_its_cells(kind, statistic):
    random = np.random.default_rng(0)
    for choices in [*CHOICES, [np.nan]]:
        grid = random_grid(kind, random, choices)
        found, expected = getattr(grid, statistic)(), reference(statistic, grid.values())
        assert same({0: expected}) == {0: float(found)}
        assert type(found) in (bool, int, float)


def test_a_bin_has_a_standard_deviation_that_a_large_mean_does_not_spoil():
    values = [1e9 + 1, 1e9 + 3, 7]
    found = square.Layout().bin_grid([(0, 0), (0, 0), (1, 0)], values, statistic="std")
    assert list(found.values()) == [1, 0]


@pytest.mark.parametrize("statistic", ["median", "mode"])
@pytest.mark.parametrize("size", [1, 2, 3, 8, 13, 33, 70])
def test_a_sorting_network_agrees_with_listing(statistic, size, monkeypatch):
    random = np.random.default_rng(size)
    monkeypatch.setattr(_windows, "_CHUNK_BYTES", 24)
    for kind in ("square", "odd-r", "even-q", "voxel"):
        for choices in ([-np.inf, np.inf, np.nan, *range(9)], np.uint8([0, 7, 255]), [True, False]):
            grid = random_grid(kind, random, choices, most=7)
            footprint = lattice_of(grid).origin.disk(5)[-size:]
            work = partial(focal, grid, statistic, footprint=footprint)
            assert_both_ways_agree(lambda work=work: dict(work()), _focal)


@on_every_statistic
def test_a_footprint_can_be_an_iterator(statistic):
    found = focal(Grid([[1, 2, 4, 8]]), statistic, footprint=iter([(0, 0), (2, 0)]))
    expected = [reference(statistic, values) for values in ([1, 4], [2, 8], [4], [8])]
    assert list(found.values()) == pytest.approx(expected)


@pytest.mark.parametrize("dtype", [int, float])
def test_box_sums_are_the_same_compiled_or_not(dtype):
    random = np.random.default_rng(0)
    for _ in range(20):
        grid = random_grid("voxel", random, (99 * random.normal(size=9)).astype(dtype))
        box = voxel.Box(*random.integers(-5, 6, (2, 3)).tolist())
        work = partial(focal, grid, "sum", footprint=box)
        assert_both_ways_agree(lambda work=work: work().array, _box_sums)


def test_a_kernel_is_a_footprint_as_in_scipy():
    values = np.random.default_rng(0).random((20, 30))
    for kernel in (np.ones((3, 5), bool), np.tri(5, dtype=bool)):
        expected = ndimage.median_filter(values, footprint=kernel, mode="wrap")
        assert (
            focal(Grid(values, wrap="xy"), "median", footprint=kernel).array.tolist()
            == expected.tolist()
        )


@pytest.mark.parametrize("odd", [1e300, np.inf, -np.inf])
@pytest.mark.parametrize("statistic", ["sum", "mean", "std"])
@pytest.mark.parametrize("wrap", [None, "xy"])
def test_a_huge_value_spoils_no_window_that_does_not_hold_it(odd, statistic, wrap):
    grid = Grid(np.random.default_rng(0).random((20, 20)), wrap=wrap)
    for footprint in (square.Box((-2, -2), (2, 2)), square.SquareCoord(0, 0).ring(2)):
        before, spoiled = focal(grid, statistic, footprint=footprint), grid.copy()
        spoiled[9, 9] = odd
        after = focal(spoiled, statistic, footprint=footprint)
        changed = {cell for cell in grid if before[cell] != after[cell]}
        assert changed == {cell + (9, 9) for cell in footprint}  # noqa: RUF005


def test_sums_of_integers_are_exact():
    grid = Grid([[2**62 + 1, 2**62, -(2**62)]])
    assert grid.crop((0, 0), (1, 0)).sum() == 2**63 + 1
    assert zonal(grid, Grid([[0, 0, 1]]), statistic="sum") == {0: 2**63 + 1, 1: -(2**62)}
    for footprint in (square.Box((-2, 0), (2, 0)), [(x, 0) for x in (-2, -1, 0, 1, 2, 9)]):
        assert set(focal(grid, "sum", footprint=footprint).values()) == {2**62 + 1}
    with pytest.raises(OverflowError):
        focal(grid, "sum")


@pytest.mark.parametrize("wrap", [None, "xy"])
def test_a_deviation_over_a_box_is_accurate_far_from_zero(wrap):
    random = np.random.default_rng(0)
    steps = Grid(random.integers(2, size=(40, 45)), wrap=wrap, mask=random.random((40, 45)) < 0.8)
    box, cells = square.Box((-15, -15), (15, 15)), list(steps)[::37]
    found = focal(steps + 1e9, "std", footprint=box)[cells]
    windows = [steps[steps.intersection([cell + offset for offset in box])] for cell in cells]
    assert found == pytest.approx([window.std() for window in windows], rel=1e-13)


@pytest.mark.parametrize(
    ("statistic", "expected"), [("min", 1), ("max", 4), ("median", 2.5), ("std", 1.25**0.5)]
)
def test_a_box_far_larger_than_the_grid_is_not_listed(statistic, expected):
    box = square.Box((-(10**8), -(10**30)), (10**8, 10**30))
    found = focal(Grid([[1, 2], [3, 4]]), statistic, footprint=box)
    assert list(found.values()) == pytest.approx([expected] * 4)


def test_a_box_may_be_of_any_size():
    box = square.Box((-(10**8), -(10**30)), (10**8, 10**30))
    assert set(focal(Grid([[1, 2], [3, 4]]), "mean", footprint=box).values()) == {2.5}
    counts = focal(Grid([[1, 2], [3, 4]], wrap="x"), "count", footprint=box)
    assert set(counts.values()) == {2 * (2 * 10**8 + 1)}


@pytest.mark.parametrize("statistic", ["median", "std"])
@pytest.mark.parametrize("width", [61, 101])
def test_memory_does_not_grow_with_the_footprint_times_the_grid(statistic, width):
    row, box = Grid(np.zeros((1, 200_000))), square.Box((1, 0), (width, 0))
    assert peak_bytes(lambda: focal(row, statistic, footprint=box)) < 8 * row.array.nbytes


def test_zones_may_be_stored_otherwise_or_have_other_missing_cells():
    values = HexGrid([[1, 2], [4, 8]], "odd-r")
    zones = HexGrid.from_cells(dict(zip(values, "abab", strict=True)), scheme="even-r")
    assert zonal(values, zones) == {"a": 2.5, "b": 5}
    holed = Grid([[1, -9999, 4]], mask=[[True, False, True]])
    assert zonal(holed, Grid([[0, 0, 1]]), statistic="min") == {0: 1, 1: 4}
    assert zonal(Grid.from_text("abbc"), Grid([[0, 0, 0, 1]]), statistic="mode") == {0: "b", 1: "c"}


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "same cells", lambda: zonal(Grid([[1, 2]]), Grid([[1]]))),
        (ValueError, "same cells", lambda: zonal(Grid([[1]]), Grid([[1]], origin=(1, 0)))),
        (ValueError, "same cells", lambda: zonal(Grid([[1]]), VoxelGrid([[[1]]]))),
        (TypeError, "zones must be", lambda: zonal(Grid([[1]]), np.ones((1, 1)))),
        (TypeError, "mean needs real numbers", lambda: zonal(Grid([["a"]]), Grid([[1]]))),
        (TypeError, "median needs real numbers", lambda: focal(Grid([["a"]]), "median")),
        (TypeError, "sum needs real numbers", lambda: Grid([["a"]]).sum()),
        (ValueError, "statistic must be", lambda: focal(Grid([[1]]), "majority")),
        (
            TypeError,
            "CubeCoord",
            lambda: focal(HexGrid([[1]], "odd-r"), "sum", footprint=square.Box((0, 0), (1, 1))),
        ),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()
