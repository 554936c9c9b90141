"""What the first compiled call costs in a new process, with an empty cache and a full one."""

import os
import subprocess
import sys
import tempfile

CALLS = {
    "shortest_path": "paths.shortest_path(grid, (0, 0), (3, 3))",
    "label": "regions.label(grid)",
    "field_of_view": "sight.field_of_view(grid, (0, 0))",
}
_SCRIPT = """
import time, numpy
from gridgeom import Grid, paths, regions, search, sight
grid = Grid(numpy.ones((4, 4), bool))
start = time.perf_counter()
{call}
print(time.perf_counter() - start)
"""


def cold_and_cached(call: str) -> list[float]:
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"GRIDGEOM_JIT": "always", "NUMBA_CACHE_DIR": cache}
        command = [sys.executable, "-c", _SCRIPT.format(call=call)]
        return [float(subprocess.check_output(command, env=environment)) for _ in range(2)]
