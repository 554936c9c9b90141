"""Two grids that differ only under their missing cells give the same result, or the same error."""

import ast
import inspect
import io
import pickle  # noqa: F401
import warnings
from dataclasses import astuple, is_dataclass

import numpy as np
import pytest
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy import ndimage, signal, stats  # noqa: F401

from gridgeom import (
    AnyGrid,
    Grid,
    HexGrid,
    VoxelGrid,
    filters,
    hex,
    paths,
    plot,  # noqa: F401
    regions,
    search,
    sight,
    square,
)
from tests import public
from tests.support import optional

pd = optional("pandas")
EXISTS = np.array([[0, 1, 1, 1], [1, 1, 0, 1], [1, 1, 1, 1]], bool)
PLACES = np.array([[0, 0, 1, 0], [0, 1, 0, 1], [0, 0, 1, 0]])
# For each type: the two values that cells hold, and the values to hide under the missing ones.
VALUES = {
    "floats": (np.array([1.5, 2]), [1.5, 0, -9999, np.nan, np.inf, 1e300]),
    "integers": (np.array([1, 2]), [1, 0, -9999, 2**63 - 1]),
    "unsigned": (np.uint64([1, 2]), [1, 2**64 - 1]),
    "booleans": (np.array([True, False]), [True, False]),
    "text": (np.array(["a", "b"], "U3"), ["a", "", "A", "ab", ",", "é"]),
    "objects": (np.array([1, 2], object), [1, "a", None]),
}
KINDS = {
    "square": lambda array: Grid(array, mask=EXISTS),
    "hex": lambda array: HexGrid(array, "odd-r", mask=EXISTS),
    "voxel": lambda array: VoxelGrid(array[None], mask=EXISTS[None]),
}


def layout_of(grid):
    return hex.Layout("pointy") if isinstance(grid, HexGrid) else square.Layout()


def saved(grid):
    grid.save(file := io.BytesIO())
    return dict(np.load(io.BytesIO(file.getvalue())))


def axes():
    return Figure(figsize=(1, 1), dpi=40).add_axes(
        (0, 0, 1, 1), frameon=False, xticks=[], yticks=[]
    )


