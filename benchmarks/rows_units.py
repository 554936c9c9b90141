"""Other units on the map: blockers, and friends that may be crossed."""

from heapq import heappop, heappush
from typing import Any

import numpy as np

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from benchmarks.rows_worlds import HEX_STEPS
from gridgeom import Grid, HexGrid
from gridgeom.paths import Navigator


def crowded_board(shape: tuple[int, int], units: int) -> tuple[HexGrid, list[Any], list[Any]]:
    """A board, the cells of some units, and 20 trips between other cells."""
    random = inputs.rng()
    board = HexGrid(random.choice([1, 1, 2, 3], shape), "odd-r")
    cells = list(board)
    chosen = [cells[k] for k in random.permutation(len(cells))[: units + 40]]
    return board, chosen[40:], list(zip(chosen[:20], chosen[20:40], strict=True))


@register(CONTESTS, "paths with 50 blockers")
def blockers(toy: bool) -> Contest:
    board, units, trips = crowded_board((40, 64), 50)
    navigator = Navigator(board)
    return Contest(
        "64 by 40 hexes, 20 trips",
        "our search",
        lambda: [navigator.shortest_path(a, b, blocked=units) for a, b in trips],
        lambda: [navigator.shortest_path(a, b) for a, b in trips],
        lambda ours, plain: all(a.cost >= b.cost for a, b in zip(ours, plain, strict=True)),
        differs="has no blockers",
    )


@register(CONTESTS, "a short path with 50 blockers")
def blockers_on_a_large_map(toy: bool) -> Contest:
    costs, units = inputs.costs(128 if toy else 2048), [(x, 7 + x % 3) for x in range(0, 100, 2)]
    large, small = Navigator(Grid(costs)), Navigator(Grid(costs[:128, :128]))
    return Contest(
        f"{len(costs)}²",
        "our search",
        lambda: large.shortest_path((20, 3), (28, 12), blocked=units),
        lambda: small.shortest_path((20, 3), (28, 12), blocked=units),
        differs="is on 128²",
    )


def turns_among_units(
    costs: dict[Any, int], start: Any, goal: Any, points: int, friends: set[Any], enemies: set[Any]
) -> list[tuple[int, int, Any]]:
    """Dijkstra's search, which comes back to a friend's cell only with more points left."""
    least_spent: dict[Any, int] = {}
    queue: list[Any] = [(0, 0, start, None)]
    while queue:
        turn, spent, cell, _ = node = heappop(queue)
        if cell in least_spent and (cell not in friends or spent >= least_spent[cell]):
            continue
        least_spent[cell] = spent
        if cell == goal:
            route = []
            while node:
                route.append(node[:3])
                node = node[3]
            return route
        for dq, dr in HEX_STEPS:
            new = cell[0] + dq, cell[1] + dr
            if new not in costs or new in enemies or (new in least_spent and new not in friends):
                continue
            fits = spent + costs[new] <= points
            if fits:
                heappush(queue, (turn, spent + costs[new], new, node))
            if cell not in friends and (not fits or new in friends):
                heappush(queue, (turn + 1, costs[new], new, node))
    return []


def range_among_units(
    costs: dict[Any, int], start: Any, points: int, units: dict[str, list[Any]]
) -> dict[Any, int]:
    """Dijkstra's search, which makes sets of the units' cells as it must on each call."""
    friends, enemies, zones = (set(units[name]) for name in ("no_stop_at", "blocked", "stop_at"))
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


@register(CONTESTS, "a range among 800 units")
def range_in_a_crowd(toy: bool) -> Contest:
    board, units, trips = crowded_board((20, 30) if toy else (80, 128), 20 if toy else 800)
    navigator, costs = Navigator(board), dict(board)
    enemies = units[1::2]
    zones = [cell for enemy in enemies for cell in enemy.neighbors()]
    rules = {"no_stop_at": units[::2], "blocked": enemies, "stop_at": zones}
    return Contest(
        f"{board.width} by {board.height} hexes, 20 ranges",
        "a heapq loop",
        lambda: [navigator.one_turn_range(start, 6, **rules) for start, _ in trips],
        lambda: [range_among_units(costs, start, 6, rules) for start, _ in trips],
    )


@register(CONTESTS, "routes over turns among 200 units")
def friends_and_enemies(toy: bool) -> Contest:
    board, units, trips = crowded_board((20, 30) if toy else (80, 128), 20 if toy else 200)
    navigator, costs = Navigator(board), {cell[:2]: cost for cell, cost in board.items()}
    rules = {"no_stop_at": units[::2], "blocked": units[1::2]}
    sides = [{cell[:2] for cell in each} for each in rules.values()]
    return Contest(
        f"{board.width} by {board.height} hexes, 20 trips",
        "a heapq loop",
        lambda: [navigator.multi_turn_path(a, b, 3, **rules) for a, b in trips],
        lambda: [turns_among_units(costs, a[:2], b[:2], 3, *sides) for a, b in trips],
        lambda ours, theirs: np.array_equal(
            [(len(route) - 1, route[-1].cost) for route in ours], [route[0][:2] for route in theirs]
        ),
    )
