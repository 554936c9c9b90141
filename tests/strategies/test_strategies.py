from collections import Counter

import pytest
from hypothesis import find, given, settings, strategies as st

from gridgeom import AnyGrid, Grid, HexGrid, Walk, strategies
from gridgeom.hex import CubeCoord
from gridgeom.square import SquareCoord
from gridgeom.voxel import VoxelCoord
from tests.public import MADE_BY_THE_LIBRARY, top_level
from tests.support import on_every_lattice, python


@given(grid=strategies.grids(elements=strategies.square_coords()), cell=st.from_type(CubeCoord))
def test_strategies_for_grids_of_cells_and_from_types(grid, cell):
    assert (type(grid[0, 0]), type(cell), sum(cell)) == (SquareCoord, CubeCoord, 0)


def test_strategies_shrink_toward_the_origin():
    assert find(strategies.cube_coords(), any).distance((0, 0, 0)) == 1
    assert find(strategies.square_coords(radius=9), any).distance((0, 0)) == 1
    holed = find(strategies.hex_grids(holes=True), lambda grid: not grid.mask.all())
    assert (len(holed), holed.array.size) == (1, 2)


@given(data=st.data(), radius=st.integers(0, 3))
def test_strategies_keep_to_their_radius(data, radius):
    assert data.draw(strategies.cube_coords(radius=radius)).distance((0, 0, 0)) <= radius
    assert data.draw(strategies.square_coords(radius=radius)).distance((0, 0)) <= radius
    assert data.draw(strategies.voxel_coords(radius=radius)).distance((0, 0, 0)) <= radius


@on_every_lattice
@pytest.mark.parametrize("radius", [None, 10**30])
def test_pairs_of_cells_are_near_middling_and_far(lattice, radius):
    counts = Counter()

    @settings(max_examples=300, derandomize=True)
    @given(lattice.cells(radius=radius), lattice.cells(radius=radius))
    def count(a, b):
        counts[sum(a.distance(b) > bound for bound in (0, 10, 2**20, 2**64))] += 1

    count()
    _, near, middling, _, huge = (counts[band] for band in range(5))
    assert min(near, middling, huge) >= 15, counts


@on_every_lattice
def test_a_huge_failure_shrinks_to_about_the_nearest_one(lattice):
    x, y, *_ = find(lattice.cells(), lambda cell: cell[0] > 10**6)
    assert (x < 2 * 10**6, y) == (True, 0)


RESULTS = MADE_BY_THE_LIBRARY - {"AnyGrid", "Pattern", "Walk"}
RESULTS |= {"Match", "Navigator", "ParseError", "Path", "Puzzle", "StatePath", "TooLargeError"}
CLASSES = {
    name: value
    for name, _, value in top_level()
    if isinstance(value, type) and value.__name__ not in RESULTS
}


@pytest.mark.parametrize("name", CLASSES)
@settings(max_examples=10)
@given(data=st.data())
def test_from_type_knows_every_value_class(name, data):
    assert isinstance(data.draw(st.from_type(CLASSES[name])), CLASSES[name])


@given(
    flags=st.from_type(HexGrid[bool]),
    cubes=st.from_type(AnyGrid[VoxelCoord]),
    walk=st.from_type(Walk[CubeCoord]),
    digits=st.from_type(Grid),
)
def test_from_type_heeds_parameters(flags, cubes, walk, digits):
    assert (type(flags), flags.array.dtype, digits.array.dtype) == (HexGrid, bool, int)
    assert (type(cubes.origin), type(walk.end)) == (VoxelCoord, CubeCoord)


@pytest.mark.parametrize(
    ("imports", "environment"),
    [
        ("import hypothesis; from gridgeom.hex import Edge", {}),
        ("from gridgeom.hex import Edge; import hypothesis", {}),
        (
            "import gridgeom.strategies; from gridgeom.hex import Edge",
            {"HYPOTHESIS_NO_PLUGINS": "1"},
        ),
    ],
)
def test_from_type_needs_no_import_of_the_strategies(imports, environment, tmp_path):
    code = "from hypothesis import find, strategies; print(find(strategies.from_type(Edge), bool))"
    status, output, errors = python("-c", f"{imports}; {code}", cwd=tmp_path, **environment)
    assert (status, errors) == (0, "")
    assert "CubeCoord(q=0, r=0, s=0)" in output


def test_hypothesis_starts_without_loading_the_library():
    code = "import hypothesis, sys; print(*sys.modules)"
    loaded = python("-c", code)[1].split()
    assert "gridgeom._hypothesis" in loaded
    assert not {"numpy", "gridgeom._lattice"} & set(loaded)


def test_a_strategy_that_the_user_registers_is_kept(tmp_path):
    code = """
from hypothesis import find, strategies as st
from gridgeom.hex import CubeCoord
st.register_type_strategy(CubeCoord, st.just(CubeCoord(7, -7, 0)))
from gridgeom.hex import Edge
find(st.from_type(Edge), bool)
print(find(st.from_type(CubeCoord), bool))
"""
    assert python("-c", code, cwd=tmp_path)[1] == "CubeCoord(q=7, r=-7, s=0)\n"


def test_other_types_are_left_to_hypothesis(tmp_path):
    code = """
from collections.abc import Container, Hashable, Iterable, Sequence
from hypothesis import HealthCheck, given, settings, strategies as st
from gridgeom import Grid, HexGrid, Walk
from gridgeom.square import Box, SquareCoord

@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.from_type(Sequence[int]), st.from_type(Iterable[str]), st.from_type(tuple[int, ...]),
       st.from_type(Container[int]) | st.from_type(Hashable) | st.from_type(object))
def check(numbers, texts, row, anything):
    assert all(isinstance(each, int) for each in [*numbers, *row])
    assert all(isinstance(each, str) for each in texts)
check()
"""
    assert python("-c", code, cwd=tmp_path) == (0, "", "")
