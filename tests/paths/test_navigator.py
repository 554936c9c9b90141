"""Every question about movement, with every option, against scipy's Dijkstra over listed moves."""

import copy
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise, permutations, product

import numpy as np
import pytest
from scipy.sparse import csgraph

from gridgeom import Grid, HexGrid, VoxelGrid, paths, square
from gridgeom.paths import Navigator
from gridgeom.square import Direction
from tests.support import (
    SCHEMES,
    VOXEL,
    copies,
    lattice_of,
    moved,
    on_every_grid_kind,
    peak_bytes,
    pick,
    random_grid,
)

COSTS = [
    [True, True, True, False],
    range(1, 10),
    range(4),
    [1, 1, 1, 1, 2, 300, 10**6],
    [0.0, 0.125, 1.0, 7.5, math.inf],
    [1.0, 3.0, math.inf],
    [0.1, 0.7, 1.3],
    [2.5, 2.5, 2.5, math.inf],
]


def units(offset):
    """A diagonal's steps along single axes; none if it is not a diagonal."""
    if type(offset).__name__ == "CubeCoord" or max(map(abs, offset)) > 1:
        return []
    found = [
        offset * 0 + tuple(np.eye(len(offset), dtype=int)[k] * part)
        for k, part in enumerate(offset)
        if part
    ]
    return found if len(found) > 1 else []


def random_options(random, costs):
    lattice, cells = lattice_of(costs), list(costs.keys())
    ways, far = [way.vector for way in lattice.ways], lattice.origin.disk(3)
    jumps = [step for step in (pick(random, far) for _ in range(6)) if any(step)] + ways[:1]
    options = {"directions": pick(random, [None, ways, ways, jumps]), "jump": random.random() < 0.5}
    offsets = options["directions"] or [way.vector for way in lattice.sides]
    if any(map(units, offsets)):
        options["diagonal_cost"] = pick(random, [1, 2**0.5, 0.5, 2, 3, 0])
        options["cut_corners"] = random.random() < 0.5
    if random.random() < 0.3 or (costs.array.dtype.kind == "i" and not costs.array.all()):
        options["passable"] = costs.with_array(random.random(costs.array.shape) < 0.9)
    if random.random() < 0.3:
        options["stop_at"] = {pick(random, cells) for _ in range(3)}
    if random.random() < 0.4:
        pairs = [(cell, moved(costs, cell, pick(random, offsets))) for cell in cells[::2]]
        prices = pick(random, [[0, 0.25, 4, math.inf, math.inf], [1, 2, 12, math.inf]])
        options["edge_costs"] = {pair: pick(random, prices) for pair in pairs if pair[1]}
    return offsets, options


def listed_moves(costs, offsets, options):
    """The open cells, and the cost of each move between two of them."""
    is_open = {cell for cell, cost in costs.items() if cost is not False and cost != math.inf}
    is_open -= set(options["passable"].find_all(False)) if "passable" in options else set()
    priced, cuts, found = options.get("edge_costs", {}), options.get("cut_corners"), {}
    unmasked = costs._rebuilt(mask=None)

    def has_thin_wall(cell, order):
        stops = [moved(unmasked, cell, sum(order[:k], order[0] * 0)) for k in range(len(order) + 1)]
        return any(priced.get(pair) == math.inf for pair in pairwise(stops))

    for cell, offset in product(is_open, offsets):
        parts, needed, weight = units(offset), [offset], 1
        if parts:
            diagonal = options["diagonal_cost"]
            weight = len(parts) ** math.log2(diagonal) if diagonal else 0
            subsets = (some for k in range(1, len(parts)) for some in combinations(parts, k))
            needed += [] if cuts else [sum(some, offset * 0) for some in subsets]
        elif not options["jump"] and offset.distance(offset * 0) > 1:
            needed += (offset * 0).line_to(offset, supercover=True)
        if all(moved(costs, cell, each) in is_open for each in needed):
            move = cell, moved(costs, cell, offset)
            walled = [has_thin_wall(cell, order) for order in permutations(parts) if parts]
            cost = (
                math.inf if walled and (all if cuts else any)(walled) else costs[move[1]] * weight
            )
            found[move] = min(priced.get(move, cost), found.get(move, math.inf))
    return is_open, found


