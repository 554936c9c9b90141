"""What the contract tests run over, and references that share no code with the library."""

import inspect
import math
import os
import subprocess
import sys
import tracemalloc
from functools import partial, wraps
from importlib import import_module
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from gridgeom import Grid, HexGrid, VoxelGrid, hex, square, strategies, voxel

ROOT = Path(__file__).parent.parent
SCHEMES = ["odd-r", "even-r", "odd-q", "even-q"]
WRAPS = st.sampled_from([None, "x", "y", "xy"])
VOXEL_WRAPS = st.sampled_from([None, "x", "z", "yz", "xyz"])

SQUARE = SimpleNamespace(
    module=square,
    origin=square.SquareCoord(0, 0),
    cells=strategies.square_coords,
    ways=list(square.Direction),
    sides=list(square.ORTHOGONAL),
    turn=90,
    axes=["x", "y", "diagonal", "antidiagonal"],
    metrics=["chebyshev", "manhattan", "euclidean", "octile"],
    point=lambda cell: complex(cell[0], cell[1]),
)
HEX = SimpleNamespace(
    module=hex,
    origin=hex.CubeCoord(0, 0, 0),
    cells=strategies.cube_coords,
    ways=list(hex.FlatDirection),
    sides=list(hex.FlatDirection),
    turn=60,
    axes=["q", "r", "s", "-q", "-r", "-s"],
    metrics=["steps", "euclidean"],
    point=lambda cell: complex(cell[0] * math.sqrt(3) / 2, cell[1] + cell[0] / 2),
)
VOXEL = SimpleNamespace(
    module=voxel,
    origin=voxel.VoxelCoord(0, 0, 0),
    cells=strategies.voxel_coords,
    # Voxels have no direction enum, so these stand in for its members.
    ways=[SimpleNamespace(vector=step) for step in voxel.FACES + voxel.EDGES + voxel.CORNERS],
    sides=[SimpleNamespace(vector=step) for step in voxel.FACES],
    axes=["yz", "xz", "xy"],
    metrics=["chebyshev", "manhattan", "euclidean"],
)
on_both_lattices = pytest.mark.parametrize("lattice", [SQUARE, HEX], ids=["square", "hex"])
on_every_lattice = pytest.mark.parametrize(
    "lattice", [SQUARE, HEX, VOXEL], ids=["square", "hex", "voxel"]
)
needs_posix = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX")
on_every_plane_kind = pytest.mark.parametrize("kind", ["square", *SCHEMES])
on_every_grid_kind = pytest.mark.parametrize("kind", ["square", *SCHEMES, "voxel"])


class _Absent:
    """Stands in for a library that is not installed. A test that uses it is skipped."""

    def __init__(self, name):
        self._name = name

    def __bool__(self):
        return False

    def __getattr__(self, attribute):
        # pytest looks for such attributes on all that a test module holds.
        if attribute.startswith("_") or attribute == "pytestmark":
            raise AttributeError(attribute)
        _skip(self._name)


def _skip(name):
    pytest.skip(f"it needs {name}, from the test-all extra", allow_module_level=True)


def optional(name):
    """Import a library of the test-all extra. With GRIDGEOM_TEST_ALL set, it must be there."""
    if os.environ.get("GRIDGEOM_TEST_ALL") or find_spec(name.partition(".")[0]):
        return import_module(name)
    return _Absent(name)


def required(name):
    """The same for a test that cannot start without it, and so is skipped at once."""
    return optional(name) or _skip(name)


def grids_of(kind, elements=None, wrap=WRAPS, max_side=6, holes=True):
    """Grids of one kind, with any origin and wrapping, and with or without missing cells."""
    options = {"elements": elements, "wrap": wrap, "max_side": max_side}
    if kind == "square":
        make = partial(strategies.grids, origin=SQUARE.cells(radius=5))
    elif kind == "voxel":
        make = partial(strategies.voxel_grids, origin=VOXEL.cells(radius=5))
        options |= {"wrap": VOXEL_WRAPS if wrap is WRAPS else wrap, "max_side": 3}
    else:
        make = partial(strategies.hex_grids, origin=HEX.cells(radius=5), scheme=kind)
    return make(holes=False, **options) | make(holes=holes, **options)


