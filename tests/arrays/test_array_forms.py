"""The same values, in any form that an array comes in, give the plain array's answer."""

import ctypes
import inspect
import io

import numpy as np
import pytest
import scipy.io
from hypothesis import given, settings, strategies as st
from PIL import Image

from gridgeom import (
    Grid,
    HexGrid,
    VoxelGrid,
    filters,
    hex,
    paths,
    regions,
    search,
    sight,
    spiral,
    square,
    voxel,
)
from gridgeom.square import Direction
from tests.support import optional

pd = optional("pandas")


def unaligned(array):
    memory = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    memory[...] = array
    return memory


def read_only(array):
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


def from_ctypes(array):
    kind = np.ctypeslib.as_ctypes_type(array.dtype) * array.size
    return np.asarray(kind.from_buffer_copy(array.tobytes())).reshape(array.shape)


def from_matlab(array):
    file = io.BytesIO()
    scipy.io.savemat(file, {"a": array})
    return scipy.io.loadmat(file)["a"].astype(array.dtype, copy=False)


class Subclass(np.ma.MaskedArray):
    pass


# Each form, and the kinds of array that can take it.
FORMS = {
    "swapped": (lambda a: a.astype(a.dtype.newbyteorder()), "ifU"),
    "unaligned": (unaligned, "ifU"),
    "read-only": (read_only, "bifU"),
    "strided": (lambda a: np.repeat(a[::-1], 2, axis=1)[::-1, ::2], "bifU"),
    "by columns": (np.asfortranarray, "bifU"),
    "ctypes": (from_ctypes, "bif"),
    "matlab": (from_matlab, "if"),
    "true as 255": (lambda a: (a * np.uint8(255)).view(bool), "b"),
    "true as any byte": (
        lambda a: (a * np.arange(2, a.size + 2, dtype="u1").reshape(a.shape)).view(bool),
        "b",
    ),
    "narrow": (lambda a: a.astype("i1" if a.dtype.kind == "i" else "f2"), "if"),
    "nullable": (
        lambda a: pd.DataFrame(a).astype(
            {"b": "boolean", "i": "Int64", "f": "Float64"}[a.dtype.kind]
        ),
        "bif",
    ),
    "data frame": (lambda a: pd.DataFrame(a), "bifU"),
    "variable strings": (lambda a: a.astype("T"), "U"),
    "wide strings": (lambda a: a.astype("U5"), "U"),
    "lists": (lambda a: a.tolist(), "bifU"),
}

ANY_GRID = [
    dict,
    str,
    lambda g: g.to_text(),
    lambda g: g == g.copy(),
    lambda g: (g.find_all(g[g.origin]), g.count(g[g.origin]), g.isin([g[g.origin]])),
    lambda g: (g[g.keys()], g.get(g.origin.neighbors(), None)),
    lambda g: (g.lines("se"), g.ray(g.origin, "se", until=[g[g.origin]]), g.row(0), g.column(0)),
    lambda g: (g.pad(1, g[g.origin]), g.tile(2, 1), g.rotate(180), g.transpose(), g.map(str)),
    lambda g: g.shift("se", fill=g[g.origin]),
    lambda g: (regions.label(g), regions.measure(g), regions.flood_fill(g, g.origin)),
    lambda g: [region.cells for region in regions.find_regions(g)],
    lambda g: list(search.find_word(g, list(g.values())[:2], ignore_case=True)),
    lambda g: search.count_pattern(g, search.Pattern.from_cells(dict(list(g.items())[:2]))),
]
NUMBERS = [
    lambda g: (g + g, g * 100, g > 0, 1 - g, np.sum(g)),
    lambda g: filters.weighted_sum(g, {"se": 100, "nw": 1}),
    lambda g: getattr(paths.shortest_path(g, g.origin, list(g.keys())[-1]), "cost", None),
    lambda g: (paths.distance_field(g, [g.origin]), paths.reachable(g, g.origin, 5)),
    lambda g: (
        paths.flow_field(g, [g.origin]).costs,
        paths.Navigator(g).distance_field([g.origin]),
    ),
]
BOOLEANS = [
    lambda g: (~g, g & g, g ^ ~g, g[g], g._rebuilt(mask=g.array | True)),
    lambda g: (filters.distance_transform(g), filters.distance_transform(g, metric="euclidean")),
    lambda g: (filters.evolve(g, born={1}, survive={2}), regions.neighbor_counts(g)),
    lambda g: (
        sight.field_of_view(g, g.origin),
        sight.line_of_sight(g, g.origin, list(g.keys())[-1]),
    ),
    lambda g: paths.distance_field(g * 0 + 1, g, passable=g, stop_at=g),
    lambda g: (
        (square.Layout() if isinstance(g, Grid) else hex.Layout("pointy")).outline(g).polygons
    ),
]
PAIRS = [
    lambda a: (
        square.batch.add(a, a),
        square.batch.distance(a, (0, 0)),
        square.batch.rotate(a, 90),
    ),
    lambda a: (
        square.batch.neighbors(a),
        square.batch.line_to(a, (0, 0)),
        square.batch.scale(a, 99),
    ),
    lambda a: (
        spiral.SquareSpiral().indices(a),
        spiral.HexSpiral().coords(a),
        square.orientations(a),
    ),
    lambda a: (hex.batch.from_axial(a, a), hex.batch.from_offset(a, 1, "odd-r")),
    lambda a: (Grid.from_cells(a), Grid.full(9, 9, 1)[a], regions.neighbor_counts(a)),
    lambda a: (filters.evolve(a, born={1}, survive=()), square.Layout().outline(a).polygons),
    lambda a: (square.Layout().to_pixel(a), square.Layout().corners(a)),
    lambda a: paths.flow_field(Grid.full(9, 9, 1), a).next(a),
    lambda a: sight.field_of_view(Grid.full(9, 9, True), a, radius=1),
]
POINTS = [
    lambda a: (hex.Layout("flat").from_pixel(a), square.Layout().cells_in(a, contain="overlap")),
    lambda a: (hex.Layout("flat").bin(a), square.Layout().bin_grid(a)),
]
VALUES = {
    "b": st.booleans(),
    "i": st.integers(1, 8),
    "f": st.sampled_from([0.5, 1.0, 7.25]),
    "U": st.sampled_from("aB#"),
}


