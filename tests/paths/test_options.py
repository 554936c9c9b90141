"""Every pair of the paths' options, against a plain Dijkstra that shares no code with them."""

import copy
import math
from functools import cache
from heapq import heappop, heappush
from itertools import combinations, count, pairwise, product

import numpy as np
import pytest

from gridgeom import Grid, TooLargeError, paths
from tests.support import HEX, VOXEL, lattice_of, moved, on_every_grid_kind, pick, random_grid

INF = math.inf
NAMES = [
    "passable",
    "diagonal_cost",
    "cut_corners",
    "edge_costs",
    "stop_at",
    "jump",
    "move_cost",
    "turn_cost",
    "links",
    "initial",
]
# A square's diagonal and a cube's, in the Chebyshev, Euclidean and Manhattan metrics.
CUBE_DIAGONALS = {1: 1, 2**0.5: 3**0.5, 2: 3}
MOVE_COSTS = [
    lambda here, there, step: there <= here + 1,
    lambda here, there, step: 1 + np.maximum(there - here, 0) * 2,
    lambda here, there, step: (
        np.where(there - here > 3, INF, 0.25 * abs(there - here)) + (step[0] > 0)
    ),
]


class Reference:
    """The rules as the manual states them, a move at a time."""

    def __init__(self, grid, options):
        self.grid, self.options, self.lattice = grid, options, lattice_of(grid)
        self.price = cache(self.price)

    def __setitem__(self, cell, value):
        self.grid[cell] = value
        self.price.cache_clear()

    def is_open(self, cell):
        passable = self.options.get("passable")
        if cell is None or (passable is not None and not passable[cell]):
            return False
        return "move_cost" in self.options or self.grid[cell] < INF

    def price(self, cell, step):
        grid, options, origin = self.grid, self.options, self.lattice.origin
        end, axes = moved(grid, cell, step), sum(map(abs, step))
        is_diagonal = self.lattice is not HEX and origin.distance(step) == 1 and axes > 1
        needs = []
        if is_diagonal and not options.get("cut_corners"):
            needs = [part for part in product(*({0, k} for k in step)) if any(part)]
        elif origin.distance(step) > 1 and not options.get("jump", True):
            needs = origin.line_to(step, supercover=True)
        if end == cell or not all(self.is_open(moved(grid, cell, k)) for k in [step, *needs]):
            return INF
        if (cell, end) in options.get("edge_costs", {}):
            return options["edge_costs"][cell, end]
        if "move_cost" in options:
            price = options["move_cost"](np.array([grid[cell]]), np.array([grid[end]]), step)[0]
            return (1 if price else INF) if price.dtype == bool else price.item()
        weight = options.get("diagonal_cost", 1) if is_diagonal else 1
        return grid[end] * (CUBE_DIAGONALS[weight] if is_diagonal and axes == 3 else weight)

    def moves(self, cell, facing):
        """Each way on from a cell: where it ends, the heading after it, and its cost."""
        for step in self.options["directions"]:
            if (price := self.price(cell, step) + self.turn(facing, step)) < INF:
                after = step if "turn_cost" in self.options else None
                yield moved(self.grid, cell, step), after, price
        for (start, end), price in self.options.get("links", {}).items():
            if start == cell and self.is_open(end) and price < INF:
                yield end, facing, price

    def turn(self, heading, step):
        if heading is None:
            return 0
        angle = abs(np.angle(self.lattice.point(step) / self.lattice.point(heading), deg=True))
        given = self.options["turn_cost"]
        return (
            0
            if angle < 1e-6
            else given.get(round(angle, 6), INF)
            if isinstance(given, dict)
            else given
        )

    def costs(self, starts, heading=None, stops=()):
        """``starts`` maps cells to their costs. A start and an arrival are different states."""
        order, best, seen = count(), {}, set()
        queue = [(cost, next(order), cell, heading, True) for cell, cost in starts.items()]
        queue = sorted(each for each in queue if self.is_open(each[2]) and abs(each[0]) < INF)
        while queue:
            cost, _, cell, facing, is_start = heappop(queue)
            best.setdefault(cell, cost)
            if (cell, facing) in seen or (cell in stops and not is_start):
                continue
            seen.add((cell, facing))
            for end, after, price in self.moves(cell, facing):
                heappush(queue, (cost + price, next(order), end, after, False))
        return best


