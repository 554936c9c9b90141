"""Paths and distance fields over costs."""

import math
from typing import Any

import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from scipy import ndimage
from scipy.sparse import csgraph, csr_array

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from benchmarks.inputs import Array, grid_of, size_of
from gridgeom import Grid, HexGrid
from gridgeom.paths import Navigator, distance_field, shortest_path, smooth
from gridgeom.square import ORTHOGONAL, Direction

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


def dijkstra3d_contest(costs: Array) -> Contest:
    corner = (0,) * costs.ndim
    return Contest(
        size_of(costs),
        "dijkstra3d",
        lambda: distance_field(grid_of(costs), [corner]).array,
        lambda: dijkstra3d.distance_field(costs.T, corner, connectivity=2 * costs.ndim).T,
        np.array_equal,
    )


def trips_contest(
    costs: Array, trips: list[Trip], size: str, diagonal: bool = False, prepared: bool = False
) -> Contest:
    options: dict[str, Any] = {"directions": Direction, "cut_corners": True} if diagonal else {}
    navigator, ready = Navigator(Grid(costs), **options), costs.astype(np.float32)

    def ours() -> list[Any]:
        if prepared:
            return [navigator.shortest_path(*trip) for trip in trips]
        return [shortest_path(Grid(costs), *trip, **options) for trip in trips]

    def peer() -> list[Array]:
        weights = ready if prepared else costs.astype(np.float32)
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


@register(CONTESTS, "distance field")
def _(toy: bool) -> Contest:
    side = 30 if toy else 1000
    return field_contest(inputs.costs(side), f"{side}²")


register(CONTESTS, "distance field")(
    lambda toy: dijkstra3d_contest(inputs.costs(30 if toy else 1000))
)


@register(CONTESTS, "distance field, winding maze")
def _(toy: bool) -> Contest:
    side = 31 if toy else 1001
    return field_contest(inputs.winding_maze(side), f"{side}²")


@register(CONTESTS, "distance field, 8 directions")
def _(toy: bool) -> Contest:
    costs = inputs.costs(30 if toy else 700)
    return Contest(
        f"{len(costs)}²",
        "tcod dijkstra2d",
        lambda: distance_field(Grid(costs), [(0, 0)], directions=Direction, diagonal_cost=1.5),
        lambda: tcod_field(costs, cardinal=2, diagonal=3),
        lambda ours, theirs: np.array_equal(ours.array * 2, theirs),
    )


@register(CONTESTS, "distance field, hexes")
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


register(CONTESTS, "path, whole costs")(lambda toy: across(inputs.costs(30 if toy else 1000)))
register(CONTESTS, "path, 8 directions")(
    lambda toy: across(inputs.costs(30 if toy else 700), diagonal=True)
)
register(CONTESTS, "path, float costs")(
    lambda toy: across(inputs.rng().uniform(1, 9, (30, 30) if toy else (700, 700)))
)
register(CONTESTS, "path, puzzle size")(lambda toy: across(inputs.costs(100)))


@register(CONTESTS, "path, open ground")
def _(toy: bool) -> Contest:
    return across(np.ones((30, 30) if toy else (700, 700), dtype=int))


def short_paths(toy: bool, prepared: bool) -> Contest:
    side = 30 if toy else 1000
    starts = inputs.rng().integers(side - 10, size=(100, 2)).tolist()
    trips = [((x, y), (x + 10, y + 7)) for x, y in starts]
    return trips_contest(inputs.costs(side), trips, f"{side}²", prepared=prepared)


register(CONTESTS, "100 short paths, a navigator")(lambda toy: short_paths(toy, True))
register(CONTESTS, "100 short paths, the function")(lambda toy: short_paths(toy, False))


@register(CONTESTS, "distance field, voxels")
def _(toy: bool) -> Contest:
    return dijkstra3d_contest(inputs.rng().integers(1, 10, (10 if toy else 80,) * 3))


def sparse_field(
    size: int, starts: list[Array], ends: list[Array], costs: list[Array], source: int
) -> Array:
    ways = np.concatenate(starts), np.concatenate(ends)
    return csgraph.dijkstra(
        csr_array((np.concatenate(costs), ways), shape=(size, size)), indices=source
    )


def windows(side: int, dx: int, dy: int) -> tuple[Any, Any]:
    """The cells that a step leaves, and those that it enters."""
    return tuple(
        (
            slice(max(0, -k * dy), side - max(0, k * dy)),
            slice(max(0, -k * dx), side - max(0, k * dx)),
        )
        for k in (1, -1)
    )


