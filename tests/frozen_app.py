"""A program that CI freezes, and runs with no Python installed beside it."""

import io
import pickle

import gridgeom
from gridgeom.hex import CubeCoord, Layout

home = CubeCoord(0, 0, 0)
assert home.walk("ne,ne,s").end.distance(home) == 2
assert Layout("flat", size=10).from_pixel((28.0, 3.5)) == (2, -1, -1)

# These load packages by attribute, and the dependency that is imported only when needed.
grid = gridgeom.Grid.read(io.BytesIO("été\nt.t\nété".encode("cp1252")), encoding="cp1252")
assert gridgeom.search.count_word(grid, "ete", ignore_accents=True) == 4
assert gridgeom.Grid.from_text("x\u0301\U0001f1eb\U0001f1f7").width == 2
assert gridgeom.paths.shortest_path(~grid.isin("."), (0, 0), (2, 2)).cost == 4
assert gridgeom.regions.label(grid).array.max() == 8
assert gridgeom.spiral.SquareSpiral().index((2, -1)) == 10
assert pickle.loads(pickle.dumps(grid)) == grid
print("compiled" if gridgeom.is_compiled() else "uncompiled")
