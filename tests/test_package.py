"""Promises about the package as a whole."""

import ast
import importlib
import inspect
import pickle
import pkgutil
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
    {"_errors", "_public"},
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
SOURCES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
# The public packages, whose __init__.py only hands names on.
LAZY = {
    name for name, path in SOURCES.items() if "__dir__ = load_lazily(" in path.read_text("utf-8")
}


def imports(path):
    """Every name that a module imports from the package, for any purpose, in Python or Cython."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("gridgeom"):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
    if path.with_suffix(".pxd").exists():
        declared = path.with_suffix(".pxd").read_text(encoding="utf-8")
        yield from map(".".join, re.findall(r"^from (gridgeom\S+) cimport (\S+)", declared, re.M))


def home_of(name):
    return name if name in SOURCES else name.rpartition(".")[0]


@pytest.mark.parametrize("package", sorted(LAZY))
def test_a_public_package_hands_on_the_names_that_type_checkers_see(package):
    module, names = importlib.import_module(package), list(imports(SOURCES[package]))
    seen = {name.rpartition(".")[2]: pkgutil.resolve_name(name) for name in names}
    del seen["load_lazily"]
    assert seen == {name: getattr(module, name) for name in seen}
    assert set(module.__all__) <= set(seen) <= set(dir(module))
    assert not hasattr(module, "no_such_name")


def test_imports_run_one_way():
    level = {part: number for number, layer in enumerate(LAYERS) for part in layer}
    for module in SOURCES.keys() - LAZY:
        own = module.split(".")[1]
        for name in imports(SOURCES[module]):
            part = name.split(".")[1]
            if own == "examples":
                assert part == own or "._" not in name, f"{module} imports the private {name}"
            else:
                assert part == own or level[part] < level[own], f"{module} imports {name}"
                assert home_of(name) not in LAZY or name in SOURCES, f"{module} imports {name}"


def test_no_modules_import_each_other():
    needs = {name: set(map(home_of, imports(SOURCES[name]))) for name in SOURCES.keys() - LAZY}
    assert set(TopologicalSorter(needs).static_order()) >= set(needs)


def test_a_coordinate_loads_nothing_from_the_layers_above_it():
    code = "import sys; from gridgeom.hex import CubeCoord; print(*sys.modules)"
    loaded = set(re.findall(r"gridgeom\.(\w+)", python("-c", code)[1]))
    assert "hex" in loaded
    assert loaded <= {"hex"}.union(*LAYERS[: LAYERS.index({"square", "hex", "voxel"})])


def test_subpackages_need_no_import_of_their_own():
    code = "import gridgeom as g; print('sight' in dir(g), g.paths.Path.__name__, g.hex.batch.add)"
    assert python("-c", code)[1].startswith("True Path <function add")


def test_type_hints_need_no_other_import():
    code = "import typing; from gridgeom.hex import Edge; print(typing.get_type_hints(Edge))"
    assert "tuple[gridgeom.hex.CubeCoord, gridgeom.hex.CubeCoord]" in python("-c", code)[1]


@pytest.mark.parametrize("kind", [AnyGrid, Grid, HexGrid, VoxelGrid])
def test_the_source_of_a_grid_class_can_be_found(kind):
    assert inspect.getsource(kind).startswith(f"class {kind.__name__}(")


def test_the_public_interface_is_the_snapshot():
    assert list(public.snapshot()) == (HERE / "public.txt").read_text().splitlines()


def test_importing_loads_no_extra():
    code = """
import sys, gridgeom
for module in [gridgeom, *(getattr(gridgeom, name) for name in dir(gridgeom) if name[0] != "_")]:
    [getattr(module, name) for name in getattr(module, "__all__", ())]
print({"chardet", "matplotlib", "hypothesis"} & set(sys.modules))
"""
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
