"""What the contract tests run over, and references that share no code with the library."""

import math
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import strategies as st

from gridgeom import Grid, hex, square, strategies

ROOT = Path(__file__).parent.parent
SCHEMES = ["odd-r", "even-r", "odd-q", "even-q"]
WRAPS = st.sampled_from([None, "x", "y", "xy"])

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
on_both_lattices = pytest.mark.parametrize("lattice", [SQUARE, HEX], ids=["square", "hex"])
on_every_grid_kind = pytest.mark.parametrize("kind", ["square", *SCHEMES])


def grids_of(kind, elements=None, wrap=WRAPS, max_side=6, holes=True):
    """Grids of one kind, with any origin and wrapping, and on hexes with missing cells."""
    shared = {"elements": elements, "wrap": wrap, "max_side": max_side}
    if kind == "square":
        return strategies.grids(origin=SQUARE.cells(radius=5), **shared)
    return st.booleans().flatmap(
        lambda holed: strategies.hex_grids(
            origin=HEX.cells(radius=5), scheme=kind, holes=holes and holed, **shared
        )
    )


def lattice_of(grid):
    return SQUARE if isinstance(grid, Grid) else HEX


def ways_of(grid):
    is_pointy = getattr(grid, "scheme", "").endswith("-r")
    return list(hex.PointyDirection) if is_pointy else lattice_of(grid).ways


def a_cell(data, grid):
    return data.draw(st.sampled_from(list(grid)))


def moved(grid, cell, offset):
    """The cell of the grid at an offset from another, or None."""
    return grid.normalize(cell + offset) if cell + offset in grid else None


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
    inherited = {name: value for name, value in os.environ.items() if name != "GRIDGEOM_JIT"}
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        cwd=cwd,
        env=inherited | {"PYTHONIOENCODING": "utf-8"} | environment,
        check=False,
    )
    return done.returncode, *(s.decode().replace("\r\n", "\n") for s in (done.stdout, done.stderr))