PACKAGES = {each.__name__.partition(".")[2] for each in (filters, paths, regions, search, sight)}
TAKE_NO_GRID = {"explore_states", "search_states", "puzzle_word", "read_puzzle"}
STATISTICS = ["count", "sum", "mean", "std", "min", "max", "median", "mode"]
# Each call gets a grid g, its first and last cells a and z, the first one's value v, and a step s.
OURS = {
    **{name: f"g.{name}()" for name in ("all", "any", "max", "mean", "min", "sum", "to_numpy")},
    **{name: f"g.{name}()" for name in ("coords", "coords_array", "items", "keys", "values")},
    **{name: f"g.{name}()" for name in ("adjacency", "copy", "orientations", "transpose")},
    **{name: f"g.{name}(), g.{name}_coords()" for name in ("diagonal", "antidiagonal")},
    **{name: f"g.{name}(v), g.{name}('ab')" for name in ("count", "find", "find_all", "isin")},
    **{name: f"g.{name}(a)" for name in ("ij", "neighbors", "normalize", "intersection")},
    "unwrap": "g.unwrap([a, z])",
    **{name: f"g.{name}(a, z)" for name in ("crop", "displacement", "distance", "line")},
    **{name: f"g.{name}(0)" for name in ("column", "column_coords", "row", "row_coords", "layer")},
    **{name: f"g.{name}(s)" for name in ("lines", "lines_coords")},
    **{name: f"g.{name}(a, s), g.{name}(a, s, until=[v])" for name in ("ray", "ray_coords")},
    "operators": "g + g, g * 2**40, 1 // g, g ** 2, -g, g < 2",
    "logic": "~g, g & g",
    "comparing": "g == v, g != v, g == g.copy()",
    "reading": "dict(g), g[g.keys()], pickle.loads(pickle.dumps(g))",
    "showing": "str(g), repr(g), g._repr_html_(), g.to_text(), g.to_text(mark=[a])",
    "large": "g.tile(21, 1)._repr_html_(), plot.draw(g.tile(21, 1), ax=axes())",
    "find_along": "g.find_along(a, s, [v])",
    "edge": "g.edge(a, a + s)",
    "flip": "g.flip('up-down')",
    "from_cells": "type(g).from_cells(g)",
    "get": "g.get([g.origin, a], 0.5), g.get(g.origin)",
    "map": "g.map(str), g.map({v: 1}, default=0)",
    "pad": "g.pad(1, v)",
    "rotate": "g.rotate(180)",
    "save": "saved(g)",
    "shift": "g.shift(s, fill=v), g.shift(s, fill=np.nan)",
    "slide": "g.slide(s, [v], g[a + s])",
    "tile": "g.tile(2, 1)",
    "with_array": "g.with_array(g), g.with_array(np.equal(g, g))",
    "Navigator": "paths.Navigator(g).cost_matrix([a, z]), paths.Navigator(g).connected(a, z)",
    "move_cost": "paths.shortest_path(g, a, z, move_cost=lambda x, y, _: 1 + x.dtype.num)",
    "shortest_path": "paths.shortest_path(g, a, z)",
    "passable": "paths.distance_field(g, a, passable=g == v)",
    "distance_field": "paths.distance_field(g, a), paths.distance_field(g, g, initial=g)",
    "flow_field": "paths.flow_field(g, a).costs, paths.flow_field(g, a).nearest",
    "reachable": "paths.reachable(g, a, 3)",
    "smooth": "paths.smooth(g, paths.shortest_path(g, a, z))",
    **{
        name: f"regions.{name}(g)" for name in ("label", "measure", "fill_holes", "neighbor_counts")
    },
    **{name: f"regions.{name}(g, a)" for name in ("flood", "flood_fill")},
    "find_regions": "[(each.value, each.cells) for each in regions.find_regions(g)]",
    **{f"zonal {each}": f"regions.zonal(g, g, statistic='{each}')" for each in STATISTICS},
    **{f"focal {each}": f"filters.focal(g, '{each}')" for each in STATISTICS},
    **{name: f"filters.{name}(g)" for name in ("dilate", "erode", "distance_transform")},
    "evolve": "filters.evolve(g, born=[1], survive=[2])",
    "nearest": "filters.nearest(g, [a, z])",
    "weighted_sum": "filters.weighted_sum(g, {s: 2}, fill=0), filters.weighted_sum(g, g, fill=0)",
    **{name: f"sight.{name}(g, a)" for name in ("field_of_view", "viewshed")},
    "clear_line": "[sight.clear_line(g, a, each) for each in g.keys()]",
    "line_of_sight": "[sight.line_of_sight(g, a, each) for each in g.keys()]",
    "cast_rays": "sight.cast_rays(g, (1, 0), [(-1, 0), (1, 1)])",
    **{
        name: f"search.{name}(g, [v, v]), search.{name}(g, [v], ignore_case=True)"
        for name in ("count_word", "find_word")
    },
    **{
        name: f"search.{name}(g, search.Pattern.from_cells({{a: v}}))"
        for name in ("count_pattern", "find_pattern")
    },
    "find_words": "search.find_words(g, ['aa', 'ab'], ignore_accents=True)",
    "report": "search.report(g, search.find_words(g, ['ab']))",
    "outline": "layout_of(g).outline(g).polygons, layout_of(g).to_pixel(g)",
    "outlines": "{k: each.polygons for k, each in layout_of(g).outlines(g).items()}",
    "bin_grid": "layout_of(g).bin_grid(np.zeros((3, 4, 2)), g, statistic='mode')",
    "layout's zonal": "layout_of(g).zonal(g, [[(-9, -9), (99, 0), (0, 99)]], statistic='mode')",
    "resample": "square.Layout(size=0.7).resample(g, layout_of(g), Grid.full(9, 9, 0))",
    "bins on a grid": "layout_of(g).bin_grid(np.zeros((1, 2)), grid=g)",
    "rasterize": "layout_of(g).rasterize([[(0, 0), (9, 0), (0, 9)]], g)",
    "draw": "plot.draw(g, ax=axes(), labels=False)",
}
THEIRS = [
    "np.asarray(g), np.array([g, g])",
    "np.arange(3)[g]",
    "np.zeros(np.shape(g))[g]",
    "np.ma.array(g), np.ma.filled(g, 0)",
    "np.ones(np.shape(g)) + g",
    "ndimage.mean(g), ndimage.label(g), ndimage.uniform_filter(g)",
    "ndimage.distance_transform_edt(g)",
    "stats.zscore(g), stats.describe(g)",
    "signal.convolve2d(g, [[1]])",
    *(["pd.DataFrame(g).to_numpy(), pd.Series(g).to_numpy()"] if pd else []),
    "axes().imshow(g).get_array()",
    "axes().pcolormesh(g).get_array()",
    "axes().hist(g)[:2]",
]


