"""Promises about the package as a whole."""

import ast
import importlib
import inspect
import pkgutil
import re
import shutil
import sys
from graphlib import TopologicalSorter
from pathlib import Path
from typing import get_type_hints

import pytest

import gridgeom
from gridgeom import AnyGrid, Grid, HexGrid, VoxelGrid
from tests import public
from tests.support import python, required

HERE, PACKAGE = Path(__file__).parent, Path(gridgeom.__file__).parent

# A part may import itself and the parts on earlier lines.
LAYERS = [
    {"_errors", "_loading", "_public"},
    {"_limits"},
    {"_kernels"},
    {"_arrays"},
    {"_lattice"},
    {"_text"},
    {"square", "hex", "voxel"},
    {"grid"},
    {"spiral", "_layouts"},
    {"search", "paths", "regions", "sight", "filters"},
    {"plot", "strategies", "_pyinstaller"},
    {"_hypothesis", "_prerequisites"},
    {"examples"},
]
SOURCES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
# The public packages, whose __init__.py only hands names on.
PACKAGES = {
    name
    for name, path in SOURCES.items()
    if path.name == "__init__.py" and "__all__ = " in path.read_text("utf-8")
}
PUBLIC = {name: value for name, _, value in public.top_level() if callable(value)}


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


@pytest.mark.parametrize("package", sorted(PACKAGES))
def test_a_public_package_hands_on_the_names_that_type_checkers_see(package):
    module = importlib.import_module(package)
    homes = {name.rpartition(".")[2]: name for name in imports(SOURCES[package])}
    for name in module.__all__:
        assert getattr(module, name) is pkgutil.resolve_name(homes[name])
    assert set(module.__all__) <= set(dir(module))
    assert not hasattr(module, "no_such_name")


def test_imports_run_one_way():
    level = {part: number for number, layer in enumerate(LAYERS) for part in layer}
    for module in SOURCES.keys() - PACKAGES:
        own = module.split(".")[1]
        for name in imports(SOURCES[module]):
            part = name.split(".")[1]
            if own == "examples":
                assert part == own or "._" not in name, f"{module} imports the private {name}"
            else:
                assert part == own or level[part] < level[own], f"{module} imports {name}"
                assert home_of(name) not in PACKAGES or name in SOURCES, f"{module} imports {name}"


def test_no_modules_import_each_other():
    needs = {name: set(map(home_of, imports(SOURCES[name]))) for name in SOURCES.keys() - PACKAGES}
    assert set(TopologicalSorter(needs).static_order()) >= set(needs)


def test_a_coordinate_loads_nothing_from_the_layers_above_it():
    code = "import sys; from gridgeom.hex import CubeCoord; print(*sys.modules)"
    loaded = set(re.findall(r"gridgeom\.(\w+)", python("-c", code)[1]))
    assert "hex" in loaded
    assert loaded <= {"hex"}.union(*LAYERS[: LAYERS.index({"square", "hex", "voxel"})])


@pytest.mark.parametrize(
    "code",
    [
        """
from gridgeom.hex import CubeCoord as Cell, PointyDirection as Compass
a, way, turn, mirror = Cell.from_offset(3, 5, "doubled-width"), Compass.parse("e"), [60], "q"
a.to_offset("odd-r"), a.wrap(2), a.children(1), a.diagonal_neighbors(), a.direction_to(-a)
a.step("e", directions=Compass), way.turn(60), way.reflect("r"), list(Compass)
""",
        """
from gridgeom.square import ORTHOGONAL, SquareCoord as Cell
a, way, turn, mirror = Cell(3, 5), ORTHOGONAL[1], [90], "x"
a // 2, a % (2, 3), a.direction_to(-a, directions=ORTHOGONAL), a.step("up")
""",
        """
import gridgeom
a, way, turn, mirror = gridgeom.voxel.VoxelCoord(3, 5, 7), (0, 0, 1), [90, "z"], "xy"
""",
    ],
    ids=["hex", "square", "voxel"],
)
def test_a_coordinate_loads_no_numpy(code):
    code += """
import copy, pickle, sys
for b in a, 10**30 * a:
    b + way - tuple(a), b.step(way, 2), b.rotate(*turn), b.reflect(mirror), b.neighbors()
    b.neighbors(directions=[way]), b.distance(list(a)), b.distance(a, metric="euclidean")
    b.ring(2), b.disk(2.5), b.line_to(b + a), b.line_to(b + a, supercover=True)
    pickle.loads(pickle.dumps(b)), copy.deepcopy(b)
print("numpy" in sys.modules)
"""
    assert python("-c", code) == (0, "False\n", "")


