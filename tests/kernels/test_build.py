"""The kernels are built together, and agree with the numpy forms that stand in for them."""

import importlib
from pathlib import Path

import numpy as np
import pytest

import gridgeom
from gridgeom import filters, regions
from gridgeom._lattice import walk
from gridgeom._text import short_moves
from gridgeom.filters import _evolve, _weighted
from gridgeom.grid import _core, _runs
from gridgeom.regions import _label
from tests.support import HEX, SQUARE, on_every_grid_kind, random_grid

PACKAGE = Path(gridgeom.__file__).parent
KERNELS = [path for path in PACKAGE.rglob("*.py") if path.with_suffix(".pxd").exists()]


def test_the_loops_are_all_compiled_or_none_and_none_is_stale():
    declarations = [*PACKAGE.rglob("*.pxd"), *PACKAGE.rglob("*.h")]
    newest_types = max(path.stat().st_mtime for path in declarations)
    assert len(KERNELS) > 5
    for kernel in KERNELS:
        name = ".".join(kernel.with_suffix("").relative_to(PACKAGE.parent).parts)
        loaded, source = Path(importlib.import_module(name).__file__), kernel.with_suffix(".py")
        assert (loaded != source) == gridgeom.is_compiled()
        # An installer writes files in any order, so only a clone's dates mean anything.
        if loaded != source and (PACKAGE.parent / "setup.py").exists():
            is_fresh = loaded.stat().st_mtime >= max(source.stat().st_mtime, newest_types)
            assert is_fresh, f"{name} is older than its source; run pip install -e . again"


@pytest.mark.skipif(not gridgeom.is_compiled(), reason="only a compiled package has the C")
@pytest.mark.parametrize("name", ["_lattice._speedups", "search._simd"])
def test_the_modules_written_in_c_are_not_stale(name):
    built = Path(importlib.import_module(f"gridgeom.{name}").__file__)
    if not (PACKAGE.parent / "setup.py").exists():
        pytest.skip("only a clone's dates mean anything")
    newest_source = max(path.stat().st_mtime for path in built.parent.glob("*.[ch]"))
    is_fresh = built.stat().st_mtime >= newest_source
    assert is_fresh, f"{name} is older than its source; run pip install -e . again"


@on_every_grid_kind
def test_fast_paths_agree_with_general_ones(kind, monkeypatch):
    random = np.random.default_rng(0)
    grids = [random_grid(kind, random, ["a", "b"], most=70) for _ in range(3)]
    text = ",".join(random.choice(["n", "ne", "SE", "s", "sw", "nw"], 500))

    def answers():
        for grid in grids:
            yield grid.find_all("a"), regions.label(grid)
            yield filters.evolve(grid.isin("a"), born={0, 3}, survive={2, 3, 8}, steps=2)
            yield filters.weighted_sum(
                grid.isin("a"), dict.fromkeys(grid._frame.lattice.zero.disk(1), 0.3)
            )
        for start in (HEX.origin, SQUARE.origin):
            yield list(start.walk(text)), start.walk(text).max_distance()
        yield SQUARE.origin.walk(text).max_distance(metric="manhattan")

    found = []
    for is_fast in (False, True):
        for module in (walk, short_moves, _core, _runs, _label, _evolve, _weighted):
            monkeypatch.setattr(module, "COMPILED", is_fast)
        found.append(list(answers()))
    assert found[0] == found[1]
