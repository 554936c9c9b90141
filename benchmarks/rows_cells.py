"""One cell at a time, against the dict and the tuples that puzzle solvers use."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from gridgeom import Grid, HexGrid
from gridgeom.hex import FlatDirection
from gridgeom.paths import search_states
from gridgeom.square import ORTHOGONAL, Direction, SquareCoord

STEPS = (0, -1), (1, 0), (0, 1), (-1, 0)
HEX_STEPS = tuple(tuple(way.vector) for way in FlatDirection)


def ray(table: dict[Any, str], x: int, y: int) -> list[Any]:
    cells = []
    while (x, y) in table:
        cells.append((x, y))
        x += 1
    return cells


def per_cell(statement: str, peer: str, hexes: bool = False) -> Callable[[bool], Contest]:
    def build(toy: bool) -> Contest:
        letters = inputs.as_text(inputs.letter_bytes(10 if toy else 130))
        grid = HexGrid(letters, "odd-q") if hexes else Grid(letters)
        table = {tuple(cell): value for cell, value in grid.items()}

        def over(cells: list[Any], code: str) -> Callable[[], Any]:
            # The statement is compiled into the loop, so that no call of ours dilutes it.
            scope = globals() | {"east": Direction.E, "north": FlatDirection.N, "sides": ORTHOGONAL}
            exec(f"def run(grid, table, cells):\n for c in cells:\n  {code}\n return x", scope)
            return lambda: scope["run"](grid, table, cells)

        # Keys that are equal to the dict's, and not its very own, as a program's are.
        ours, theirs = list(grid), [tuple(cell) for cell in grid]
        size = f"{len(ours):,} cells"
        return Contest(size, "dict and tuples", over(ours, statement), over(theirs, peer))

    return build


for name, statement, peer in [
    ("grid[c]", "x = grid[c]", "x = table[c]"),
    ("c in grid", "x = c in grid", "x = c in table"),
    ("grid[c] = v", "x = grid[c] = 'X'", "x = table[c] = 'X'"),
    ("grid.get", "x = grid.get(c, '#')", "x = table.get(c, '#')"),
]:
    register(CONTESTS, name)(per_cell(statement, peer))
    register(CONTESTS, f"{name}, hexes")(per_cell(statement, peer, hexes=True))
for name, statement, peer in [
    (
        "grid.neighbors",
        "x = grid.neighbors(c, directions=sides)",
        "a, b = c; x = [n for dx, dy in STEPS if (n := (a + dx, b + dy)) in table]",
    ),
    ("grid.ray_coords", "x = grid.ray_coords(c, east)", "x = ray(table, *c)"),
    ("SquareCoord.step", "x = c.step(east)", "x = c[0] + 1, c[1]"),
    ("SquareCoord.rotate", "x = c.rotate(90)", "x = -c[1], c[0]"),
]:
    register(CONTESTS, name)(per_cell(statement, peer))
register(CONTESTS, "grid.neighbors, hexes")(
    per_cell(
        "x = grid.neighbors(c)",
        "q, r, s = c; x = [n for a, b, d in HEX_STEPS if (n := (q + a, r + b, s + d)) in table]",
        hexes=True,
    )
)


@register(CONTESTS, "search_states")
def _(toy: bool) -> Contest:
    floor = Grid(inputs.maze(20 if toy else 140, pitch=2))
    start, goal = (SquareCoord(1, 1), Direction.E), floor.find_all(True)[-1]

    def moves(state: Any) -> Any:
        cell, heading = state
        if floor.get(ahead := cell.step(heading)):
            yield (ahead, heading), 1
        yield (cell, heading.turn(90)), 10
        yield (cell, heading.turn(-90)), 10

    def heap_loop() -> int:
        costs, queue = {start: 0}, [(0, 0, start)]
        while True:
            cost, _, state = heappop(queue)
            if state[0] == goal:
                return cost
            for after, price in moves(state) if cost == costs[state] else ():
                if cost + price < costs.get(after, 10**9):
                    costs[after] = cost + price
                    heappush(queue, (cost + price, id(after), after))

    def ours() -> Any:
        return search_states([start], moves, lambda state: state[0] == goal)

    return Contest(f"{floor.width}²", "heapq loop", ours, heap_loop, lambda a, b: a.cost == b)