def least_costs(cells, is_open, moves, stops):
    """From each cell to each. Only a route's first move may leave a cell to stop at."""
    first = np.array([[moves.get((a, b), math.inf) for b in cells] for a in cells], float)
    later = np.where([[cell in stops] for cell in cells], math.inf, first)
    onward = csgraph.dijkstra(csgraph.csgraph_from_dense(later, null_value=np.inf))
    least = (first[:, :, None] + onward).min(axis=1)
    np.fill_diagonal(least, [0 if cell in is_open else math.inf for cell in cells])
    return least


@on_every_grid_kind
@pytest.mark.parametrize("seed", range(4))
def test_every_question_agrees_with_scipy(kind, seed):
    random = np.random.default_rng(seed)
    for _ in range(40 if kind == "square" else 15):
        costs = random_grid(kind, random, pick(random, COSTS), most=7)
        cells, (offsets, options) = list(costs.keys()), random_options(random, costs)
        is_open, moves = listed_moves(costs, offsets, options)
        stops = options.get("stop_at", ())
        least, navigator = least_costs(cells, is_open, moves, stops), Navigator(costs, **options)

        def check(path, cost, start, ends, moves=moves, stops=stops):
            assert (path.cost if path else math.inf) == pytest.approx(cost)
            if path:
                assert (path.cells[0], path.cells[-1] in ends) == (start, True)
                assert sum(moves[move] for move in pairwise(path.cells)) == pytest.approx(cost)
                assert not set(path.cells[1:-1]) & set(stops)

        one, *others = random.integers(len(cells), size=3)
        start, goals = cells[one], [cells[k] for k in others]
        field, flow = navigator.distance_field(goals), navigator.flow_field(goals)
        assert list(field.values()) == pytest.approx(least[others].min(axis=0))
        assert list(flow.costs.values()) == pytest.approx(least[:, others].min(axis=1))
        assert field == paths.distance_field(costs, goals, **options)
        assert flow.costs == paths.flow_field(costs, goals, **options).costs
        assert flow.next(cells).tolist() == [list(flow.next(cell)) for cell in cells]
        in_range = navigator.reachable(start, math.tau)
        assert in_range == paths.reachable(costs, start, math.tau, **options)
        assert in_range == pytest.approx(
            {c: n for c, n in zip(cells, least[one], strict=True) if n <= math.tau}
        )
        check(navigator.shortest_path(start, goals), least[one, others].min(), start, goals)
        for k, cell in list(enumerate(cells))[::3]:
            path = navigator.shortest_path(start, cell)
            check(path, least[one, k], start, [cell])
            check(in_range.path_to(cell), in_range.get(cell, math.inf), start, [cell])
            check(flow.path_from(cell), least[k, others].min(), cell, goals)
            assert flow.next(cell) == [*getattr(flow.path_from(cell), "cells", [])[1:], cell][0]
        assert path == paths.shortest_path(costs, start, cell, **options)
        assert pickle.loads(pickle.dumps(navigator)).distance_field(goals) == field

        if start in is_open:
            reached = {c: n for c, n in zip(cells, least[one], strict=True) if n < math.inf}
            gaps = {c: min(map(c.distance, copies(costs, goals[0]))) for c in reached}
            path = navigator.shortest_path(start, goals[0], closest=True)
            check(
                path,
                reached[path.cells[-1]],
                start,
                [c for c in gaps if gaps[c] == min(gaps.values())],
            )


