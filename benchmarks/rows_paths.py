"""Paths, regions and sight."""

import math
from typing import Any

import numpy as np
import pyastar2d
import tcod.constants
import tcod.map
import tcod.path
from pathfinding.core.grid import Grid as PeerGrid
from pathfinding.finder.a_star import AStarFinder
from scipy import ndimage

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from benchmarks.inputs import Array
from gridgeom import Grid, HexGrid
from gridgeom.paths import distance_field, shortest_path
from gridgeom.regions import label
from gridgeom.sight import field_of_view
from gridgeom.square import Direction

Trip = tuple[tuple[int, int], tuple[int, int]]


def tcod_field(costs: Array, **moves: Any) -> Array:
    field = tcod.path.maxarray(costs.shape, dtype=np.int32)
    field[0, 0] = 0
    return tcod.path.dijkstra2d(field, costs, **moves, out=field)


def field_contest(costs: Array, size: str) -> Contest:
    return Contest(
        size,
        "tcod dijkstra2d",
        lambda: distance_field(Grid(costs), [(0, 0)]).array,
        lambda: tcod_field(costs, cardinal=1, diagonal=0),
        lambda ours, theirs: np.array_equal(ours[costs > 0], theirs[costs > 0]),
    )


def trips_contest(costs: Array, trips: list[Trip], size: str, diagonal: bool = False) -> Contest:
    directions = Direction if diagonal else None

    def ours() -> list[Any]:
        grid = Grid(costs)
        return [
            shortest_path(grid, *trip, directions=directions, cut_corners=True) for trip in trips
        ]

    def peer() -> list[Array]:
        weights = costs.astype(np.float32)
        return [pyastar2d.astar_path(weights, a[::-1], b[::-1], diagonal) for a, b in trips]

    def agree(found: list[Any], theirs: list[Array]) -> bool:
        pairs = zip(found, theirs, strict=True)
        return all(
            math.isclose(p.cost, costs[tuple(ij[1:].T)].sum(), rel_tol=1e-5) for p, ij in pairs
        )

    return Contest(size, "pyastar2d", ours, peer, agree)


def across(costs: Array, diagonal: bool = False) -> Contest:
    far = len(costs) - 1
    return trips_contest(costs, [((0, 0), (far, far))], f"{len(costs)}²", diagonal)


@register(CONTESTS, "distance field", compiles=True)
def _(toy: bool) -> Contest:
    side = 30 if toy else 1000
    return field_contest(inputs.costs(side), f"{side}²")


@register(CONTESTS, "distance field, winding maze", compiles=True)
def _(toy: bool) -> Contest:
    side = 31 if toy else 1001
    return field_contest(inputs.winding_maze(side), f"{side}²")


@register(CONTESTS, "distance field, 8 directions", compiles=True)
def _(toy: bool) -> Contest:
    costs = inputs.costs(30 if toy else 700)
    return Contest(
        f"{len(costs)}²",
        "tcod dijkstra2d",
        lambda: distance_field(Grid(costs), [(0, 0)], directions=Direction, diagonal_cost=1.5),
        lambda: tcod_field(costs, cardinal=2, diagonal=3),
        lambda ours, theirs: np.array_equal(ours.array * 2, theirs),
    )


