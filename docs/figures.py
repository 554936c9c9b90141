"""The diagrams of the conventions page."""

from matplotlib import pyplot

from gridgeom import Grid, HexGrid
from gridgeom.hex import CubeCoord, FlatDirection, PointyDirection, rectangle
from gridgeom.plot import draw
from gridgeom.spiral import HexSpiral, SquareSpiral
from gridgeom.square import Direction

PALE = "#c6dbef"
ORIGIN = CubeCoord(0, 0, 0)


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