def plain(result):
    if isinstance(result, (Grid, HexGrid)):
        return dict(result)
    if isinstance(result, dict):
        return {key: plain(value) for key, value in result.items()}
    if type(result) in (list, tuple):
        return list(map(plain, result))
    return result.tolist() if isinstance(result, np.ndarray) else result


@pytest.mark.parametrize(
    ("form", "kind"), [(name, kind) for name, (_, kinds) in FORMS.items() for kind in kinds]
)
@settings(max_examples=settings.default.max_examples // 15)
@given(data=st.data())
def test_every_form_gives_the_plain_answer(form, kind, data):
    array = np.reshape(data.draw(st.lists(VALUES[kind], min_size=8, max_size=8)), (4, 2))
    odd = FORMS[form][0](array)
    calls = ANY_GRID + (NUMBERS if kind != "U" else []) + (BOOLEANS if kind == "b" else [])
    for make in (Grid, lambda cells: HexGrid(cells, "odd-r")):
        for call in calls:
            assert plain(call(make(odd))) == plain(call(make(array))), inspect.getsource(call)
    for call in {"i": PAIRS + POINTS, "f": POINTS}.get(kind, []):
        assert plain(call(odd)) == plain(call(array)), inspect.getsource(call)


@pytest.mark.parametrize(
    "hide",
    [
        lambda a: np.ma.masked_equal(a, 4),
        lambda a: np.ma.masked_equal(a, 4).view(Subclass),
        lambda a: list(np.ma.masked_equal(a, 4)),
        lambda a: pd.DataFrame(a, dtype="Int64").replace(4, pd.NA),
    ],
)
def test_a_mask_is_never_dropped(hide):
    hidden = hide(np.array([[1, 2], [3, 4], [5, 1]]))
    for make in (Grid, Grid(np.ones((3, 2))).with_array, lambda a: VoxelGrid([a])):
        assert list(make(hidden).values()) == [1, 2, 3, 5, 1]
    for call in [*PAIRS, POINTS[0]]:
        with pytest.raises(TypeError, match="mask"):
            call(hidden)
    assert square.Layout().bin(hidden) == {(1, 2): 1, (5, 1): 1}


def test_a_one_bit_image():
    floor = Grid(np.array(Image.new("1", (5, 3), 1)))
    assert paths.shortest_path(floor, (0, 0), (4, 2)).cost == 6
    assert paths.shortest_path(floor, (0, 0), (4, 2), directions=Direction).cost == 4
    assert str(floor) == "11111\n11111\n11111"


def test_a_memory_map_at_an_odd_offset(tmp_path):
    (tmp_path / "costs").write_bytes(b"head" + np.array([1.5, 2.5, 3.5]).tobytes())
    costs = Grid(np.memmap(tmp_path / "costs", np.float64, "r", offset=4, shape=(1, 3)))
    assert paths.shortest_path(costs, (0, 0), (2, 0)).cost == 6


def test_large_unsigned_numbers_in_either_byte_order():
    for dtype in (">u8", "<u8", ctypes.c_ulonglong):
        with pytest.raises(OverflowError):
            voxel.batch.add(np.array([[2**64 - 1, 0, 0]], dtype), (0, 0, 0))


def test_long_variable_strings():
    grid = Grid(np.array([["a" * 30] * 2] * 2, dtype="T"))
    grid[1, 1] = "b" * 40
    assert list(grid.values()) == list(grid.transpose().values()) == ["a" * 30] * 3 + ["b" * 40]
