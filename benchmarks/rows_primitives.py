"""Each one-cell call, against the small unchecked function that a user would write in its place."""

from enum import Enum
from functools import partial
from typing import Any

import numpy as np

from benchmarks import plain
from benchmarks.harness import CONTESTS, Contest, register, statement_loop
from benchmarks.page import ON_A_FUNCTION
from gridgeom import Grid, hex, square, voxel
from gridgeom.spiral import HexSpiral, SquareSpiral

# The work, our statement, and the peer's, whose function has the lattice added to its name. The
# statement runs for each item ``c``. Items are cells, unless a fourth string says what they are.
ROWS = [
    ("walk, 4 moves", "c.walk(few).end", "walk(c, few)"),
    ("walk, 100 moves", "c.walk(some).end", "walk(c, some)"),
    ("walk, 2,000,000 moves", "c.walk(many).end", "walk(c, many)", "one cell"),
    ("spiral.coord", "spiral.coord(c)", "spiral_coord(c)", "numbers"),
    ("spiral.index", "spiral.index(c)", "spiral_index(c)"),
    ("spiral.ring", "spiral.ring(c)", "spiral_ring(c)", "numbers"),
    ("ring(1)", "c.ring(1)", "ring(c, 1)"),
    ("ring(10)", "c.ring(10)", "ring(c, 10)", "few cells"),
    ("disk(1)", "c.disk(1)", "disk(c, 1)"),
    ("disk(10)", "c.disk(10)", "disk(c, 10)", "few cells"),
    ("children(2)", "c.children(2)", "children(c, 2)"),
    ("diagonal_neighbors", "c.diagonal_neighbors()", "diagonal_neighbors(c)"),
    ("direction_to", "c.direction_to(far)", "direction_to(c, far)"),
    ("Euclidean distance", "c.distance(far, metric='euclidean')", "euclidean(c, far)"),
    ("-a", "-c", "negate(c)"),
    ("a // n", "c // 3", "divide(c, 3)"),
    ("a % n", "c % 3", "remainder(c, 3)"),
    ("a % (w, h)", "c % (101, 103)", "remainders(c, (101, 103))"),
    ("distance across a seam", "torus.distance(c, near)", "seam(c, near)", "cells on a torus"),
    ("parent", "c.parent(3)", "parent(c, 3)"),
    ("wrap", "c.wrap(3)", "wrap(c, 3)"),
    ("reflect", "c.reflect(mirror)", "reflect(c)"),
    ("from_offset", "Cell.from_offset(c, 7, 'odd-r')", "from_offset(c, 7)", "numbers"),
    ("to_offset", "c.to_offset('odd-r')", "to_offset(c)"),
    ("parse a direction", "Compass.parse('ne')", "parse('ne')"),
    ("to_pixel", "layout.to_pixel(c)", "to_pixel(c)"),
    ("from_pixel", "layout.from_pixel(c)", "from_pixel(c)", "points"),
    ("corners", "layout.corners(c)", "corners(c)"),
    ("Edge.around", "Edge.around(c)", "edges(c)"),
    ("Vertex.around", "Vertex.around(c)", "vertices(c)"),
    ("edge.vertices", "c.vertices()", "ends(c)", "edges"),
    ("vertex.edges", "c.edges()", "edges_at(c)", "vertices"),
    ("vertex.neighbors", "c.neighbors()", "beside(c)", "vertices"),
    ("box & box", "c & box", "overlap(c, box)", "boxes"),
    ("c in box", "c in box", "holds(box, c)"),
    ("box.area", "c.area", "area(c)", "boxes"),
    ("box <= box", "c <= box", "within(c, box)", "boxes"),
]
MODULES = {"squares": square, "hexes": hex, "voxels": voxel}


def as_plain(value: Any) -> Any:
    """One of our values as the peer has it."""
    if isinstance(value, (square.Box, voxel.Box)):
        return as_plain((value.low, value.high))
    if isinstance(value, (list, tuple)):
        return tuple(map(as_plain, value))
    return as_plain(value.cells) if hasattr(value, "cells") else value


