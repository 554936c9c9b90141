"""One cell at a time, against the dict and the tuples that puzzle solvers use."""

from collections.abc import Callable
from functools import partial
from heapq import heappop, heappush
from typing import Any

import numpy as np
from scipy import ndimage

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register, statement_loop
from gridgeom import Grid, HexGrid, VoxelGrid
from gridgeom.hex import FlatDirection
from gridgeom.paths import search_states
from gridgeom.regions import neighbor_counts
from gridgeom.square import ORTHOGONAL, Direction, SquareCoord
from gridgeom.voxel import FACES

LATTICES = "squares", "hexes", "voxels"
# For each lattice, the directions that cross a side.
SIDES = dict(zip(LATTICES, (ORTHOGONAL, tuple(FlatDirection), FACES), strict=True))


def letter_grid(lattice: str, toy: bool) -> Any:
    letters = inputs.as_text(inputs.letter_bytes(8 if toy else 125))
    if lattice == "voxels":
        return VoxelGrid(letters.reshape((4, 4, 4) if toy else (25, 25, 25)))
    return HexGrid(letters, "odd-q") if lattice == "hexes" else Grid(letters)


def ray_to_x(table: dict[Any, str], x: int, y: int) -> list[Any]:
    cells = [(x, y)]
    while table.get(ahead := (x := x + 1, y), "X") != "X":
        cells.append(ahead)
    return cells


def bresenham(x: int, y: int, end_x: int, end_y: int) -> list[Any]:
    """For a line that runs right, and less steeply down."""
    across, down = end_x - x, end_y - y
    cells, error = [], 0
    for column in range(x, end_x + 1):
        cells.append((column, y))
        error += 2 * down
        if error > across:
            y, error = y + 1, error - 2 * across
    return cells


def per_cell(lattice: str, statement: str, peer: str) -> Callable[[bool], Contest]:
    """Time two statements, each of which sets ``v``, for every cell ``c`` of a grid."""

    def build(toy: bool) -> Contest:
        grid, sides = letter_grid(lattice, toy), SIDES[lattice]
        table = {tuple(cell): value for cell, value in grid.items()}
        vectors = [getattr(side, "vector", side) for side in sides]
        steps = [tuple(vector) for vector in vectors]

        ours = {"grid": grid, "sides": sides, "way": sides[1], "other": 3 * vectors[1]}
        ours |= {"plain": steps[1], "Cell": type(grid.origin), "Compass": type(sides[0])}
        theirs = {"table": table, "steps": steps, "way": steps[1], "other": tuple(ours["other"])}
        theirs |= {"bresenham": bresenham, "ray_to_x": ray_to_x}
        theirs["all_steps"] = [tuple(cell) for cell in (0 * vectors[0]).neighbors()]
        # The keys are equal to the dict's, and not its very own, as a program's are.
        return Contest(
            f"{len(grid):,} cells",
            "dict and tuples",
            statement_loop(statement, list(grid), ours),
            statement_loop(peer, [tuple(cell) for cell in grid], theirs),
        )

    return build


def on_every_lattice(name: str, statement: str, peer: str, peer_of_three: str = "") -> None:
    for lattice in LATTICES:
        code = peer if lattice == "squares" else peer_of_three or peer
        register(CONTESTS, f"{name}, {lattice}")(per_cell(lattice, statement, code))


def in_place(other: str, sign: str) -> tuple[str, str]:
    return (
        f"x, y = c; i, j = {other}; v = x {sign} i, y {sign} j",
        f"x, y, z = c; i, j, k = {other}; v = x {sign} i, y {sign} j, z {sign} k",
    )


on_every_lattice("a + b", "v = c + other", *in_place("other", "+"))
on_every_lattice("a + tuple", "v = c + plain", *in_place("way", "+"))
for name in LATTICES[:2]:
    peer = in_place("way", "+")[name == "hexes"]
    register(CONTESTS, f"a + direction, {name}")(per_cell(name, "v = c + way", peer))
