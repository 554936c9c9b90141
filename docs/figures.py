"""The diagrams of the conventions page and of the API reference.

Each returns the Axes of its panels, and its docstring is their caption: see ``panels.py``.
"""

import numpy as np
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure

from gridgeom import Grid, HexGrid, hex, square
from gridgeom.hex import CubeCoord, FlatDirection, PointyDirection, rectangle
from gridgeom.plot import draw
from gridgeom.spiral import HexSpiral, SquareSpiral
from gridgeom.square import ORTHOGONAL, Direction, SquareCoord

PALE = "#c6dbef"
ORIGIN = CubeCoord(0, 0, 0)
ZERO = SquareCoord(0, 0)
SHADES = ListedColormap(["#eeeeee", "#9ecae1", "#fdae6b"])


def panel(grid, title, **options):
    ax = Figure(figsize=(2.4, 2.5), layout="constrained").subplots()
    draw(grid, ax=ax, **options).set_title(title, size=10)
    return ax


def panels(grids):
    return [panel(grid, title, cmap=PALE) for title, grid in grids.items()]


def joined(numbers):
    return ",".join(map(str, numbers))


def coordinates():
    """The coordinates of the cells around the origin."""
    hexes = {cell: joined(cell) for cell in ORIGIN.disk(1)}
    return panels(
        {
            "Squares: x, y": Grid([[joined((x, y)) for x in (-1, 0, 1)] for y in (-1, 0, 1)]),
            "Flat-top: q, r, s": HexGrid.from_cells(hexes, scheme="odd-q"),
            "Pointy-top: q, r, s": HexGrid.from_cells(hexes, scheme="odd-r"),
        }
    )


def directions():
    """The name of the direction from the middle cell to each of its neighbors."""
    squares = Grid([["  "] * 3] * 3, origin=(-1, -1))
    flat, pointy = (HexGrid.hexagon(1, fill="  ", scheme=name) for name in ("odd-q", "odd-r"))
    grids = {Direction: squares, FlatDirection: flat, PointyDirection: pointy}
    for compass, grid in grids.items():
        for way in compass:
            grid[way.vector] = way.name
    return panels({compass.__name__: grid for compass, grid in grids.items()})


def schemes():
    """Each cell's column and row."""
    grids = {}
    for scheme in ("odd-r", "even-r", "odd-q", "even-q"):
        labels = {cell: joined(cell.to_offset(scheme)) for cell in rectangle(3, 3, scheme)}
        grids[scheme] = HexGrid.from_cells(labels, scheme=scheme)
    return panels(grids)


def square_spiral():
    """Each square's number."""
    return panels({"SquareSpiral()": SquareSpiral().grid(5)})


def hex_spirals():
    """Each hex's number."""
    continuous = HexSpiral(continuous=True).grid(2)
    return panels({"HexSpiral()": HexSpiral().grid(2), "HexSpiral(continuous=True)": continuous})


def spirals():
    """Each cell's number."""
    return square_spiral() + hex_spirals()


def marked(boards):
    """Panels from titles to (radius, blue cells, orange cells).

    A list of blue cells is numbered, and a dict of them gives their labels.
    """
    axes = []
    for title, (radius, blue, orange) in boards.items():
        is_hex = isinstance(next(iter(blue)), CubeCoord)
        side = 2 * radius + 1
        grid = (
            HexGrid.hexagon(radius) if is_hex else Grid.full(side, side, 0, origin=(-radius,) * 2)
        )
        grid[list(blue)] = 1
        grid[orange] = 2
        axes.append(panel(grid, title, cmap=SHADES, norm=Normalize(0, 2), labels=False))
        if isinstance(blue, list):
            blue = {cell: number for number, cell in enumerate(blue)}
        for cell, label in blue.items() if isinstance(blue, dict) else ():
            axes[-1].text(*center_of(cell), label, ha="center", va="center", size=8)
    return axes


def center_of(cell):
    return hex.Layout("flat", size=3**-0.5).to_pixel(cell) if isinstance(cell, CubeCoord) else cell


def around(center, cells):
    labels = {cell: f"{k}\n{center.direction_to(cell).name}" for k, cell in enumerate(cells)}
    return 2, labels, [center]


def square_neighbors():
    """The orange cell's neighbors are blue, with their places in the list and their directions."""
    calls = {"neighbors()": None, "directions=ORTHOGONAL": ORTHOGONAL}
    return marked({t: around(ZERO, ZERO.neighbors(directions=ways)) for t, ways in calls.items()})


def hex_neighbors():
    """The orange cell's neighbors are blue, with their places in the list and their directions."""
    return marked({"neighbors()": around(ORIGIN, ORIGIN.neighbors())})


def diagonal_neighbors():
    """The orange cell's diagonal neighbors are blue, with their places in the list."""
    return marked({"diagonal_neighbors()": (2, ORIGIN.diagonal_neighbors(), [ORIGIN])})