@pytest.mark.parametrize("cut_corners", [False, True])
@pytest.mark.parametrize("diagonal_cost", [1, 2**0.5, 1.9])
@pytest.mark.parametrize("shape", [(9, 63), (64, 65), (130, 5), (3, 700), (40, 128)])
def test_jump_points_agree_with_the_plain_search(shape, diagonal_cost, cut_corners):
    random = np.random.default_rng(shape[0])
    options = {"directions": Direction, "diagonal_cost": diagonal_cost, "cut_corners": cut_corners}
    for walls in (0.002, 0.05, 0.3):
        floor = Grid(random.random(shape) > walls)
        navigator = Navigator(floor, **options)
        start, *goals = map(tuple, random.integers(shape[::-1], size=(13, 2)).tolist())
        for half in (goals[:6], goals[6:]):
            for cell in [start, *random.integers(shape[::-1], size=(20, 2)).tolist()]:
                floor[cell] = navigator[cell] = tuple(cell) == start or random.random() > 2 * walls
            field = paths.distance_field(floor, [start], **options)
            for goal in half:
                path = navigator.shortest_path(start, goal)
                assert (path.cost if path else math.inf) == pytest.approx(field[goal])
                for a, b in pairwise(path.cells if path else []):
                    assert (a.distance(b), floor[b]) == (1, True)
                    assert cut_corners or (floor[a.x, b.y] and floor[b.x, a.y])
                    assert field[b] - field[a] == pytest.approx(diagonal_cost if all(b - a) else 1)
                assert not path or (path.cells[0], path.cells[-1]) == (start, goal)


@pytest.mark.parametrize("cost", [True, 3, 0.7])
@pytest.mark.parametrize("diagonal_cost", [1, 2**0.5, 2])
@pytest.mark.parametrize("variant", ["plain", "stops", "wrapped", "rough", "voxels"])
def test_a_path_over_open_ground_stays_between_its_ends(cost, diagonal_cost, variant):
    grid = Grid.full(30, 30, cost, wrap="xy" if variant == "wrapped" else None)
    options = {"directions": Direction, "stop_at": [(29, 29)] if variant == "stops" else None}
    if variant == "rough" and cost is not True:
        grid[29, 29] = cost // 3 or 0.1
    if variant == "voxels":
        grid = VoxelGrid.full(12, 12, 12, cost)
        options = {"directions": VOXEL.origin.neighbors()}
    navigator = Navigator(grid, diagonal_cost=diagonal_cost, **options)
    for ends in [((0, 4, 5), (10, 4, 5)), ((9, 11, 3), (7, 2, 4)), ((2, 3, 11), (8, 5, 2))]:
        start, goal = (end[: grid.array.ndim] for end in ends)
        for path in (
            navigator.shortest_path(start, goal),
            navigator.flow_field([goal]).path_from(start),
            navigator.reachable(start, 99).path_to(goal),
        ):
            assert np.ptp(path.cells, axis=0).tolist() == np.ptp([start, goal], axis=0).tolist()


def test_a_changed_map_answers_as_a_fresh_one():
    random = np.random.default_rng(0)
    costs = Grid(np.ones((8, 9)))
    navigator = Navigator(costs, directions=Direction)
    for cost in [math.inf, 1, 5, 1, math.inf, 0.25, 300, 0, 2, math.inf] * 3:
        cell = tuple(random.integers(1, 7, 2).tolist())
        navigator[cell] = costs[cell] = cost
        assert navigator[cell] == cost
        expected = paths.distance_field(costs, [(0, 0)], directions=Direction)
        assert navigator.shortest_path((0, 0), (8, 7)).cost == expected[8, 7]
        assert navigator.distance_field([(0, 0)]) == expected


def test_a_navigator_keeps_its_own_copy():
    floor = Grid.full(3, 1, True)
    navigator = Navigator(floor)
    twin = copy.deepcopy(navigator)
    floor[1, 0] = twin[1, 0] = False
    assert (navigator.shortest_path((0, 0), (2, 0)).cost, twin.shortest_path((0, 0), (2, 0))) == (
        2,
        None,
    )


