"""Paths and sight on game maps."""

import math
from heapq import heappop, heappush
from typing import Any

import cv2
import dijkstra3d
import numpy as np
import pyastar2d
import tcod.constants
import tcod.map
import tcod.path
from scipy import ndimage

from benchmarks import inputs
from benchmarks.harness import Contest, Unavailable, repeated, row
from benchmarks.inputs import Array
from gridgeom import Grid, HexGrid
from gridgeom.paths import Navigator, distance_field, shortest_path
from gridgeom.sight import cast_rays, field_of_view
from gridgeom.square import Direction

TOPIC = "Games"
HEX_STEPS = (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)
Trip = tuple[tuple[int, int], tuple[int, int]]

cv2.setNumThreads(1)


def cost_along(costs: Array, indices: Array) -> int:
    """The cost of one of pyastar2d's paths. The first cell is free."""
    rows, columns = indices[1:].T
    return costs[rows, columns].sum()


def against_pyastar(costs: Array, trips: list[Trip], *, is_prepared: bool) -> Contest:
    """If it is prepared, each side has the map in its own form before the clock starts."""
    navigator = Navigator(Grid(costs))
    prepared_weights = costs.astype(np.float32)

    def ours() -> list[Any]:
        if is_prepared:
            return [navigator.shortest_path(start, goal) for start, goal in trips]
        return [shortest_path(Grid(costs), start, goal) for start, goal in trips]

    def peer() -> list[Array]:
        weights = prepared_weights if is_prepared else costs.astype(np.float32)
        return [pyastar2d.astar_path(weights, start[::-1], goal[::-1]) for start, goal in trips]

    def agree(paths: list[Any], theirs: list[Array]) -> bool:
        return [path.cost for path in paths] == [cost_along(costs, each) for each in theirs]

    return Contest(ours, peer, agree)


@row(TOPIC, "Find a path across 1000×1000 squares", peer="pyastar2d")
def long_path(*, toy: bool) -> Contest:
    side = 30 if toy else 1000
    trip = (0, 0), (side - 1, side - 1)
    return against_pyastar(inputs.costs(side), [trip], is_prepared=False)


@row(TOPIC, "Find a path across 12×12 squares", peer="pyastar2d")
def path_on_a_small_board(*, toy: bool) -> Contest:
    costs = inputs.costs(12)
    grid = Grid(costs)
    weights = costs.astype(np.float32)
    return repeated(
        lambda: shortest_path(grid, (0, 0), (11, 11)),
        lambda: pyastar2d.astar_path(weights, (0, 0), (11, 11)),
        lambda path, indices: path.cost == cost_along(costs, indices),
    )


def short_paths(*, toy: bool, is_prepared: bool) -> Contest:
    side = 30 if toy else 1000
    starts = inputs.rng().integers(side - 10, size=(100, 2)).tolist()
    trips = [((x, y), (x + 10, y + 7)) for x, y in starts]
    return against_pyastar(inputs.costs(side), trips, is_prepared=is_prepared)


@row(TOPIC, "Find 100 short paths on 1000×1000 squares", peer="pyastar2d")
def short_paths_by_function(*, toy: bool) -> Contest:
    return short_paths(toy=toy, is_prepared=False)


@row(TOPIC, "Find 100 short paths on 1000×1000 squares, by navigator", peer="pyastar2d")
def short_paths_by_navigator(*, toy: bool) -> Contest:
    return short_paths(toy=toy, is_prepared=True)


def against_semita(floor: Array) -> Contest:
    """Both sides search by jump points, between cells of the largest open area."""
    try:
        import semita
    except ImportError:
        raise Unavailable("semita is missing, and needs Python 3.12") from None
    areas, _ = ndimage.label(floor)
    largest = np.bincount(areas[floor]).argmax()
    cells = np.argwhere(areas == largest)[:, ::-1]
    ends = inputs.rng().choice(cells, (50, 2)).tolist()
    trips = [(tuple(start), tuple(goal)) for start, goal in ends]

    def ours() -> list[Any]:
        navigator = Navigator(Grid(floor), directions=Direction, diagonal_cost=math.sqrt(2))
        return [navigator.shortest_path(start, goal) for start, goal in trips]

    def peer() -> list[float]:
        return [semita.cheapest_path(floor, start[::-1], goal[::-1]).cost for start, goal in trips]

    def agree(paths: list[Any], costs: list[float]) -> bool:
        return np.allclose([path.cost for path in paths], costs, rtol=1e-5)

    return Contest(ours, peer, agree)