def agree(ours: Any, theirs: Any) -> bool:
    if isinstance(ours, Enum):
        return theirs in (ours.name.lower(), ours.value)
    return ours is theirs or np.allclose(as_plain(ours), theirs, rtol=0, atol=1e-9)


def names_on(lattice: str, random: np.random.Generator, longest: int) -> dict[str, Any]:
    """What the statements refer to."""
    module = MODULES[lattice]
    if lattice == "voxels":
        own = {"Cell": voxel.VoxelCoord, "mirror": "xy", "far": voxel.VoxelCoord(311, -97, 5)}
        return own | {"box": voxel.Box((-40, -45, -50), (50, 45, 40))}
    if lattice == "squares":
        own = {"Cell": square.SquareCoord, "mirror": "x", "far": square.SquareCoord(311, -97)}
        own |= {"Compass": square.Direction, "spiral": SquareSpiral()}
        own |= {"layout": square.Layout(size=plain.SIZE, origin=(5, 7))}
        own |= {"box": square.Box((-40, -45), (50, 45))}
        own |= {"torus": Grid.full(101, 103, 0, wrap="xy"), "near": (97, 4)}
    else:
        own = {"Cell": hex.CubeCoord, "mirror": "q", "far": hex.CubeCoord(311, -97, -214)}
        own |= {"Compass": hex.FlatDirection, "spiral": HexSpiral()}
        own |= {"layout": hex.Layout("flat", size=plain.SIZE, origin=(5, 7))}
    moves = getattr(plain, f"NAMES_{lattice.upper()}")
    for name, count in ("few", 4), ("some", 100), ("many", longest):
        own[name] = ",".join(random.choice(moves, count))
    return own | {"Edge": module.Edge, "Vertex": module.Vertex}


def items_of(kind: str, lattice: str, cells: list[Any], random: np.random.Generator) -> list[Any]:
    module = MODULES[lattice]
    makers = {
        "cells": lambda: cells,
        "few cells": lambda: cells[:20],
        "cells on a torus": lambda: [cell % (101, 103) for cell in cells],
        "one cell": lambda: cells[:1],
        "numbers": lambda: random.integers(1, 10_000, len(cells)).tolist(),
        "points": lambda: list(map(tuple, random.uniform(-500, 500, (len(cells), 2)).tolist())),
        "edges": lambda: [module.Edge.around(cell)[k % 4] for k, cell in enumerate(cells)],
        "vertices": lambda: [module.Vertex.around(cell)[k % 4] for k, cell in enumerate(cells)],
        "boxes": lambda: [module.Box(cell, cell).grow(9) for cell in cells],
    }
    return makers[kind]()


def build(lattice: str, ours: str, peer: str, kind: str, toy: bool) -> Contest:
    random = np.random.default_rng(0)
    names = names_on(lattice, random, 2_000_000 if kind == "one cell" and not toy else 300)
    make = hex.CubeCoord.from_axial if lattice == "hexes" else names["Cell"]
    rows = random.integers(-50, 51, (30 if toy else 1000, 3 if lattice == "voxels" else 2))
    items = items_of(kind, lattice, [make(*row) for row in rows.tolist()], random)
    function = peer.partition("(")[0]
    theirs = {name: as_plain(value) for name, value in names.items() if name in ("far", "box")}
    theirs = names | theirs | {function: getattr(plain, f"{function}_{lattice}")}

    def both(items: list[Any]) -> tuple[Any, Any]:
        return (
            statement_loop(f"v = {ours}", items, names),
            statement_loop(f"v = {peer}", list(map(as_plain, items)), theirs),
        )

    def all_agree(*_: Any) -> bool:
        return all(agree(*[side() for side in both([item])]) for item in items[:100])

    return Contest(f"{len(items):,} calls", ON_A_FUNCTION, *both(items), all_agree)


for work, ours, peer, *kind in ROWS:
    for lattice in MODULES:
        if hasattr(plain, f"{peer.partition('(')[0]}_{lattice}"):
            row = partial(build, lattice, ours, peer, *kind or ["cells"])
            register(CONTESTS, f"{work}, {lattice}")(row)