@register(CONTESTS, "field with slope costs")
def _(toy: bool) -> Contest:
    side = 30 if toy else 400
    heights = ndimage.gaussian_filter(inputs.rng().normal(size=(side, side)), 4) * 40
    numbers = np.arange(side * side, dtype=np.int32).reshape(side, side)

    def effort(here: Array, there: Array, step: Any) -> Array:
        return math.hypot(*step) + 4 * np.maximum(there - here, 0)

    def peer() -> Array:
        starts, ends, costs = [], [], []
        for way in Direction:
            here, there = windows(side, *way)
            starts.append(numbers[here].ravel())
            ends.append(numbers[there].ravel())
            costs.append(effort(heights[here], heights[there], way).ravel())
        return sparse_field(side * side, starts, ends, costs, 0).reshape(side, side)

    def ours() -> Any:
        return distance_field(Grid(heights), (0, 0), directions=Direction, move_cost=effort).array

    return Contest(f"{side}², 8 directions", "scipy dijkstra", ours, peer, np.allclose)


@register(CONTESTS, "maze with turn costs")
def _(toy: bool) -> Contest:
    side = 21 if toy else 141
    floor = inputs.maze(side, pitch=2)
    numbers = np.arange(side * side, dtype=np.int32).reshape(side, side) * 4

    def peer() -> float:
        starts, ends, costs = [], [], []
        for heading, way in enumerate(ORTHOGONAL):
            here, there = windows(side, *way)
            is_move = floor[here] & floor[there]
            starts += [numbers[here][is_move] + heading, *[numbers[floor] + heading] * 2]
            ends += [numbers[there][is_move] + heading]
            ends += [numbers[floor] + (heading + turn) % 4 for turn in (1, 3)]
            costs += [np.ones(is_move.sum()), np.full(2 * floor.sum(), 1000.0)]
        field = sparse_field(4 * side * side, starts, ends, costs, numbers[1, 1] + 1)
        return field.reshape(side, side, 4)[-2, -2].min()

    def ours() -> float:
        turns, goal = {90: 1000, 180: 2000}, (side - 2, side - 2)
        return shortest_path(Grid(floor), (1, 1), goal, turn_cost=turns, heading="e").cost

    return Contest(f"{side}²", "scipy dijkstra", ours, peer)


@register(CONTESTS, "flee map")
def _(toy: bool) -> Contest:
    side = 20 if toy else 200
    floor = inputs.floor(side, 0.2)
    chase = distance_field(Grid(floor), (side // 2, side // 2))
    is_reached = chase.array < math.inf

    def peer() -> Array:
        # tcod counts in integers, so its costs are in fifths.
        field = tcod.path.maxarray(floor.shape, dtype=np.int32)
        field[is_reached] = -6 * chase.array[is_reached]
        return tcod.path.dijkstra2d(field, floor, cardinal=5, diagonal=0, out=field)

    return Contest(
        f"{side}²",
        "tcod dijkstra2d",
        lambda: distance_field(Grid(floor), Grid(floor), initial=-1.2 * chase).array,
        peer,
        lambda ours, theirs: np.allclose(ours[is_reached] * 5, theirs[is_reached]),
    )


@register(CONTESTS, "smooth")
def _(toy: bool) -> Contest:
    floor = inputs.caves(64 if toy else 512)
    areas = ndimage.label(floor)[0]
    largest = np.argwhere(areas == np.bincount(areas[floor]).argmax())[:, ::-1]
    trips = [tuple(map(tuple, ends)) for ends in inputs.rng().choice(largest, (20, 2)).tolist()]
    grid = Grid(floor)
    navigator = Navigator(grid, directions=Direction, diagonal_cost=math.sqrt(2))
    found = [navigator.shortest_path(*trip) for trip in trips]
    return Contest(
        f"{len(floor)}², 20 trips",
        "our search",
        lambda: [smooth(grid, path) for path in found],
        lambda: [navigator.shortest_path(*trip) for trip in trips],
        lambda corners, paths: [each[-1] for each in corners] == [each.cells[-1] for each in paths],
        differs="finds the paths that are smoothed",
    )


@register(CONTESTS, "short paths, each with stop_at")
def _(toy: bool) -> Contest:
    side = 30 if toy else 1000
    navigator = Navigator(Grid(inputs.costs(side)))
    starts = inputs.rng().integers(side - 10, size=(100, 2)).tolist()
    trips = [((x, y), (x + 10, y + 7), [(x + k, y + 7 - k) for k in range(5)]) for x, y in starts]
    return Contest(
        f"{side}²",
        "our search",
        lambda: [navigator.shortest_path(a, b, stop_at=units) for a, b, units in trips],
        lambda: [navigator.shortest_path(a, b) for a, b, _ in trips],
        lambda ours, plain: all(a.cost >= b.cost for a, b in zip(ours, plain, strict=True)),
        differs="has no stops",
    )