@register(CONTESTS, "distance field, hexes", compiles=True)
def _(toy: bool) -> Contest:
    costs = inputs.costs(30 if toy else 700)
    i, j = np.indices(costs.shape)
    # tcod's moves cannot alternate by row, so it gets the map sheared, with walls around it.
    sheared = i, j - i // 2 + len(costs) // 2

    def peer() -> Array:
        axial = np.zeros((len(costs), 2 * len(costs)), dtype=costs.dtype)
        axial[sheared] = costs
        field = tcod.path.maxarray(axial.shape, dtype=np.int32)
        field[0, len(costs) // 2] = 0
        edges = [[0, 1, 1], [1, 0, 1], [1, 1, 0]]
        return tcod.path.dijkstra2d(field, axial, edge_map=edges, out=field)

    return Contest(
        f"{len(costs)}²",
        "tcod dijkstra2d",
        lambda: distance_field(HexGrid(costs, "odd-r"), [(0, 0, 0)]),
        peer,
        lambda ours, theirs: np.array_equal(ours.array, theirs[sheared]),
    )


register(CONTESTS, "path", compiles=True)(lambda toy: across(inputs.costs(30 if toy else 1000)))
register(CONTESTS, "path, 8 directions", compiles=True)(
    lambda toy: across(inputs.costs(30 if toy else 700), diagonal=True)
)
register(CONTESTS, "path, float costs", compiles=True)(
    lambda toy: across(inputs.rng().uniform(1, 9, (30, 30) if toy else (700, 700)))
)
register(CONTESTS, "path, puzzle size", compiles=True)(lambda toy: across(inputs.costs(100)))


@register(CONTESTS, "path, open ground", compiles=True)
def _(toy: bool) -> Contest:
    return across(np.ones((30, 30) if toy else (700, 700), dtype=int))


@register(CONTESTS, "100 short paths", compiles=True)
def _(toy: bool) -> Contest:
    side = 30 if toy else 1000
    starts = inputs.rng().integers(side - 10, size=(100, 2)).tolist()
    trips = [((x, y), (x + 10, y + 7)) for x, y in starts]
    return trips_contest(inputs.costs(side), trips, f"{side}²")


@register(CONTESTS, "path against pathfinding", compiles=True)
def _(toy: bool) -> Contest:
    costs = inputs.costs(20 if toy else 300)
    far = len(costs) - 1

    def peer() -> int:
        grid = PeerGrid(matrix=costs.tolist())
        nodes, _ = AStarFinder().find_path(grid.node(0, 0), grid.node(far, far), grid)
        return sum(node.weight for node in nodes[1:])

    def ours() -> Any:
        return shortest_path(Grid(costs), (0, 0), (far, far))

    return Contest(f"{len(costs)}²", "pathfinding", ours, peer, lambda p, cost: p.cost == cost)


@register(CONTESTS, "short path against long", compiles=True)
def _(toy: bool) -> Contest:
    grid = Grid(inputs.costs(30 if toy else 1000))
    far = grid.width - 1
    return Contest(
        f"{grid.width}²",
        "gridgeom, corner to corner",
        lambda: shortest_path(grid, (0, 0), (10, 7)),
        lambda: shortest_path(grid, (0, 0), (far, far)),
        lambda short, long: short.cost < long.cost,
    )


@register(CONTESTS, "label noise", compiles=True)
def _(toy: bool) -> Contest:
    noise = inputs.floor(40 if toy else 2000, 0.5)

    def agree(ours: Grid, theirs: list[tuple[Array, int]]) -> bool:
        (ones, count), (zeros, more) = theirs
        pairs = ours.array * (count + more + 1) + np.where(noise, ones, zeros + count)
        return bool(ours.array.max() + 1 == count + more == len(np.unique(pairs)))

    return Contest(
        f"{len(noise)}²",
        "scipy.ndimage.label",
        lambda: label(Grid(noise)),
        lambda: [ndimage.label(noise), ndimage.label(~noise)],
        agree,
    )


@register(CONTESTS, "field of view", compiles=True)
def _(toy: bool) -> Contest:
    floor = inputs.floor(21 if toy else 201, 0.03)
    middle = len(floor) // 2, len(floor) // 2
    symmetric = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
    return Contest(
        f"{len(floor)}²",
        "tcod compute_fov",
        lambda: field_of_view(Grid(floor), middle).array,
        lambda: tcod.map.compute_fov(floor, middle, algorithm=symmetric),
        # tcod's slopes are floats, so a few cells on the very edge of a shadow differ.
        lambda ours, theirs: np.mean(ours != theirs) < 0.01,
    )
