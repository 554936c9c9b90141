"""Promises about the package as a whole."""

import ast
import importlib
import inspect
import pickle
import re
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import find, given
from hypothesis import strategies as st

import gridgeom
from gridgeom import AnyGrid, Grid, HexGrid, VoxelGrid, square, strategies, voxel
from gridgeom.hex import CubeCoord, Edge, FlatDirection, Layout, PointyDirection, Vertex
from gridgeom.spiral import HexSpiral, SquareSpiral
from gridgeom.square import Direction, SquareCoord
from tests import public
from tests.support import python

HERE, PACKAGE = Path(__file__).parent, Path(gridgeom.__file__).parent

# A part may import itself and the parts on earlier lines.
LAYERS = [
    {"_errors"},
    {"_limits"},
    {"_kernels"},
    {"_arrays"},
    {"_lattice"},
    {"_text"},
    {"square", "hex", "voxel"},
    {"grid"},
    {"spiral", "_layouts"},
    {"search", "paths", "regions", "sight", "filters"},
    {"plot", "strategies"},
    {"examples"},
]
# The one import that runs upward: a layout's methods return grids, which _plane makes for them.
UPWARD = PACKAGE / "_layouts" / "base.py", "gridgeom._layouts."
SOURCES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports(path, node=None, *, is_in_function=False):
    """What a file imports when it runs, less the one import that may run upward."""
    node = node or ast.parse(path.read_text(encoding="utf-8"))
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        if not (is_in_function and path == UPWARD[0] and node.module.startswith(UPWARD[1])):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        is_in_function |= isinstance(node, ast.FunctionDef)
        for child in ast.iter_child_nodes(node):
            yield from imports(path, child, is_in_function=is_in_function)


def test_imports_run_one_way():
    level = {part: number for number, layer in enumerate(LAYERS) for part in layer}
    for path in set(PACKAGE.rglob("*.py")) - {
        PACKAGE / "__init__.py",
        *PACKAGE.glob("[a-z]*/__init__.py"),
    }:
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for name in (name for name in imports(path) if name.startswith("gridgeom.")):
            part = name.split(".")[1]
            if own == "examples":
                assert part == own or "._" not in name, f"{path} imports the private {name}"
            else:
                assert part == own or level[part] < level[own], f"{path} imports {name}"


def test_no_modules_import_each_other():
    def imported(path):
        for name in imports(path):
            yield name if name in SOURCES else name.rpartition(".")[0]

    order = TopologicalSorter({name: set(imported(path)) for name, path in SOURCES.items()})
    assert set(order.static_order()) >= set(SOURCES)


@pytest.mark.parametrize("kind", [AnyGrid, Grid, HexGrid, VoxelGrid])
def test_the_source_of_a_grid_class_can_be_found(kind):
    assert inspect.getsource(kind).startswith(f"class {kind.__name__}(")


def test_the_public_interface_is_the_snapshot():
    assert list(public.snapshot()) == (HERE / "public.txt").read_text().splitlines()


def test_importing_loads_no_extra():
    code = "import gridgeom, sys; print({'chardet', 'matplotlib', 'hypothesis'} & set(sys.modules))"
    assert python("-c", code) == (0, "set()\n", "")


@pytest.mark.parametrize(
    ("module", "needs", "extra"),
    [("plot", "matplotlib", "plot"), ("strategies", "hypothesis", "test")],
)
def test_a_missing_extra_is_named(module, needs, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, needs, None)
    monkeypatch.delitem(sys.modules, f"gridgeom.{module}", raising=False)
    with pytest.raises(ImportError, match=rf"\[{extra}\]"):
        importlib.import_module(f"gridgeom.{module}")


def test_a_user_program_passes_strict_type_checks(tmp_path):
    program = HERE / "user_program.py"
    flags = ["--strict", "--disallow-any-expr", "--follow-imports=silent", "--cache-dir", tmp_path]
    # mypy cannot follow an editable install, so the package's folder is named.
    status, output, _ = python("-m", "mypy", *flags, program, cwd=PACKAGE.parent)
    assert status == 0, output
    assert python(program) == (0, "", "")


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


class Board(Grid):
    pass


def test_a_subclass_of_a_grid_pickles():
    assert type(pickle.loads(pickle.dumps(Board([[1]]).pad(1, 0)))) is Board


@given(grid=strategies.grids(elements=strategies.square_coords()), cell=st.from_type(CubeCoord))
def test_strategies_for_grids_of_cells_and_from_types(grid, cell):
    assert (type(grid[0, 0]), type(cell), sum(cell)) == (SquareCoord, CubeCoord, 0)


def test_a_grid_from_a_later_format_is_refused():
    with pytest.raises(ValueError, match="upgrade"):
        Grid.__new__(Grid).__setstate__({"format": 2})


def test_strategies_shrink_toward_the_origin():
    assert find(strategies.cube_coords(), any).distance((0, 0, 0)) == 1
    assert find(strategies.square_coords(radius=9), any).distance((0, 0)) == 1
    holed = find(strategies.hex_grids(holes=True), lambda grid: not grid.mask.all())
    assert (len(holed), holed.array.size) == (1, 2)


@given(data=st.data(), radius=st.integers(0, 3))
def test_strategies_keep_to_their_radius(data, radius):
    assert data.draw(strategies.cube_coords(radius=radius)).distance((0, 0, 0)) <= radius
    assert data.draw(strategies.square_coords(radius=radius)).distance((0, 0)) <= radius