on_every_lattice("a - b", "v = c - other", *in_place("other", "-"))
on_every_lattice("step", "v = c.step(way)", *in_place("way", "+"))
on_every_lattice(
    "distance",
    "v = c.distance(other)",
    "x, y = c; i, j = other; v = max(abs(x - i), abs(y - j))",
    "x, y, z = c; i, j, k = other; v = max(abs(x - i), abs(y - j), abs(z - k))",
)
on_every_lattice(
    "neighbors",
    "v = c.neighbors(directions=sides)",
    "x, y = c; v = [(x + i, y + j) for i, j in steps]",
    "x, y, z = c; v = [(x + i, y + j, z + k) for i, j, k in steps]",
)
on_every_lattice(
    "neighbors()",
    "v = c.neighbors()",
    "x, y = c; v = [(x + i, y + j) for i, j in all_steps]",
    "x, y, z = c; v = [(x + i, y + j, z + k) for i, j, k in all_steps]",
)
for name, lattice, statement, peer in [
    (
        "loop over directions",
        "squares",
        "for way in Compass: v = c + way",
        "x, y = c\n  for i, j in all_steps: v = x + i, y + j",
    ),
    (
        "loop over directions",
        "hexes",
        "for way in Compass: v = c + way",
        "x, y, z = c\n  for i, j, k in all_steps: v = x + i, y + j, z + k",
    ),
    ("constructor", "squares", "v = Cell(c[0], c[1])", "v = c[0], c[1]"),
    ("constructor", "hexes", "v = Cell(c[0], c[1], c[2])", "v = c[0], c[1], c[2]"),
    ("rotate", "squares", "v = c.rotate(90)", "x, y = c; v = -y, x"),
    ("rotate", "hexes", "v = c.rotate(60)", "q, r, s = c; v = -r, -s, -q"),
    ("rotate", "voxels", "v = c.rotate(90, 'z')", "x, y, z = c; v = -y, x, z"),
    (
        "line_to",
        "squares",
        "v = c.line_to(c + (7, 3))",
        "x, y = c; v = bresenham(x, y, x + 7, y + 3)",
    ),
    ("turn", "squares", "v = way.turn(90).vector", "x, y = way; v = -y, x"),
    ("opposite", "squares", "v = way.opposite.vector", "x, y = way; v = -x, -y"),
    ("short rays", "squares", "v = grid.ray_coords(c, way, until='X')", "v = ray_to_x(table, *c)"),
]:
    register(CONTESTS, f"{name}, {lattice}")(per_cell(lattice, statement, peer))
on_every_lattice("grid[c]", "v = grid[c]", "v = table[c]")
on_every_lattice("grid.get", "v = grid.get(c, '#')", "v = table.get(c, '#')")
on_every_lattice("c in grid", "v = c in grid", "v = c in table")
on_every_lattice("grid[c] = v", "v = grid[c] = 'X'", "v = table[c] = 'X'")
on_every_lattice(
    "grid.neighbors",
    "v = grid.neighbors(c, directions=sides)",
    "x, y = c; v = [n for i, j in steps if (n := (x + i, y + j)) in table]",
    "x, y, z = c; v = [n for i, j, k in steps if (n := (x + i, y + j, z + k)) in table]",
)
on_every_lattice(
    "three cells", "v = grid[[c, c, c]]; v = v[0]", "v = [table[k] for k in [c, c, c]]; v = v[0]"
)


def repeated(work: Callable[[], Any]) -> Callable[[], Any]:
    return lambda: [work() for _ in range(100)][-1]


@register(CONTESTS, "small grid + 1")
def _(toy: bool) -> Contest:
    grid = Grid(np.arange(100).reshape(10, 10))
    array = grid.array
    return Contest(
        "10², 100 calls",
        "numpy",
        repeated(lambda: grid + 1),
        repeated(lambda: array + 1),
        np.array_equal,
        differs="lets integers wrap round",
    )