@row(TOPIC, "Find 50 paths among rocks on 512×512 squares", peer="semita")
def jump_points_among_rocks(*, toy: bool) -> Contest:
    return against_semita(inputs.caves(64 if toy else 512))


@row(TOPIC, "Find 50 paths in a maze of 512×512 squares", peer="semita")
def jump_points_in_a_maze(*, toy: bool) -> Contest:
    return against_semita(inputs.maze(64 if toy else 512, pitch=5))


@row(TOPIC, "Make a distance field of 1000×1000 squares", peer="dijkstra3d")
def square_field(*, toy: bool) -> Contest:
    costs = inputs.costs(30 if toy else 1000)
    return Contest(
        lambda: distance_field(Grid(costs), [(0, 0)]).array,
        lambda: dijkstra3d.distance_field(costs.T, (0, 0), connectivity=4).T,
        np.array_equal,
    )


@row(TOPIC, "Make a distance field of 700×700 hexes", peer="tcod")
def hex_field(*, toy: bool) -> Contest:
    side = 30 if toy else 700
    costs = inputs.costs(side)
    # tcod's moves cannot alternate by row, so it gets the map sheared, with walls around it.
    i, j = np.indices(costs.shape)
    sheared = i, j - i // 2 + side // 2

    def peer() -> Array:
        axial = np.zeros((side, 2 * side), dtype=costs.dtype)
        axial[sheared] = costs
        field = tcod.path.maxarray(axial.shape, dtype=np.int32)
        field[0, side // 2] = 0
        edges = [[0, 1, 1], [1, 0, 1], [1, 1, 0]]
        return tcod.path.dijkstra2d(field, axial, edge_map=edges, out=field)

    return Contest(
        lambda: distance_field(HexGrid(costs, "odd-r"), [(0, 0, 0)]),
        peer,
        lambda ours, theirs: np.array_equal(ours.array, theirs[sheared]),
    )


def route_by_heapq(costs: dict[Any, int], start: Any, goal: Any, points: int) -> list[Any]:
    """Dijkstra's search over pairs of the turn and the points spent, listed from the goal back."""
    best = {start: (0, 0)}
    before = {start: None}
    queue = [((0, 0), start)]
    while queue:
        (turn, spent), cell = heappop(queue)
        if cell == goal:
            break
        if (turn, spent) > best[cell]:
            continue
        for dq, dr in HEX_STEPS:
            new = cell[0] + dq, cell[1] + dr
            cost = costs.get(new)
            if cost is None:
                continue
            total = (turn, spent + cost) if spent + cost <= points else (turn + 1, cost)
            if new not in best or total < best[new]:
                best[new] = total
                before[new] = cell
                heappush(queue, (total, new))
    route = []
    cell = goal
    while cell is not None:
        route.append(best[cell])
        cell = before[cell]
    return route


@row(TOPIC, "Plan 20 routes of several turns on 128×80 hexes", peer="a heapq loop")
def routes(*, toy: bool) -> Contest:
    random = inputs.rng()
    shape = (8, 12) if toy else (80, 128)
    board = HexGrid(random.choice([1, 1, 2, 3], shape), "odd-r")
    cells = list(board)
    trips = [(cells[a], cells[b]) for a, b in random.integers(len(cells), size=(20, 2))]
    navigator = Navigator(board)
    costs = {cell[:2]: cost for cell, cost in board.items()}
    points = 3

    def agree(ours: list[Any], theirs: list[Any]) -> bool:
        arrivals = [(len(turns) - 1, turns[-1].cost) for turns in ours]
        return arrivals == [route[0] for route in theirs]

    return Contest(
        lambda: [navigator.multi_turn_path(start, goal, points) for start, goal in trips],
        lambda: [route_by_heapq(costs, start[:2], goal[:2], points) for start, goal in trips],
        agree,
    )


def range_by_heapq(
    costs: dict[Any, int], start: Any, points: int, rules: dict[str, list[Any]]
) -> dict[Any, int]:
    """Dijkstra's search, which makes sets of the units' cells as it must on each call."""
    friends = set(rules["no_stop_at"])
    enemies = set(rules["blocked"])
    zones = set(rules["stop_at"])
    spent: dict[Any, int] = {}
    queue = [(0, start)]
    while queue:
        so_far, cell = heappop(queue)
        if cell in spent:
            continue
        spent[cell] = so_far
        if cell in zones and cell != start:
            continue
        q, r, s = cell
        for dq, dr in HEX_STEPS:
            new = q + dq, r + dr, s - dq - dr
            if new in costs and new not in enemies and so_far + costs[new] <= points:
                heappush(queue, (so_far + costs[new], new))
    return {cell: cost for cell, cost in spent.items() if cell not in friends}


@row(TOPIC, "Find 20 ranges among 800 units on 128×80 hexes", peer="a heapq loop")
def ranges_in_a_crowd(*, toy: bool) -> Contest:
    random = inputs.rng()
    shape = (20, 30) if toy else (80, 128)
    unit_count = 20 if toy else 800
    board = HexGrid(random.choice([1, 1, 2, 3], shape), "odd-r")
    cells = list(board)
    shuffled = [cells[index] for index in random.permutation(len(cells))]
    starts = shuffled[:20]
    units = shuffled[40 : 40 + unit_count]
    enemies = units[1::2]
    zones = [cell for enemy in enemies for cell in enemy.neighbors()]
    rules = {"no_stop_at": units[::2], "blocked": enemies, "stop_at": zones}

    navigator = Navigator(board)
    costs = dict(board)
    points = 6
    return Contest(
        lambda: [navigator.one_turn_range(start, points, **rules) for start in starts],
        lambda: [range_by_heapq(costs, start, points, rules) for start in starts],
    )


@row(TOPIC, "Shut a door that halves 2048×2048 squares", peer="OpenCV, labeling again")
def halving_door(*, toy: bool) -> Contest:
    """After the edit, each side says which of 300 pairs of cells are connected."""
    side = 32 if toy else 2048
    floor = np.ones((side, side), dtype=bool)
    floor[side // 2] = False
    x, y = 0, side // 2
    pairs = inputs.rng().integers(side, size=(300, 2, 2))
    listed_pairs = [(tuple(a), tuple(b)) for a, b in pairs.tolist()]
    image = floor.astype(np.uint8)
    navigator = Navigator(Grid(floor))
    navigator.connected((0, 0), (1, 0))  # The first call labels the map.

    # Each call opens the door first, so that there is always a door to shut.
    def ours() -> list[bool]:
        navigator[x, y] = True
        navigator[x, y] = False
        return [navigator.connected(a, b) for a, b in listed_pairs]

    def peer() -> Array:
        image[y, x] = 1
        image[y, x] = 0
        _, labels = cv2.connectedComponents(image, connectivity=4)
        first, second = labels[pairs[..., 1], pairs[..., 0]].T
        return (first == second) & (first != 0)

    return Contest(ours, peer, np.array_equal)


@row(TOPIC, "Find 100 fields of view of radius 8 on 200×200 squares", peer="tcod")
def fields_of_view(*, toy: bool) -> Contest:
    floor = inputs.floor(100 if toy else 200, walls=0.1)
    viewers = inputs.rng().choice(np.argwhere(floor), 100).tolist()
    symmetric = tcod.constants.FOV_SYMMETRIC_SHADOWCAST

    def ours() -> list[Array]:
        grid = Grid(floor)
        return [field_of_view(grid, (x, y), radius=8, metric="euclidean").array for y, x in viewers]

    def peer() -> list[Array]:
        return [tcod.map.compute_fov(floor, each, 8, algorithm=symmetric) for each in viewers]

    def agree(our_views: list[Array], their_views: list[Array]) -> bool:
        # tcod's slopes are floats, so a few cells on the very edge of a shadow differ.
        return np.not_equal(our_views, their_views).mean() < 0.01

    return Contest(ours, peer, agree)


@row(TOPIC, "Cast one ray on 12×12 squares", peer="a rounded line")
def one_ray(*, toy: bool) -> Contest:
    floor = inputs.floor(12, walls=0.15)
    # The way is cleared, so that both sides follow the ray to its end.
    for column in range(1, 10):
        floor[(column + 2) // 2 : (column + 7) // 2, column] = True
    grid = Grid(floor)
    open_cells = set(map(tuple, grid.find_all(True)))
    x, y = 1, 2
    dx, dy = 8, 4
    length = math.hypot(dx, dy)

    def first_wall() -> Any:
        steps = max(abs(dx), abs(dy))
        for step in range(1, steps + 1):
            cell = round(x + dx * step / steps), round(y + dy * step / steps)
            if cell not in open_cells:
                return cell
        return None

    return repeated(
        lambda: cast_rays(grid, (x, y), (dx, dy), max_distance=length),
        first_wall,
        lambda hits, wall: hits.distances == math.inf and wall is None,
    )