def seen(result):
    """All that can be read from a result, but for a grid's own array."""
    if isinstance(result, AnyGrid):
        return seen(dict(result)), result.array.dtype
    if isinstance(result, Axes):
        result.figure.savefig(picture := io.BytesIO(), format="raw")
        return picture.getvalue()
    if isinstance(result, np.ndarray):
        return repr(np.asarray(result).tolist())
    if isinstance(result, dict):
        return seen(list(result.items()))
    if is_dataclass(result):
        return seen(astuple(result))
    is_many = hasattr(result, "__iter__") and not isinstance(result, (str, bytes))
    return list(map(seen, result)) if is_many else repr(result)


def results(call, grid):
    """The result or the error of each of some calls that commas join."""
    a, *_, z = grid.keys()
    step = (1, 0, -1) if isinstance(grid, HexGrid) else (1, 0, 0)[: len(a)]
    names = globals() | {"g": grid, "a": a, "z": z, "v": grid[a], "s": step}
    tree = ast.parse(call, mode="eval").body
    for part in tree.elts if isinstance(tree, ast.Tuple) else [tree]:
        try:
            with warnings.catch_warnings(record=True, action="always") as caught:
                yield seen(eval(ast.unparse(part), names)), len(caught)
        except (
            AttributeError,
            ArithmeticError,
            LookupError,
            RuntimeError,
            TypeError,
            ValueError,
        ) as error:
            yield repr(error)


def leaks(call, kind, held, hidden):
    twins = [
        KINDS[kind](np.where(EXISTS, held[PLACES], np.array(each, held.dtype))) for each in hidden
    ]
    first, *others = (list(results(call, grid)) for grid in twins)
    return any(each != first for each in others)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("values", VALUES)
def test_what_lies_under_a_missing_cell_changes_nothing(kind, values):
    assert not [call for call in [*OURS.values(), *THEIRS] if leaks(call, kind, *VALUES[values])]


def test_the_law_finds_a_leak():
    assert leaks("g.array.max()", "square", *VALUES["integers"])


def test_every_call_gives_a_result_on_some_grid():
    grids = [make(held[PLACES]) for make in KINDS.values() for held, _ in VALUES.values()]
    for call in OURS.values():
        found = (list(results(call, grid)) for grid in grids)
        assert any(not isinstance(each[0], str) for each in found), call


def test_every_public_function_of_a_grid_is_covered():
    calls = " ".join(OURS.values())
    for name, _, value in public.top_level():
        if value in (Grid, HexGrid, VoxelGrid):
            methods = {m for m, each in public.members(value) if inspect.isfunction(each)}
            assert {each for each in methods if f"g.{each}(" not in calls} <= {"save"}
        elif inspect.isfunction(value) and name.split(".")[1] in PACKAGES:
            assert f"{name.partition('.')[2]}(" in calls or value.__name__ in TAKE_NO_GRID
