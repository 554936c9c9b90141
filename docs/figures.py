"""The diagrams of the conventions page and of the API reference."""

import numpy as np
from matplotlib import pyplot
from matplotlib.colors import ListedColormap, Normalize

from gridgeom import Grid, HexGrid, hex, square
from gridgeom.hex import CubeCoord, FlatDirection, PointyDirection, rectangle
from gridgeom.plot import draw
from gridgeom.spiral import HexSpiral, SquareSpiral
from gridgeom.square import ORTHOGONAL, Direction, SquareCoord

PALE = "#c6dbef"
ORIGIN = CubeCoord(0, 0, 0)
ZERO = SquareCoord(0, 0)
SHADES = ListedColormap(["#eeeeee", "#9ecae1", "#fdae6b"])


def panels(grids, height=3.0, **options):
    _, axes = pyplot.subplots(1, len(grids), figsize=(9, height), layout="constrained")
    for ax, (title, grid) in zip(axes, grids.items(), strict=True):
        draw(grid, ax=ax, cmap=PALE, **options).set_title(title)
    return axes


def joined(numbers):
    return ",".join(map(str, numbers))


def coordinates():
    hexes = {cell: joined(cell) for cell in ORIGIN.disk(1)}
    panels(
        {
            "Squares: x, y": Grid([[joined((x, y)) for x in (-1, 0, 1)] for y in (-1, 0, 1)]),
            "Flat-top: q, r, s": HexGrid.from_cells(hexes, scheme="odd-q"),
            "Pointy-top: q, r, s": HexGrid.from_cells(hexes, scheme="odd-r"),
        }
    )


def directions():
    squares = Grid([["  "] * 3] * 3, origin=(-1, -1))
    flat, pointy = (HexGrid.hexagon(1, fill="  ", scheme=name) for name in ("odd-q", "odd-r"))
    grids = {Direction: squares, FlatDirection: flat, PointyDirection: pointy}
    for compass, grid in grids.items():
        for way in compass:
            grid[way.vector] = way.name
    panels({compass.__name__: grid for compass, grid in grids.items()})


def schemes():
    grids = {}
    for scheme in ("odd-r", "even-r", "odd-q", "even-q"):
        labels = {cell: joined(cell.to_offset(scheme)) for cell in rectangle(3, 3, scheme)}
        grids[scheme] = HexGrid.from_cells(labels, scheme=scheme)
    panels(grids, height=2.4)


def spirals():
    grids = {
        "SquareSpiral()": SquareSpiral().grid(5),
        "HexSpiral()": HexSpiral().grid(2),
        "HexSpiral(continuous=True)": HexSpiral(continuous=True).grid(2),
    }
    panels(grids)


def marked(boards, height=2.6):
    """Panels from titles to (radius, blue cells, orange cells). A list of blue ones is numbered."""
    _, axes = pyplot.subplots(1, len(boards), figsize=(9, height), layout="constrained")
    for ax, (title, (radius, blue, orange)) in zip(axes, boards.items(), strict=True):
        is_hex = isinstance(next(iter(blue)), CubeCoord)
        side = 2 * radius + 1
        grid = (
            HexGrid.hexagon(radius) if is_hex else Grid.full(side, side, 0, origin=(-radius,) * 2)
        )
        grid[blue] = 1
        grid[orange] = 2
        draw(grid, ax=ax, cmap=SHADES, norm=Normalize(0, 2), labels=False).set_title(title, size=10)
        for number, cell in enumerate(blue if isinstance(blue, list) else []):
            ax.text(*center_of(cell), str(number), ha="center", va="center", size=8)
    return axes


def center_of(cell):
    return hex.Layout("flat", size=3**-0.5).to_pixel(cell) if isinstance(cell, CubeCoord) else cell


def neighbors():
    marked(
        {
            "neighbors()": (2, ZERO.neighbors(), [ZERO]),
            "directions=ORTHOGONAL": (2, ZERO.neighbors(directions=ORTHOGONAL), [ZERO]),
            "neighbors(), on hexes": (2, ORIGIN.neighbors(), [ORIGIN]),
            "diagonal_neighbors()": (2, ORIGIN.diagonal_neighbors(), [ORIGIN]),
        }
    )


