"""One cell at a time, against the tuples, dicts and small functions that users write themselves."""

import operator
from collections.abc import Callable
from math import isqrt
from typing import Any

from benchmarks import inputs
from benchmarks.harness import Contest, row
from gridgeom import Grid, HexGrid
from gridgeom.hex import CubeCoord, FlatDirection, Vertex
from gridgeom.spiral import SquareSpiral
from gridgeom.square import SquareCoord

TOPIC = "One cell at a time"


def statement_loop(code: str, items: list[Any], **names: Any) -> Callable[..., Any]:
    """Return a loop that runs a statement for each item ``c``, and returns the last ``v`` it set.

    The statement is compiled into the loop, so that no call of ours dilutes its time.
    """
    scope: dict[str, Any] = {}
    exec(f"def run(items, {', '.join(names)}):\n for c in items:\n  {code}\n return v", scope)
    run = scope["run"]
    return lambda part=None: run(items if part is None else items[part], **names)


def per_item(
    ours: Callable[..., Any],
    peer: Callable[..., Any],
    count: int,
    *,
    same: Callable[[Any, Any], bool] = operator.eq,
) -> Contest:
    """A contest between two statement loops, which must agree on each of their items."""

    def agree(*_: Any) -> bool:
        parts = [slice(index, index + 1) for index in range(count)]
        return all(same(ours(part), peer(part)) for part in parts)

    return Contest(ours, peer, agree, repeats=count)


def letters(*, toy: bool) -> inputs.Array:
    return inputs.as_text(inputs.letter_bytes(8 if toy else 125))


def squares(*, toy: bool) -> Grid:
    return Grid(letters(toy=toy))


def hexes(*, toy: bool) -> HexGrid:
    return HexGrid(letters(toy=toy), "odd-q")


def as_tuples(grid: Grid | HexGrid) -> list[Any]:
    """Each call makes new tuples, so a dict's keys are not the very ones that are looked up."""
    return [tuple(cell) for cell in grid]


def as_dict(grid: Grid | HexGrid) -> dict[Any, Any]:
    return {tuple(cell): value for cell, value in grid.items()}


@row(TOPIC, "Add two square coordinates", peer="dict and tuples")
def add_squares(*, toy: bool) -> Contest:
    grid = squares(toy=toy)
    other = SquareCoord(3, 0)
    ours = statement_loop("v = c + other", list(grid), other=other)
    code = "x, y = c; i, j = other; v = x + i, y + j"
    peer = statement_loop(code, as_tuples(grid), other=tuple(other))
    return per_item(ours, peer, len(grid))


@row(TOPIC, "Add two hex coordinates", peer="dict and tuples")
def add_hexes(*, toy: bool) -> Contest:
    grid = hexes(toy=toy)
    other = CubeCoord(3, -3, 0)
    ours = statement_loop("v = c + other", list(grid), other=other)
    code = "x, y, z = c; i, j, k = other; v = x + i, y + j, z + k"
    peer = statement_loop(code, as_tuples(grid), other=tuple(other))
    return per_item(ours, peer, len(grid))


@row(TOPIC, "Measure the distance between two squares", peer="dict and tuples")
def distance(*, toy: bool) -> Contest:
    grid = squares(toy=toy)
    other = SquareCoord(3, 0)
    ours = statement_loop("v = c.distance(other)", list(grid), other=other)
    code = "x, y = c; i, j = other; v = max(abs(x - i), abs(y - j))"
    peer = statement_loop(code, as_tuples(grid), other=tuple(other))
    return per_item(ours, peer, len(grid))


@row(TOPIC, "Read one of 125×125 squares", peer="dict and tuples")
def read_a_cell(*, toy: bool) -> Contest:
    grid = squares(toy=toy)
    ours = statement_loop("v = grid[c]", list(grid), grid=grid)
    peer = statement_loop("v = table[c]", as_tuples(grid), table=as_dict(grid))
    return per_item(ours, peer, len(grid))


@row(TOPIC, "List the neighbors of one of 125×125 hexes", peer="dict and tuples")
def neighbors(*, toy: bool) -> Contest:
    grid = hexes(toy=toy)
    sides = tuple(FlatDirection)
    steps = [tuple(side.vector) for side in sides]
    ours = statement_loop(
        "v = grid.neighbors(c, directions=sides)", list(grid), grid=grid, sides=sides
    )
    code = "x, y, z = c; v = [n for i, j, k in steps if (n := (x + i, y + j, z + k)) in table]"
    peer = statement_loop(code, as_tuples(grid), table=as_dict(grid), steps=steps)
    return per_item(ours, peer, len(grid))


def plain_from_offset(column: int, line: int) -> tuple[int, int, int]:
    q = column - (line >> 1)
    return q, line, -q - line


@row(TOPIC, "Convert a column and row to one hex", peer="a plain function")
def from_offset(*, toy: bool) -> Contest:
    columns = inputs.rng().integers(1, 10_000, 30 if toy else 1000).tolist()
    ours = statement_loop("v = Cell.from_offset(c, 7, 'odd-r')", columns, Cell=CubeCoord)
    peer = statement_loop("v = from_offset(c, 7)", columns, from_offset=plain_from_offset)
    return per_item(ours, peer, len(columns))


def plain_edges(vertex: Any) -> list[Any]:
    """A vertex is the three hexes that meet there, and an edge is two of them."""
    a, b, c = vertex
    return [(a, b), (a, c), (b, c)]


@row(TOPIC, "List the edges at one corner of a hex", peer="a plain function")
def edges_at_a_vertex(*, toy: bool) -> Contest:
    cells = list(hexes(toy=toy))[:1000]
    vertices = [Vertex.around(cell)[index % 6] for index, cell in enumerate(cells)]
    triples = [tuple(map(tuple, vertex.cells)) for vertex in vertices]

    def same(edges: Any, pairs: Any) -> bool:
        return {frozenset(edge.cells) for edge in edges} == set(map(frozenset, pairs))

    ours = statement_loop("v = c.edges()", vertices)
    peer = statement_loop("v = edges(c)", triples, edges=plain_edges)
    return per_item(ours, peer, len(vertices), same=same)


def plain_spiral_coord(number: int) -> tuple[int, int]:
    ring = (isqrt(number - 1) + 1) // 2
    if not ring:
        return 0, 0
    side, along = divmod(number - (2 * ring - 1) ** 2 - 1, 2 * ring)
    along -= ring - 1
    if side < 2:
        return (-along, ring) if side else (ring, along)
    return (-ring, -along) if side == 2 else (along, -ring)


@row(TOPIC, "Locate one number in a square spiral", peer="a plain function")
def spiral_coord(*, toy: bool) -> Contest:
    numbers = inputs.rng().integers(1, 10_000, 30 if toy else 1000).tolist()
    ours = statement_loop("v = spiral.coord(c)", numbers, spiral=SquareSpiral())
    peer = statement_loop("v = coord(c)", numbers, coord=plain_spiral_coord)
    return per_item(ours, peer, len(numbers))
