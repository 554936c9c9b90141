"""Many threads at once, through every cache that they share. CI also runs these without the GIL."""

import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from gridgeom import Grid, HexGrid, filters, hex, paths, regions, search, sight, square
from tests.support import python

THREADS = 6


def assert_threads_agree(work, count):
    """Threads go first, so that they find the caches empty. Each starts at a different place."""
    barrier = threading.Barrier(THREADS)

    def run(thread):
        barrier.wait()
        order = np.roll(range(count), thread // 2 * 7).tolist()
        return {number: work(number) for number in order}

    with ThreadPoolExecutor(THREADS) as pool:
        found = list(pool.map(run, range(THREADS)))
    assert found == [{number: work(number) for number in range(count)}] * THREADS


@pytest.fixture(autouse=True)
def switch_often():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(before)


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="Python has a GIL")
def test_the_gil_stays_off():
    code = """
import importlib, io, pathlib, sys, gridgeom
package = pathlib.Path(gridgeom.__file__).parent
for path in package.rglob("*.pxd"):
    if path.with_suffix(".py").exists():
        importlib.import_module(".".join(path.with_suffix("").relative_to(package.parent).parts))
gridgeom.Grid.read(io.BytesIO("\\xe9t\\xe9".encode()))
print(sys._is_gil_enabled())
"""
    assert python("-c", code) == (0, "False\n", "")


FIRST_USES = [
    "gridgeom.Grid",
    "gridgeom.paths.Navigator",
    "from gridgeom.hex import CubeCoord; CubeCoord(0, 0, 0).walk('n')",
    "from gridgeom.square import Layout",
    "from gridgeom.voxel.batch import add",
    "from gridgeom.search import count_word",
    "from gridgeom import read_text",
]


@pytest.mark.parametrize("uses", [FIRST_USES[:2], FIRST_USES, FIRST_USES[::-1]])
def test_the_first_use_may_come_from_several_threads_at_once(uses):
    code = f"""
import sys, threading, gridgeom
sys.setswitchinterval(1e-5)
barrier = threading.Barrier({len(uses)})
def run(use):
    barrier.wait()
    exec(use, {{"gridgeom": gridgeom}})
for use in {uses!r}:
    threading.Thread(target=run, args=[use]).start()
"""
    assert python("-c", code) == (0, "", "")


def test_coordinates_and_neighbors():
    grid = Grid(np.arange(81).reshape(9, 9), wrap="xy")

    def work(number):
        # There are more of these than the cache of directions holds.
        steps, cell = ((1, number % 90), "n"), square.SquareCoord(number, -number)
        near = grid.neighbors(cell, directions=steps), cell.neighbors(directions=steps)
        return (
            near,
            grid[cell + square.Direction.SE],
            hex.CubeCoord(0, number, -number).step("ne").rotate(60),
        )

    assert_threads_agree(work, 3000)


def test_whole_grids():
    def work(number):
        random = np.random.default_rng(number)
        heights = random.integers(1, 9, (6 + number % 20, 12))
        grid = HexGrid(heights, "odd-r") if number % 2 else Grid(heights)
        floor, home = grid > 2, grid.origin
        return (
            paths.distance_field(grid, home, turn_cost=number % 3),
            sight.field_of_view(floor, home, radius=5, facing="se", spread=90 + number),
            sight.viewshed(grid, home, eye=2),
            sight.cast_rays(floor, (0, 0), (1, 2)).cells.tolist(),
            filters.dilate(grid, footprint=home.disk(2)),
            filters.nearest(grid, grid > 7),
            regions.label(floor),
            search.count_word(grid.map("abcabcabc"), "abc"),
        )

    assert_threads_agree(work, 40)


@pytest.mark.parametrize(
    "options", [{}, {"diagonal_cost": 2**0.5}, {"turn_cost": 1}, {"stop_at": [(3, 3)]}]
)
@pytest.mark.parametrize("choices", [[True] * 5 + [False], range(1, 10)])
def test_a_shared_navigator(choices, options):
    random = np.random.default_rng(0)
    costs, trips = Grid(random.choice(choices, (30, 30))), random.integers(30, size=(30, 2, 2))
    navigator = paths.Navigator(costs, directions=square.Direction, **options)

    def work(number):
        start, goal = trips[number].tolist()
        return navigator.shortest_path(start, goal), dict(navigator.reachable(start, 4))

    assert_threads_agree(work, len(trips))