def test_no_stub_is_needed_to_import_any_name(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "gridgeom", ignore=shutil.ignore_patterns("*.pyi"))
    code = "from gridgeom import *; from gridgeom.hex import *; from gridgeom.paths import *"
    code += "; import gridgeom; print(gridgeom.__file__)"
    assert python("-c", code, cwd=tmp_path) == (0, f"{tmp_path / 'gridgeom' / '__init__.py'}\n", "")


def test_subpackages_need_no_import_of_their_own():
    code = "import gridgeom as g; print('sight' in dir(g), g.paths.Path.__name__, g.hex.batch.add)"
    assert python("-c", code)[1].startswith("True Path <function add")


@pytest.mark.parametrize("name", PUBLIC)
def test_type_hints_resolve(name):
    value = PUBLIC[name]
    members = (
        [value.__init__, *dict(public.members(value)).values()] if inspect.isclass(value) else []
    )
    for each in [value, *members]:
        function = getattr(each, "fget", None) or getattr(each, "func", each)
        assert not any(isinstance(hint, str) for hint in get_type_hints(function).values())


def test_type_hints_need_no_other_import():
    code = "import typing; from gridgeom.hex import Edge; print(typing.get_type_hints(Edge))"
    assert "tuple[gridgeom.hex.CubeCoord, gridgeom.hex.CubeCoord]" in python("-c", code)[1]


@pytest.mark.parametrize("kind", [AnyGrid, Grid, HexGrid, VoxelGrid])
def test_the_source_of_a_grid_class_can_be_found(kind):
    assert inspect.getsource(kind).startswith(f"class {kind.__name__}(")


def test_the_public_interface_is_the_snapshot():
    assert list(public.snapshot()) == (HERE / "public.txt").read_text().splitlines()


def test_the_changelog_starts_with_this_version():
    changelog = (HERE.parent / "CHANGELOG.rst").read_text(encoding="utf-8")
    assert re.search(r"^(.+)\n-+$", changelog, re.M)[1] == gridgeom.__version__


def test_nothing_warns_and_goes_on():
    assert not [name for name, path in SOURCES.items() if "warn" in path.read_text("utf-8")]


def test_importing_loads_no_extra():
    code = """
import sys, gridgeom
for module in [gridgeom, *(getattr(gridgeom, name) for name in dir(gridgeom) if name[0] != "_")]:
    [getattr(module, name) for name in getattr(module, "__all__", ())]
print({"matplotlib", "hypothesis", "pydantic_core", "PyInstaller"} & set(sys.modules))
"""
    assert python("-c", code) == (0, "set()\n", "")


@pytest.mark.parametrize(
    ("module", "needs", "extra"),
    [("plot", "matplotlib", "plot"), ("strategies", "hypothesis", "strategies")],
)
def test_a_missing_extra_is_named(module, needs, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, needs, None)
    monkeypatch.delitem(sys.modules, f"gridgeom.{module}", raising=False)
    with pytest.raises(ImportError, match=rf"\[{extra}\]"):
        importlib.import_module(f"gridgeom.{module}")


def test_a_user_program_passes_strict_type_checks(tmp_path):
    required("mypy")
    program = HERE / "user_program.py"
    flags = ["--strict", "--disallow-any-expr", "--follow-imports=silent", "--cache-dir", tmp_path]
    # mypy cannot follow an editable install, and finds the package of one in the current folder.
    folder = PACKAGE.parent if (PACKAGE.parent / "setup.py").exists() else tmp_path
    status, output, _ = python("-m", "mypy", *flags, program, cwd=folder)
    assert status == 0, output
    assert python(program) == (0, "", "")