def options_for(names, grid, random):
    lattice, cells = lattice_of(grid), list(grid)
    has_diagonals = {"diagonal_cost", "cut_corners"} & set(names) or random.random() < 0.3
    steps = [way.vector for way in (lattice.ways if has_diagonals else lattice.sides)]
    if "jump" in names:
        steps += [2 * steps[0] + lattice.sides[1].vector, -2 * steps[0]]
    ends = [(a, moved(grid, a, pick(random, steps))) for a in cells[::2]]
    turns = [3, 0.5, {getattr(lattice, "turn", 90): 2}, {180: 0, getattr(lattice, "turn", 90): 1.5}]
    link_costs = pick(random, [[1, 1, 2, 30], [0, 0.25, 3, INF]])
    every = {
        "passable": grid.with_array(random.random(grid.array.shape) < 0.85),
        "diagonal_cost": pick(random, [2, 2**0.5]),
        "cut_corners": True,
        "edge_costs": {(a, b): pick(random, [1, 7, 2]) for a, b in ends if b not in (None, a)},
        "stop_at": set(cells[::3]),
        "jump": False,
        "move_cost": pick(random, MOVE_COSTS),
        "turn_cost": pick(random, turns),
        "links": {
            (pick(random, cells), pick(random, cells)): pick(random, link_costs) for _ in range(6)
        },
    }
    return {"directions": steps} | {name: every[name] for name in names if name in every}


def finite(field, budget=1e300):
    return {cell: cost for cell, cost in field.items() if cost <= budget}


def check_route(reference, path, heading, stops):
    """The cells are a route that the rules allow, at the cost that is claimed."""
    totals = {heading: 0}
    for cell, end in pairwise(path.cells):
        arrivals = [
            (total + price, after)
            for facing, total in totals.items()
            for there, after, price in reference.moves(cell, facing)
            if there == end
        ]
        totals = {after: total for total, after in sorted(arrivals, key=lambda each: -each[0])}
    assert not set(path.cells[1:-1]) & set(stops)
    return min(totals.values())


def check_questions(navigator, reference, names, random):
    grid, options = reference.grid, reference.options
    cells, has_turns = list(grid), "turn_cost" in options
    # The navigator's own stops, or others for one question.
    own = {"stop_at": set(cells[1::4])} if random.random() < 0.3 else {}
    stops = (options | own).get("stop_at", ())
    heading = (
        pick(random, [None, *(way.vector for way in reference.lattice.ways)]) if has_turns else None
    )
    facing, start, goal = {"heading": heading} | own, pick(random, cells), pick(random, cells)
    expected = reference.costs({start: 0}, heading, stops)

    path = navigator.shortest_path(start, goal, **facing)
    assert (path.cost if path else None) == pytest.approx(expected.get(goal))
    assert not path or check_route(reference, path, heading, stops) == pytest.approx(path.cost)
    near = navigator.reachable(start, 9.01, **facing)
    assert near == pytest.approx({cell: cost for cell, cost in expected.items() if cost <= 9.01})
    for cell in list(near)[-2:]:
        assert check_route(reference, near.path_to(cell), heading, stops) == pytest.approx(
            near[cell]
        )
    capped = navigator.shortest_path(start, goal, budget=9.01, **facing)
    assert (capped and capped.cost) == pytest.approx(near.get(goal))
    nearest = navigator.shortest_path(start, goal, budget=9.01, closest=True, **facing)
    assert not near or nearest.cost == pytest.approx(near[nearest.cells[-1]])
    rows = [reference.costs({cell: 0}, None, stops) for cell in (start, goal)]
    matrix = [[row.get(cell, INF) for cell in (start, goal)] for row in rows]
    assert np.allclose(navigator.cost_matrix([start, goal], **own), matrix)

    starts = {pick(random, cells): pick(random, [-6, 0.5, 3, 20, INF]) for _ in range(4)}
    starts, initial = (
        (starts, {"initial": starts}) if "initial" in names else (dict.fromkeys(starts, 0), {})
    )
    field = navigator.distance_field(starts, **initial, **facing)
    assert finite(field) == pytest.approx(reference.costs(starts, heading, stops))
    capped = navigator.distance_field(starts, **initial, **facing, budget=2.01)
    assert finite(capped) == pytest.approx(finite(field, 2.01))
    if has_turns:
        with pytest.raises(ValueError, match="takes no turn_cost"):
            navigator.flow_field(starts)
        return
    flow = navigator.flow_field(starts, **initial, **own)
    capped = navigator.flow_field(starts, **initial, **own, budget=4.01)
    assert finite(capped.costs) == pytest.approx(finite(flow.costs, 4.01))
    assert (capped.path_from(goal) is None) == (capped.costs[goal] > 4.01)
    for cell, row in zip((start, goal), rows, strict=True):
        ends = [cell] if cell in stops and starts.get(cell, INF) < INF else starts
        least = min(row.get(end, INF) + starts[end] for end in ends)
        assert flow.costs[cell] == pytest.approx(least)
        if route := flow.path_from(cell):
            assert list(starts)[flow.nearest[cell]] == route.cells[-1]
            assert check_route(reference, route, None, stops) + starts[
                route.cells[-1]
            ] == pytest.approx(least)
        else:
            assert (least, flow.nearest[cell]) == (INF, -1)