@register(CONTESTS, "small neighbor_counts")
def _(toy: bool) -> Contest:
    live = np.random.default_rng(0).random((10, 10)) < 0.4
    grid, numbers, weights = (
        Grid(live),
        live.astype(int),
        np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]]),
    )
    return Contest(
        "10², 100 calls",
        "scipy correlate",
        repeated(lambda: neighbor_counts(grid)),
        repeated(lambda: ndimage.correlate(numbers, weights, mode="constant")),
        np.array_equal,
    )


@register(CONTESTS, "a guard's walk")
def _(toy: bool) -> Contest:
    side = 20 if toy else 130
    room = Grid(np.where(np.random.default_rng(0).random((side, side)) < 0.05, "#", "."))
    table, start = {tuple(cell): value for cell, value in room.items()}, (side // 2, side // 2)
    starts = [(x, start[1]) for x in range(side)]

    def ours(start: Any) -> int:
        cell, heading, seen = SquareCoord(*start), Direction.N, set()
        while cell in room and (cell, heading) not in seen:
            seen.add((cell, heading))
            if room.get(cell + heading) == "#":
                heading = heading.turn(90)
            else:
                cell += heading
        return len(seen)

    def with_a_dict(start: Any) -> int:
        (x, y), dx, dy, seen = start, 0, -1, set()
        while (x, y) in table and (x, y, dx, dy) not in seen:
            seen.add((x, y, dx, dy))
            if table.get((x + dx, y + dy)) == "#":
                dx, dy = -dy, dx
            else:
                x, y = x + dx, y + dy
        return len(seen)

    return Contest(
        f"{side}², {side} walks",
        "dict and tuples",
        lambda: list(map(ours, starts)),
        lambda: list(map(with_a_dict, starts)),
    )


def maze_with_turns(toy: bool, *, in_place: bool) -> Contest:
    floor = Grid(inputs.maze(20 if toy else 140, pitch=2))
    open_cells = set(map(tuple, floor.find_all(True)))
    goal = max(open_cells)

    def moves(state: Any) -> Any:
        cell, heading = state
        if floor.get(ahead := cell + heading):
            yield (ahead, heading), 1
        yield (cell, heading.turn(90)), 10
        yield (cell, heading.turn(-90)), 10

    def ours() -> Any:
        start = SquareCoord(1, 1), Direction.E
        return search_states([start], moves, lambda state: state[0] == goal)

    def heap_loop() -> int:
        start = SquareCoord(1, 1), Direction.E
        costs, queue = {start: 0}, [(0, start)]
        while True:
            cost, state = heappop(queue)
            if state[0] == goal:
                return cost
            for after, price in moves(state) if cost == costs[state] else ():
                if cost + price < costs.get(after, 10**9):
                    costs[after] = cost + price
                    heappush(queue, (cost + price, after))

    def moves_in_place() -> int:
        costs, queue = {(1, 1, 1, 0): 0}, [(0, (1, 1, 1, 0))]
        while True:
            cost, state = heappop(queue)
            x, y, dx, dy = state
            if (x, y) == goal:
                return cost
            if cost > costs[state]:
                continue
            options = [(cost + 10, (x, y, -dy, dx)), (cost + 10, (x, y, dy, -dx))]
            if (x + dx, y + dy) in open_cells:
                options.append((cost + 1, (x + dx, y + dy, dx, dy)))
            for total, after in options:
                if total < costs.get(after, 10**9):
                    costs[after] = total
                    heappush(queue, (total, after))

    name, peer = (
        ("heapq, moves in place", moves_in_place) if in_place else ("heapq loop", heap_loop)
    )
    return Contest(f"{floor.width}²", name, ours, peer, lambda a, b: a.cost == b)


register(CONTESTS, "search_states")(partial(maze_with_turns, in_place=False))
register(CONTESTS, "search_states")(partial(maze_with_turns, in_place=True))
