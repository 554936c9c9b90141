"""When numba is used, and that nothing depends on it."""

import numpy as np
import pytest

from gridgeom import Grid, paths
from gridgeom._jit import Loop
from tests.support import python

JOBS = """
import sys, numpy
from gridgeom import Grid, paths, regions, search, sight
grid = Grid(numpy.ones((100, 100), bool))
print(paths.shortest_path(grid, (0, 0), (99, 99)).cost, len(regions.find_regions(grid)),
      sight.field_of_view(grid, (0, 0)).array.sum(), search.count_word(grid, [True] * 100),
      bool(sys.modules.get("numba")))
"""


def test_small_jobs_never_import_numba():
    assert python("-c", JOBS) == (0, "198 1 10000 202 False\n", "")


def test_everything_works_without_numba():
    blocked = "import sys; sys.modules['numba'] = None" + JOBS
    assert python("-c", blocked, GRIDGEOM_JIT="always") == (0, "198 1 10000 202 False\n", "")


LABEL = (
    "from gridgeom import Grid, regions; print(regions.label(Grid([[1, 2], [1, 1]])).array.sum())"
)


def test_compiled_code_is_cached_on_disk(tmp_path):
    pytest.importorskip("numba")
    assert python("-c", LABEL, GRIDGEOM_JIT="always", NUMBA_CACHE_DIR=str(tmp_path))[1] == "1\n"
    assert list(tmp_path.rglob("*.nbc"))


def test_a_read_only_install_still_works():
    pytest.importorskip("numba")
    # Permissions do not bind root, so every attempt to prove a cache folder writable fails instead.
    read_only = """
import tempfile, numba
def refuse(*args, **options): raise PermissionError
tempfile.TemporaryFile = refuse
"""
    assert python("-c", read_only + LABEL, GRIDGEOM_JIT="always") == (0, "1\n", "")


def count_up(counter, most):
    while counter[0] < min(most, 100):
        counter[0] += 1
    return counter[0]


def test_a_job_that_outlasts_python_starts_again_compiled(monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setenv("GRIDGEOM_JIT", "auto")
    counters = []

    def prepare():
        counters.append(np.zeros(1, np.int64))
        return (counters[-1],)

    assert Loop(count_up, 30).run_until_done(prepare)[0] == 100
    assert [counter[0] for counter in counters] == [30, 100]


def test_an_unknown_setting(monkeypatch):
    monkeypatch.setenv("GRIDGEOM_JIT", "off")
    with pytest.raises(ValueError, match="'never'"):
        paths.reachable(Grid([[1]]), (0, 0), 1)