@on_every_grid_kind
@pytest.mark.parametrize("first", NAMES)
def test_every_pair_of_options(kind, first):
    random = np.random.default_rng([len(kind), *first.encode(), ord(kind[-1])])
    for names in [(first,), *(pair for pair in combinations(NAMES, 2) if pair[0] == first)]:
        values = (
            [0, 1, 2, 5] if "move_cost" in names else pick(random, [[1], [1, 2, 9], [0.5, 3, INF]])
        )
        grid = random_grid(kind, random, values, most=3 if kind == "voxel" else 7)
        options = options_for(names, grid, random)
        if {"move_cost", "diagonal_cost"} <= set(names):
            with pytest.raises(ValueError, match="whole cost"):
                paths.Navigator(grid, **options)
        elif lattice_of(grid) is VOXEL and "turn_cost" in names:
            with pytest.raises(TypeError, match="2-D only"):
                paths.Navigator(grid, **options)
        elif lattice_of(grid) is HEX and {"diagonal_cost", "cut_corners"} & set(names):
            with pytest.raises(ValueError, match="no effect"):
                paths.Navigator(grid, **options)
        else:
            navigator, reference = paths.Navigator(grid, **options), Reference(grid.copy(), options)
            check_questions(navigator, reference, names, random)
            for cell in filter(reference.is_open, list(grid)[::4]):
                navigator[cell] = reference[cell] = pick(random, [*values, 4])
            check_questions(navigator, reference, names, random)
            start = next(iter(grid))
            field = paths.distance_field(reference.grid, start, **options)
            assert finite(copy.deepcopy(navigator).distance_field(start)) == pytest.approx(
                finite(field)
            )


def test_what_move_cost_is_given():
    calls = []

    def record(here, there, step):
        calls.append((step, here.dtype, (there - here).tolist()))
        return 2

    assert (
        paths.shortest_path(Grid(np.uint8([[200, 0]])), (0, 0), (1, 0), move_cost=record).cost == 2
    )
    assert sorted(calls) == [((-1, 0), np.int64, [200]), ((1, 0), np.int64, [-200])]
    ice = Grid.from_text(".>.")
    one_way = lambda here, there, step: (here != ">") | (step == (1, 0))  # noqa: E731
    assert paths.shortest_path(ice, (2, 0), (0, 0), move_cost=one_way) is None


@pytest.mark.parametrize("form", [list, lambda prices: np.array(prices, object)])
def test_false_among_numbers_forbids_a_move(form):
    def downhill(here, there, step):
        return form([rise < 0 and 2 for rise in (there - here).tolist()])

    field = paths.distance_field(Grid(np.uint64([[5, 3, 4]])), (0, 0), move_cost=downhill)
    assert field.array.tolist() == [[0, 2, INF]]


def test_an_edit_that_move_cost_refuses_changes_nothing():
    navigator = paths.Navigator(Grid([[1.0, 2.0, 3.0]]), move_cost=lambda here, there, _: there)
    with pytest.raises(ValueError, match="gave -5"):
        navigator[1, 0] = -5
    assert (navigator[1, 0], navigator.shortest_path((0, 0), (2, 0)).cost) == (2, 5)


def test_a_flee_map_and_a_starting_cost_from_another_grid():
    floor = Grid.from_text(".......#.").isin(".")
    chase = paths.distance_field(floor, (2, 0))
    for initial in (-1.5 * chase, (-1.5 * chase).pad(1, 0)):
        flee = paths.flow_field(floor, floor, initial=initial)
        assert flee.path_from((2, 0)).cells[-1] == (6, 0)
        assert flee.costs.array.tolist() == [[-3, -2, -2, -3, -4, -5, -6, INF, INF]]


ROW = Grid([[1, 2, 3]])


