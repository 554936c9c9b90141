"""Paths and distance fields over costs."""

import math
from typing import Any

import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from benchmarks.inputs import Array
from gridgeom import Grid, HexGrid, VoxelGrid
from gridgeom.paths import Navigator, distance_field, shortest_path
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


register(CONTESTS, "path")(lambda toy: across(inputs.costs(30 if toy else 1000)))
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
    costs = inputs.rng().integers(1, 10, (10 if toy else 80,) * 3)
    return Contest(
        f"{len(costs)}³",
        "dijkstra3d",
        lambda: distance_field(VoxelGrid(costs), [(0, 0, 0)]).array,
        lambda: dijkstra3d.distance_field(costs.T, (0, 0, 0), connectivity=6).T,
        np.array_equal,
    )