def rings():
    marked(
        {
            "ring(2)": (3, ZERO.ring(2), [ZERO]),
            'ring(3, metric="manhattan")': (3, ZERO.ring(3, metric="manhattan"), [ZERO]),
            "ring(2), on hexes": (3, ORIGIN.ring(2), [ORIGIN]),
        }
    )


def disks(center, metrics):
    marked(
        {f"disk(7, metric={m!r})": (8, set(center.disk(7, metric=m)), [center]) for m in metrics}
    )


def square_disks():
    disks(ZERO, ["chebyshev", "manhattan", "euclidean", "octile"])


def hex_disks():
    disks(ORIGIN, ["steps", "euclidean"])


def lines(a, b):
    covers = {"a.line_to(b)": False, "a.line_to(b, supercover=True)": True}
    for ax in marked({t: (3, set(a.line_to(b, supercover=c)), [a, b]) for t, c in covers.items()}):
        ax.plot(*np.transpose([center_of(a), center_of(b)]), color="black", linewidth=1)


def square_lines():
    lines(SquareCoord(-3, -1), SquareCoord(3, 1))


def hex_lines():
    lines(CubeCoord(-3, 1, 2), CubeCoord(3, -2, -1))


HOOK = [SquareCoord(1, -3), SquareCoord(2, -3), SquareCoord(1, -2), SquareCoord(1, -1)]
HEX_HOOK = [CubeCoord.from_axial(*each) for each in [(1, -3), (2, -3), (1, -2), (1, -1)]]


def images(hook, method, arguments, label):
    return {
        label.format(each): (3, set(hook), [getattr(c, method)(each) for c in hook])
        for each in arguments
    }


def rotations():
    title = "rotate({}): blue to orange"
    marked(images(HOOK, "rotate", [90, -90], title) | images(HEX_HOOK, "rotate", [60, 180], title))


def reflect_and_flip():
    grid = Grid.from_cells(set(HOOK))
    flipped = grid.flip("left-right").find_all(True)
    boards = images(HOOK, "reflect", ["x", "y", "antidiagonal"], "cell.reflect({!r})")
    marked(boards | {'grid.flip("left-right"): in place': (3, set(grid), flipped)})


def hex_reflections():
    marked(images(HEX_HOOK, "reflect", ["q", "r", "s", "-q"], "reflect({!r}): blue to orange"))


def wedges():
    ends = [("n", "ne"), ("n", "se"), ("se", "n")]
    marked({f"wedge(3, {a!r}, {b!r})": (3, set(hex.wedge(3, a, b)), [ORIGIN]) for a, b in ends})


def chunks():
    _, axes = pyplot.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
    for ax, radius in zip(axes, (1, 2), strict=True):
        shades = {
            cell: (cell.parent(radius).q - cell.parent(radius).r) % 3 for cell in ORIGIN.disk(7)
        }
        draw(HexGrid.from_cells(shades), ax=ax, cmap=SHADES, labels=False)
        ax.set_title(f"parent({radius})", size=10)
        for chunk in ORIGIN.disk(1):
            place = center_of(chunk.center_child(radius))
            ax.text(*place, joined(chunk.to_axial()), ha="center", va="center", size=8)


def diagonals():
    grid = Grid.full(5, 5, 0, origin=(-2, -2))
    calls = [("diagonal", 0), ("diagonal", 1), ("antidiagonal", 0), ("antidiagonal", -2)]
    marked({f"{name}({k})": (2, getattr(grid, f"{name}_coords")(k), []) for name, k in calls})


def containment(layout):
    ring = np.array([(-3.2, -2.3), (2.9, -3.3), (3.3, 2.2), (0.2, 0.9), (-2.3, 3.1), (-3.2, -2.3)])
    modes = {
        m: layout.cells_in(ring, contain=m).find_all(True) for m in ("full", "center", "overlap")
    }
    for ax in marked({f"contain={mode!r}": (5, set(cells), []) for mode, cells in modes.items()}):
        ax.plot(*ring.T, color="black", linewidth=1)


def square_containment():
    containment(square.Layout())


def hex_containment():
    containment(hex.Layout("flat", size=3**-0.5))