def field_with(**options):
    return lambda: paths.distance_field(ROW, (0, 0), **options)


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (
            ValueError,
            r"nan for the move from \(1, 0\) to \(2, 0\)",
            field_with(move_cost=lambda a, b, _: np.where(b == 3, np.nan, 1)),
        ),
        (
            ValueError,
            r"-1.0 for the move from \(1, 0\) to \(0, 0\)",
            field_with(move_cost=lambda a, b, _: b - a),
        ),
        (ValueError, r"step \(1, 0\).*shape \(3,\)", field_with(move_cost=lambda *_: [1, 2, 3])),
        (ValueError, "given arrays", field_with(move_cost=lambda a, b, _: 1 if a < b else 2)),
        (TypeError, "given arrays", field_with(move_cost=lambda a, b, _: math.sqrt(a))),
        (TypeError, "given arrays", field_with(move_cost=lambda a, b, _: {1: 1}[a])),
        (TypeError, "positional", field_with(move_cost=lambda a, b: 1)),
        (TypeError, "function", field_with(move_cost=3)),
        (ValueError, "at least 0", field_with(turn_cost=-1)),
        (ValueError, "at least 0", field_with(turn_cost={90: math.nan})),
        (ValueError, "angle 60", field_with(turn_cost={60: 1})),
        (ValueError, "angle -90", field_with(turn_cost={-90: 1})),
        (ValueError, "without turn_cost", field_with(heading="n")),
        (ValueError, "zero", field_with(turn_cost=1, heading=(0, 0))),
        (ValueError, r"no cost for \(0, 0\)", field_with(initial={(1, 0): 1})),
        (ValueError, "NaN", field_with(initial={(0, 0): math.nan})),
        (TypeError, "numbers", field_with(initial=ROW > 0)),
        (TypeError, "map cells", field_with(initial=[1])),
        (ValueError, "budget", field_with(budget=-1)),
        (ValueError, "budget", field_with(budget=math.nan)),
        (IndexError, "link leaves the map", field_with(links={((0, 0), (3, 0)): 1})),
        (ValueError, "link's cost", field_with(links={((0, 0), (2, 0)): -1})),
        (TypeError, "pair of cells", field_with(links={(0, 0): 1})),
        (TypeError, "must map", field_with(links=[((0, 0), (2, 0))])),
        (TypeError, "'turns'.*'turn_cost'.*'initial'", field_with(turns=1)),
        (TypeError, "'budget'", lambda: paths.shortest_path(ROW, (0, 0), (1, 0), budjet=3)),
        (TypeError, "'budget'.*'links']$", lambda: paths.Navigator(ROW, budget=3)),
        (OverflowError, "exact", field_with(initial={(0, 0): 2**53 - 1})),
        (TypeError, "numeric", lambda: paths.smooth(Grid([["a"]]), [(0, 0)])),
        (ValueError, "negative", lambda: paths.smooth(-ROW, [(0, 0)])),
        (ValueError, "hold a 0", lambda: paths.smooth(ROW - 1, [(0, 0)])),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


def test_an_angle_that_no_moves_make_is_refused():
    with pytest.raises(ValueError, match="45, but no two moves differ"):
        paths.Navigator(ROW, turn_cost={45: 1, 90: 2})


def test_the_size_limit(size_limit):
    grid = Grid(np.ones((10, 10)))
    size_limit(1000)
    for call in (
        lambda: paths.Navigator(grid, move_cost=lambda *_: 1),
        lambda: paths.distance_field(grid, (0, 0), turn_cost=1),
        lambda: paths.Navigator(grid).cost_matrix(iter(grid)),
    ):
        with pytest.raises(TooLargeError):
            call()


def test_the_functions_take_a_budget_that_allows_for_rounding():
    tenths = Grid([[0.1] * 5])
    assert len(paths.shortest_path(tenths, (0, 0), (3, 0), budget=0.3).cells) == 4
    assert paths.shortest_path(tenths, (0, 0), (4, 0), budget=0.3) is None
    assert paths.distance_field(tenths, (0, 0), budget=0.3).count(INF) == 1
    assert paths.flow_field(tenths, (0, 0), budget=0.3).costs.count(INF) == 1


@pytest.mark.parametrize("cost", [1, 2.5])
def test_a_short_cut_is_found_though_it_starts_away_from_the_goal(cost):
    links = {((0, 0), (98, 98)): cost, ((11, 11), (0, 99)): cost}
    path = paths.shortest_path(Grid.full(100, 100, cost), (10, 10), (99, 99), links=links)
    assert path.cost == 23 * cost