def random_grid(kind, random, choices, most=9, wraps=True):
    """Like ``grids_of``, from a numpy generator: far quicker, for checks that need many cases."""
    axes = 3 if kind == "voxel" else 2
    shape = random.integers(1, (most if axes == 2 else min(most, 4)) + 1, axes)
    wrap = "".join(name for name in "xyz"[:axes] if wraps and random.random() < 0.3) or None
    if kind in SCHEMES and wrap:
        shape += shape % 2
    mask = (random.random(shape) < 0.85) | (random.random() < 0.5)
    mask.flat[0] = True
    array, origin = random.choice(choices, shape), random.integers(-5, 5, axes).tolist()
    if kind in SCHEMES:
        return HexGrid(array, kind, origin=hex.CubeCoord.from_axial(*origin), wrap=wrap, mask=mask)
    return (Grid if axes == 2 else VoxelGrid)(array, origin=origin, wrap=wrap, mask=mask)


def lattice_of(grid):
    return SQUARE if isinstance(grid, Grid) else HEX if isinstance(grid, HexGrid) else VOXEL


def copies(grid, cell):
    """A cell, and its copies one lap away on each wrapped axis."""
    laps = [
        (-size, 0, size) if name in (grid.wrap or "") else (0,)
        for name, size in zip("xyz", grid.array.shape[::-1], strict=False)
    ]
    if not isinstance(grid, HexGrid):
        return [cell + lap for lap in product(*laps)]
    col, row = cell.to_offset(grid.scheme)
    return [hex.CubeCoord.from_offset(col + x, row + y, grid.scheme) for x, y in product(*laps)]


def ways_of(grid):
    is_pointy = getattr(grid, "scheme", "").endswith("-r")
    return list(hex.PointyDirection) if is_pointy else lattice_of(grid).ways


def a_cell(data, grid):
    return data.draw(st.sampled_from(list(grid.keys())))


def moved(grid, cell, offset):
    """The cell of the grid at an offset from another, or None."""
    return grid.normalize(cell + offset) if cell + offset in grid.keys() else None


def breadth_first(start, neighbors):
    """Each reachable node's number of steps from the start."""
    steps, queue = {start: 0}, [start]
    for node in queue:
        for other in neighbors(node):
            if other not in steps:
                steps[other] = steps[node] + 1
                queue.append(other)
    return steps


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def python(*arguments, stdin=b"", cwd=None, **environment):
    """Run a new interpreter; return its exit status, stdout and stderr."""
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        cwd=cwd,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        check=False,
    )
    return done.returncode, *(s.decode().replace("\r\n", "\n") for s in (done.stdout, done.stderr))


# Small numbers, and those on either side of each point where some representation ends.
BOUNDARIES = [
    0,
    256,
    4096,
    2**24,
    2**27,
    2**29,
    2**30,
    2**31,
    2**32,
    2**48,
    2**62,
    2**63,
    2**64,
    10**30,
]
BOUNDARY_NUMBERS = st.integers(-3, 3) | st.builds(
    lambda edge, sign, extra: sign * edge + extra,
    st.sampled_from(BOUNDARIES),
    st.sampled_from([1, -1]),
    st.integers(-2, 2),
)


def boundary_cells(lattice, numbers=BOUNDARY_NUMBERS):
    make = lattice.origin.from_axial if lattice is HEX else type(lattice.origin)
    return st.builds(make, *[numbers] * (3 if lattice is VOXEL else 2))


def outcome(function, *arguments, **options):
    """A call's result with its exact types, or the kind of its error."""
    try:
        return repr(function(*arguments, **options))
    except (ArithmeticError, IndexError, TypeError, ValueError) as error:
        return type(error)


def assert_both_ways_agree(work, *modules):
    """Run the work with the modules' kernels, and with their numpy forms."""
    found = []
    for is_fast in (False, True):
        with pytest.MonkeyPatch.context() as patch:
            for module in modules:
                patch.setattr(module, "COMPILED", is_fast)
            found.append(work())
    np.testing.assert_equal(*found)


def pick(random, choices):
    return choices[random.integers(len(choices))]


def for_all(**inputs):
    """``given``, with enough cases in every profile for a law to reject a wrong version."""
    enough = settings(max_examples=max(60, settings.default.max_examples))
    return lambda law: enough(given(**inputs)(law))


def assert_rejects(law, **wrong):
    """Call a test with these in place of its fixtures, and check that it fails on some case."""
    arguments = {name: wrong[name] for name in inspect.signature(law).parameters}
    # Failures are counted and not raised, which spares Hypothesis the time to shrink them.
    check, failures = law.hypothesis.inner_test, []

    @wraps(check)
    def counting(*ordered, **named):
        try:
            check(*ordered, **named)
        except AssertionError as failure:
            failures.append(failure)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(law.hypothesis, "inner_test", counting)
        law(**arguments)
    assert failures, f"{law.__name__} passed"