def square_rings():
    """The ring around the orange cell is blue, with each cell's place in the list."""
    rings = {
        "ring(2)": ZERO.ring(2),
        'ring(3, metric="manhattan")': ZERO.ring(3, metric="manhattan"),
    }
    return marked({title: (3, ring, [ZERO]) for title, ring in rings.items()})


def hex_rings():
    """The ring around the orange cell is blue, with each cell's place in the list."""
    return marked({"ring(2)": (3, ORIGIN.ring(2), [ORIGIN])})


def disks(center, metrics):
    return marked(
        {f"disk(7, metric={m!r})": (8, set(center.disk(7, metric=m)), [center]) for m in metrics}
    )


def square_disks():
    """The blue cells are the disk around the orange one."""
    return disks(ZERO, ["chebyshev", "manhattan", "euclidean", "octile"])


def hex_disks():
    """The blue cells are the disk around the orange one."""
    return disks(ORIGIN, ["steps", "euclidean"])


def with_line(axes, points):
    for ax in axes:
        ax.plot(*np.transpose(points), color="black", linewidth=1)
    return axes


def lines(a, b):
    covers = {"a.line_to(b)": False, "a.line_to(b, supercover=True)": True}
    axes = marked({t: (3, set(a.line_to(b, supercover=c)), [a, b]) for t, c in covers.items()})
    return with_line(axes, [center_of(a), center_of(b)])


def square_lines():
    """The blue cells are the line between the two orange ones, which the black line joins."""
    return lines(SquareCoord(-3, -1), SquareCoord(3, 1))


def hex_lines():
    """The blue cells are the line between the two orange ones, which the black line joins."""
    return lines(CubeCoord(-3, 1, 2), CubeCoord(3, -2, -1))


HOOK = [SquareCoord(1, -3), SquareCoord(2, -3), SquareCoord(1, -2), SquareCoord(1, -1)]
HEX_HOOK = [CubeCoord.from_axial(*each) for each in [(1, -3), (2, -3), (1, -2), (1, -1)]]


def images(hook, method, arguments, label):
    return {
        label.format(each): (3, set(hook), [getattr(c, method)(each) for c in hook])
        for each in arguments
    }


def square_rotations():
    """The blue shape, turned about the middle cell, is the orange one."""
    return marked(images(HOOK, "rotate", [90, -90], "rotate({})"))


def hex_rotations():
    """The blue shape, turned about the middle cell, is the orange one."""
    return marked(images(HEX_HOOK, "rotate", [60, 180], "rotate({})"))


def square_reflections():
    """The blue shape's mirror image is orange."""
    return marked(images(HOOK, "reflect", ["x", "y", "antidiagonal"], "reflect({!r})"))


def hex_reflections():
    """The blue shape's mirror image is orange."""
    return marked(images(HEX_HOOK, "reflect", ["q", "r", "s", "-q"], "reflect({!r})"))


def wedges():
    """The wedge from the orange cell is blue."""
    ends = [("n", "ne"), ("n", "se"), ("se", "n")]
    return marked(
        {f"wedge(3, {a!r}, {b!r})": (3, set(hex.wedge(3, a, b)), [ORIGIN]) for a, b in ends}
    )


def chunks():
    """Each patch of one color is a chunk. Those in the middle show their q and r."""
    axes = []
    for radius in (1, 2):
        shades = {
            cell: (cell.parent(radius).q - cell.parent(radius).r) % 3 for cell in ORIGIN.disk(7)
        }
        ax = panel(HexGrid.from_cells(shades), f"parent({radius})", cmap=SHADES, labels=False)
        for chunk in ORIGIN.disk(1):
            place = center_of(chunk.center_child(radius))
            ax.text(*place, joined(chunk.to_axial()), ha="center", va="center", size=8)
        axes.append(ax)
    return axes


def diagonals():
    """The diagonal is blue, with each cell's place in it."""
    grid = Grid.full(5, 5, 0, origin=(-2, -2))
    calls = [("diagonal", 0), ("diagonal", 1), ("antidiagonal", 0), ("antidiagonal", -2)]
    return marked(
        {f"{name}({k})": (2, getattr(grid, f"{name}_coords")(k), []) for name, k in calls}
    )


def containment(layout):
    ring = np.array([(-3.2, -2.3), (2.9, -3.3), (3.3, 2.2), (0.2, 0.9), (-2.3, 3.1), (-3.2, -2.3)])
    modes = {
        m: layout.cells_in(ring, contain=m).find_all(True) for m in ("full", "center", "overlap")
    }
    axes = marked({f"contain={mode!r}": (5, set(cells), []) for mode, cells in modes.items()})
    return with_line(axes, ring)


def square_containment():
    """The blue cells are those that the black polygon has."""
    return containment(square.Layout())


def hex_containment():
    """The blue cells are those that the black polygon has."""
    return containment(hex.Layout("flat", size=3**-0.5))