@pytest.mark.parametrize("choices", [[True], range(1, 10)])
def test_a_question_takes_memory_for_what_it_explores(choices):
    navigator = Navigator(
        Grid(np.random.default_rng(0).choice(choices, (1000, 1000))), directions=Direction
    )

    def ask():
        navigator[505, 505] = navigator[505, 505]
        assert navigator.shortest_path((500, 500), (507, 503)).cells[-1] == (507, 503)
        assert (500, 500) in navigator.reachable((500, 500), 5)

    ask()
    assert peak_bytes(ask) < 100_000


def test_one_workspace_serves_more_searches_than_its_marks_can_number():
    navigator = Navigator(Grid([[1, 2, 3]]))
    assert {navigator.shortest_path((k % 2, 0), (2, 0)).cost for k in range(33_000)} == {5, 3}


@pytest.mark.parametrize("choices", [[True] * 5 + [False], range(1, 10)])
def test_threads_share_a_navigator(choices):
    random = np.random.default_rng(0)
    costs, trips = (
        Grid(random.choice(choices, (40, 40))),
        random.integers(40, size=(60, 2, 2)).tolist(),
    )
    navigator = Navigator(costs, directions=Direction)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda trip: navigator.shortest_path(*trip), trips))
    assert found == [paths.shortest_path(costs, *trip, directions=Direction) for trip in trips]


def test_an_edge_is_both_ways_and_a_pair_overrides_it():
    floor, edge = Grid.full(2, 1, True), square.Edge((0, 0), (1, 0))
    prices = {((1, 0), (0, 0)): 2} | dict.fromkeys(square.Edge.around((0, 0)), 7)
    assert paths.shortest_path(floor, (0, 0), (1, 0), edge_costs=prices).cost == 7
    assert paths.shortest_path(floor, (1, 0), (0, 0), edge_costs=prices).cost == 2
    assert paths.shortest_path(floor, (1, 0), (0, 0), edge_costs={edge: math.inf}) is None


def test_a_range_is_still_a_dict():
    in_range = paths.reachable(HexGrid.hexagon(2, fill=1, scheme=SCHEMES[0]), (0, 0, 0), 1)
    twin = pickle.loads(pickle.dumps(in_range))
    assert (isinstance(twin, dict), twin, twin.path_to((1, 0, -1)).cost) == (True, in_range, 1)


def test_an_edge_cost_far_from_the_origin():
    far = square.SquareCoord(10**30, 0)
    costs = {square.Edge(far, far.step("e")): 7}
    assert (
        paths.shortest_path(Grid([[1, 1]], origin=far), far, far.step("e"), edge_costs=costs).cost
        == 7
    )


@pytest.mark.parametrize("turn_cost", [3, {90: 1, 180: 2, 45: 5, 135: 7}])
def test_memory_levels_off_however_many_headings_are_asked(turn_cost):
    floor = Grid.full(100, 100, True)
    options = {"turn_cost": turn_cost, "directions": Direction}
    navigator = Navigator(floor, **options)

    def ask(headings):
        for heading in headings:
            navigator.shortest_path((0, 0), (2, 2), heading=heading)

    headings = [(k, 7) for k in range(-10, 10)]
    assert peak_bytes(lambda: ask(headings)) < 4 * 9 * 24 * len(floor)
    for heading in headings[::5]:
        found = navigator.distance_field((50, 50), heading=heading)
        assert found == paths.distance_field(floor, (50, 50), heading=heading, **options)


def test_a_wrapped_range_finds_a_cell_across_the_seam_however_it_is_asked():
    navigator = paths.Navigator(Grid.full(5, 1, 1, wrap="x"))
    near = navigator.reachable((0, 0), 1)
    assert (-1, 0) in near.keys()
    assert ((-1, 0), 1) in near.items()
    assert (-2, 0) not in near.keys()
    assert list(reversed(near.items())) == [((4, 0), 1), ((1, 0), 1), ((0, 0), 0)]
    assert list(reversed(near.keys())) == [(4, 0), (1, 0), (0, 0)]
    assert len(navigator.reachable((2, 0), 9, blocked=near.keys())) == 2
    assert (near.pop((-1, 0)), near.pop((-1, 0), None)) == (1, None)
    del near[5, 0]
    assert near == {(1, 0): 1}
