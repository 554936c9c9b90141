"""Whole game worlds: movement points, floors joined by links, edits and budgets."""

import math
from heapq import heappop, heappush
from typing import Any

import cv2
import numpy as np

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from gridgeom import Grid, HexGrid, VoxelGrid
from gridgeom.paths import Navigator, distance_field

HEX_STEPS = (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)


def turns_by_heapq(costs: dict[Any, int], start: Any, goal: Any, points: int) -> list[Any]:
    """Dijkstra's search over pairs of the turn and the points spent. It lists the route's pairs."""
    best, before, queue = {start: (0, 0)}, {start: None}, [((0, 0), start)]
    while queue:
        (turn, spent), cell = heappop(queue)
        if cell == goal:
            break
        if (turn, spent) > best[cell]:
            continue
        for dq, dr in HEX_STEPS:
            if (cost := costs.get(new := (cell[0] + dq, cell[1] + dr))) is None:
                continue
            total = (turn, spent + cost) if spent + cost <= points else (turn + 1, cost)
            if new not in best or total < best[new]:
                best[new], before[new] = total, cell
                heappush(queue, (total, new))
    route = []
    while goal is not None:
        route.append(best[goal])
        goal = before[goal]
    return route


@register(CONTESTS, "routes over several turns")
def movement_points(toy: bool) -> Contest:
    random = inputs.rng()
    board = HexGrid(random.choice([1, 1, 2, 3], (8, 12) if toy else (80, 128)), "odd-r")
    cells, costs = list(board), {cell[:2]: cost for cell, cost in board.items()}
    trips = [(cells[a], cells[b]) for a, b in random.integers(len(cells), size=(20, 2))]
    navigator = Navigator(board)
    return Contest(
        f"{board.width} by {board.height} hexes, 20 trips",
        "a heapq loop",
        lambda: [navigator.multi_turn_path(a, b, 3) for a, b in trips],
        lambda: [turns_by_heapq(costs, a[:2], b[:2], 3) for a, b in trips],
        lambda ours, theirs: [(len(r) - 1, r[-1].cost) for r in ours] == [r[0] for r in theirs],
    )


def links_contest(toy: bool, *, is_prepared: bool) -> Contest:
    """Stairs join five floors. With no links, the field has a source on each floor instead."""
    random = inputs.rng()
    is_open = random.random((5, 10, 16) if toy else (5, 100, 160)) > 0.2
    is_open[:, 4:7, 4:7] = True
    below = random.choice(np.argwhere(is_open[:-1] & is_open[1:])[:, ::-1], 100, replace=False)
    stairs = [((x, y, z), (x, y, z + 1)) for x, y, z in below.tolist()]
    links = {ends: 2 for pair in stairs for ends in (pair, pair[::-1])}
    floors, sources = VoxelGrid(is_open), [(5, 5, z) for z in range(5)]
    flat = [(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)]
    joined, apart = (Navigator(floors, directions=flat, links=each) for each in (links, None))
    return Contest(
        f"5 floors of {floors.width} by {floors.height}, 200 links",
        "our search",
        lambda: (
            joined.distance_field(sources[0])
            if is_prepared
            else distance_field(floors, sources[0], directions=flat, links=links)
        ),
        lambda: (
            apart.distance_field(sources)
            if is_prepared
            else distance_field(floors, sources, directions=flat)
        ),
        lambda ours, plain: ours.count(math.inf) <= plain.count(math.inf),
        differs="has no links",
    )


register(CONTESTS, "links, a navigator")(lambda toy: links_contest(toy, is_prepared=True))
register(CONTESTS, "links, the function")(lambda toy: links_contest(toy, is_prepared=False))


def connected_contest(floor: Any, doors: list[Any]) -> Contest:
    """Each side has its own copy of the map, and each call opens or shuts the same cells."""
    pairs = inputs.rng().integers(len(floor), size=(300, 2, 2))
    listed = [(tuple(a), tuple(b)) for a, b in pairs.tolist()]
    navigator, image = Navigator(Grid(floor)), floor.astype(np.uint8)

    def ours() -> list[bool]:
        for cell in doors:
            navigator[cell] = navigator[cell] == math.inf
        return [navigator.connected(a, b) for a, b in listed]

    def peer() -> Any:
        for x, y in doors:
            image[y, x] ^= 1
        areas = cv2.connectedComponents(image, connectivity=4)[1][pairs[..., 1], pairs[..., 0]]
        return (areas[:, 0] == areas[:, 1]) & (areas[:, 0] != 0)

    navigator.connected(*listed[0])
    return Contest(inputs.size_of(floor), "OpenCV, labeling again", ours, peer, np.array_equal)


@register(CONTESTS, "10 edits and 300 connected, 25% walls")
def scattered_edits(toy: bool) -> Contest:
    floor = inputs.floor(32 if toy else 2048, 0.25)
    doors = inputs.rng().integers(len(floor), size=(10, 2)).tolist()
    return connected_contest(floor, list(map(tuple, doors)))


@register(CONTESTS, "a door that halves the map, and 300 connected")
def halving_door(toy: bool) -> Contest:
    floor = np.ones((32, 32) if toy else (2048, 2048), dtype=bool)
    floor[len(floor) // 2] = False
    # The door is opened and shut in each call, so that the best time is not that of opening it.
    return connected_contest(floor, [(0, len(floor) // 2)] * 2)


@register(CONTESTS, "path with a budget, into a sealed room")
def sealed_room(toy: bool) -> Contest:
    side, budget = (64, 10) if toy else (2048, 50)
    floor, middle = inputs.floor(side, 0.1), side // 2
    floor[middle + 2 : middle + 5, middle + 2 : middle + 5] = np.pad([[True]], 1)
    world = Grid(floor)
    near = world.crop((middle - budget,) * 2, (middle + budget,) * 2)
    whole, part, start = Navigator(world), Navigator(near), (middle, middle)
    return Contest(
        f"{side}², budget {budget}",
        "our reachable",
        lambda: whole.shortest_path(start, (middle + 3, middle + 3), budget=budget),
        lambda: part.reachable(start, budget),
        lambda path, in_range: path is None and len(in_range) > budget,
        differs="lists the range, on a map of that size",
    )
