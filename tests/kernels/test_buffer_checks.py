"""The inner loops: how they are built, their fast paths, and their manners toward Python."""

import gc
import importlib
import signal
import sys
import threading
from array import array
from pathlib import Path

import numpy as np
import pytest

import gridgeom
from gridgeom import Grid, filters, paths, regions, search
from gridgeom._lattice import move_sums, walk
from gridgeom._lattice.partition import Partition
from gridgeom._layouts import cycles, hex_finder, scanlines
from gridgeom._layouts.polylines import _tables, traversal
from gridgeom._layouts.traversal import Traversal
from gridgeom._text import move_decoder, short_moves
from gridgeom.filters import _automaton, _distance_sweeps, _evolve, _stencils, _weighted
from gridgeom.filters._extremes import Extremes
from gridgeom.grid import _base, _stepping
from gridgeom.grid._adjacency import adjacency
from gridgeom.paths import _graph, _queues
from gridgeom.paths._best_first import Search
from gridgeom.paths._dial import Ring, dial
from gridgeom.paths._network import new_queue
from gridgeom.regions import _measure, _runs, _union_find
from gridgeom.regions._flood import breadth_first
from gridgeom.search import _alphabet, _bitboards, _shift_and, _trie_walker
from gridgeom.sight import _shadows
from gridgeom.sight._surveyor import Surveyor
from tests.support import HEX, SQUARE, lattice_of, on_every_grid_kind, random_grid

PACKAGE = Path(gridgeom.__file__).parent
KERNELS = [path for path in PACKAGE.rglob("*.py") if path.with_suffix(".pxd").exists()]
when_compiled = pytest.mark.skipif(not gridgeom.is_compiled(), reason="the loops are not compiled")


def test_the_loops_are_all_compiled_or_none_and_none_is_stale():
    newest_types = max(path.stat().st_mtime for path in PACKAGE.rglob("*.pxd"))
    assert len(KERNELS) > 5
    for kernel in KERNELS:
        name = ".".join(kernel.with_suffix("").relative_to(PACKAGE.parent).parts)
        loaded, source = Path(importlib.import_module(name).__file__), kernel.with_suffix(".py")
        assert (loaded != source) == gridgeom.is_compiled()
        # An installer writes files in any order, so only a clone's dates mean anything.
        if loaded != source and (PACKAGE.parent / "setup.py").exists():
            is_fresh = loaded.stat().st_mtime >= max(source.stat().st_mtime, newest_types)
            assert is_fresh, f"{name} is older than its source; run pip install -e . again"


@on_every_grid_kind
def test_fast_paths_agree_with_general_ones(kind, monkeypatch):
    random = np.random.default_rng(0)
    grids = [random_grid(kind, random, ["a", "b"], most=70) for _ in range(3)]
    text = ",".join(random.choice(["n", "ne", "SE", "s", "sw", "nw"], 500))

    def answers():
        for grid in grids:
            yield grid.find_all("a"), regions.label(grid)
            yield filters.evolve(grid.isin("a"), born={0, 3}, survive={2, 3, 8}, steps=2)
            yield filters.weighted_sum(
                grid.isin("a"), dict.fromkeys(grid._frame.lattice.zero.disk(1), 0.3)
            )
            yield kind == "voxel" or search.find_word(grid, "aAb", ignore_case=True).starts.tolist()
        for start in (HEX.origin, SQUARE.origin):
            yield list(start.walk(text)), start.walk(text).max_distance()
        yield SQUARE.origin.walk(text).max_distance(metric="manhattan")

    found = []
    for is_fast in (False, True):
        for module in (walk, short_moves, _base, _runs, _alphabet, _shift_and, _evolve, _weighted):
            monkeypatch.setattr(module, "COMPILED", is_fast)
        found.append(list(answers()))
    assert found[0] == found[1]


@on_every_grid_kind
def test_the_locator_agrees_with_the_frame(kind):
    random = np.random.default_rng(0)
    for _ in range(10):
        grid = random_grid(kind, random, [0])
        cells = grid.origin.disk(4)
        assert [grid._locator.index(cell) for cell in cells] == list(
            map(grid._checked_index, cells)
        )


def test_fast_sides_agree_with_general_ones(monkeypatch):
    random = np.random.default_rng(0)
    grids = [random_grid("square", random, [True, False, False]) for _ in range(20)]
    sides = [regions.measure(grid)["sides"].tolist() for grid in grids]
    monkeypatch.setattr(_measure, "_firsts_in_line", _measure._firsts_of_faces)
    assert sides == [regions.measure(grid)["sides"].tolist() for grid in grids]


@pytest.mark.parametrize("choices", [range(1, 10), [1, 2, 254]])
def test_every_queue_gives_the_same_costs(choices):
    codes = np.random.default_rng(0).choice(choices, (40, 40)).astype(np.uint8)
    frame, fields = Grid(codes)._frame, []
    costs = _graph.Graph(
        adjacency(frame, frame.lattice.sides),
        np.ones(4).data,
        codes.ravel().data,
        np.empty(1600).data,
    )
    sources = array("q", range(0, 1600, 5))
    for queue in (
        None,
        _queues.Heap(),
        _queues.Buckets(256, 1.0),
        new_queue(0, 1),
        new_queue(256, 1),
    ):
        fields.append(np.empty(1600))
        one = Search(fields[-1].data)
        assert (
            one.best_first(costs, sources, queue, None)
            if queue
            else dial(one, costs, sources, Ring(), 254)
        ) == -1
    assert all(np.array_equal(field, fields[0]) for field in fields)


@on_every_grid_kind
@pytest.mark.parametrize("choices", [[1], [1, 2, 9, np.inf]])
def test_whole_edge_costs_give_what_the_general_search_gives(kind, choices):
    random = np.random.default_rng(0)
    for _ in range(8):
        costs = random_grid(kind, random, choices, most=25)
        cells, sides = list(costs), [way.vector for way in lattice_of(costs).sides]
        moves = [(a, b) for a in cells[::3] for b in costs.neighbors(a, directions=sides)[::2]]
        prices = {move: random.choice([1, 3, 30, np.inf]) for move in moves if move[0] != move[1]}
        # Halved costs are not whole, so they take the general search.
        halved = paths.Navigator(costs / 2, edge_costs={k: v / 2 for k, v in prices.items()})
        whole = paths.Navigator(costs, edge_costs=prices)
        assert whole.distance_field(cells[:2]) == halved.distance_field(cells[:2]) * 2
        assert whole.flow_field(cells[:2]).costs == halved.flow_field(cells[:2]).costs * 2
        near = halved.reachable(cells[0], 10)
        assert dict(whole.reachable(cells[0], 20)) == {k: 2 * v for k, v in near.items()}


def buffer(length, dtype=np.int64):
    return np.zeros(length, dtype).data


def surveyor(home):
    grid, numbers = Grid([[0]]), {"deepest": 1, "eye": 0, "target": 0, "largest": 9}
    return Surveyor(grid, grid.array, buffer(1, "u1"), home=home, find_lowest=float, **numbers)


TABLE = adjacency(Grid([[1, 1]])._frame, ((1, 0),))
PAIR = _graph.Graph(TABLE, buffer(1, float), buffer(2, "u1"), buffer(2, float))


@pytest.mark.parametrize(
    "call",
    [
        lambda: _graph.Graph(TABLE, buffer(1, float), buffer(1, "u1"), buffer(2, float)),
        lambda: Search(buffer(2, float)).set_stops(buffer(1, "u1")),
        lambda: PAIR.set_turns(buffer(5, float)),
        lambda: breadth_first(TABLE, buffer(2, "u1"), buffer(2), 3),
        lambda: PAIR.set_edges(buffer(1, "i4"), buffer(1, float)),
        lambda: dial(Search(buffer(3, float)), PAIR, buffer(1), Ring(), 1),
        lambda: dial(Search(buffer(2, float)), PAIR, array("q", [2]), Ring(), 1),
        lambda: dial(Search(buffer(2, float)), PAIR, array("q", [1, 1]), Ring(), 1),
        lambda: _union_find.merge_pairs(buffer(1), buffer(1), buffer(2)),
        lambda: _union_find.paint_runs(buffer(65), buffer(1, "u8"), buffer(1, "u8"), buffer(1)),
        lambda: _union_find.add_up(buffer(2), buffer(1, "u1"), buffer(2, "u1"), buffer(8)),
        lambda: _bitboards.match(buffer(2, "u8"), array("q", [64]), buffer(1, "u8")),
        lambda: _bitboards.pack_equal(buffer(63, "u1"), 0, buffer(1, "u8"), buffer(1, "u8")),
        lambda: _bitboards.narrow(buffer(4, "u4"), buffer(3, "u1"), 2, 0, 2),
        lambda: _distance_sweeps.Transform(buffer(5, float), buffer(4)),
        lambda: _distance_sweeps.Transform(buffer(5, float), buffer(0)).spread_squares(2, 2, 1),
        lambda: _distance_sweeps.Transform(buffer(1, float), buffer(0)).sweep(
            (1, 1, 1), buffer(1), buffer(1, float), 1, 1
        ),
        lambda: Extremes(is_greatest=True).at_shifts(buffer(2), buffer(1), buffer(1), buffer(1)),
        lambda: Extremes(is_greatest=True).in_3_by_3(buffer(3), buffer(3), buffer(4)),
        lambda: hex_finder.HexFinder(((0, 0, 1),) * 2, 0, as_columns=True).find(
            buffer(1, float), *[buffer(1, "i4")] * 2
        ),
        lambda: scanlines.flip_crossings(
            buffer(1, "u8"), (0, 0, 64), array("d", [0, 0, 0, 5]), 0, (0, 0)
        ),
        lambda: _trie_walker.Walker(buffer(3, "i4"), buffer(2), buffer(2, "u1"), 2, 1),
        lambda: _trie_walker.Walker(buffer(4, "i4"), buffer(2), buffer(2, "u1"), 2, 1).walk(
            buffer(2, "i4"), buffer(2, "u1"), 0, 2, array("q", [0, 1]), buffer(6)
        ),
        lambda: cycles.trace_cycles(buffer(1), buffer(2), buffer(1)),
        lambda: _union_find.merge_links(buffer(1), buffer(1, "u8"), buffer(2), buffer(1, "u8"), 1),
        lambda: move_decoder.decode_names(*[buffer(1, "u1")] * 4),
        lambda: _shadows.Shadowcaster(buffer(1, "u1"), buffer(2, "u1"), 1, True),
        lambda: _shadows.Shadowcaster(buffer(1, "u1"), buffer(1, "u1"), 1, True).cast(
            0, 0, buffer(8), buffer(2), 1
        ),
        lambda: Traversal(**_tables(None) | {"nudges": buffer(2, float)}),
        lambda: traversal(None).follow(
            buffer(3), buffer(3, float), buffer(2, "u1"), buffer(2, float), buffer(0)
        ),
        lambda: traversal(None).cast(
            Grid([[True]]),
            buffer(3),
            *[buffer(3, float)] * 2,
            buffer(1),
            buffer(2),
            1,
            buffer(1, float),
            buffer(2),
        ),
        lambda: surveyor(home=1),
        lambda: Partition(buffer(3), buffer(4), first_count=0, rule=bytes(4), check=print),
        lambda: surveyor(home=0).view(((0, 1), (1, 0), 0), buffer(8)),
        lambda: _stencils.Stencil((1, 1, 1), (0, 0, 0), buffer(3), buffer(1, float), 0),
        lambda: _stencils.Stencil((1, 1, 2), (0, 0, 0), buffer(0), buffer(0, float), 0).apply(
            buffer(2, float), buffer(1, float)
        ),
        lambda: _automaton.Automaton(buffer(2), buffer(2, "u8"), b"\0\0", buffer(1, "u8")),
        lambda: _automaton.Automaton(buffer(2), buffer(1, "u8"), b"\0\0", buffer(1, "u8")).step(
            *[buffer(1, "u8")] * 2
        ),
        lambda: _stepping.count_neighbors(Grid([[1]])._locator, [], b"\0", buffer(2)),
        lambda: _stepping.slide(Grid([[1]])._locator, (1, 0), b"\0", buffer(2)),
        lambda: move_sums.running_extremes(buffer(1, "u1"), buffer(8)),
    ],
)
def test_buffers_that_do_not_fit_are_refused_at_the_door(call):
    with pytest.raises(ValueError, match=r"fit|differ|distinct|pair up|outside"):
        call()


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
def test_a_signal_stops_a_search_midway():
    codes, totals = np.ones(6_000_000, np.uint8), np.full(6_000_000, np.inf)
    frame = Grid(codes.reshape(2000, -1))._frame
    costs = _graph.Graph(
        adjacency(frame, frame.lattice.steps), np.ones(8).data, codes.data, totals.data
    )

    def interrupt(*_):
        if totals[1] == 1:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
        with pytest.raises(KeyboardInterrupt):
            dial(Search(totals.data), costs, array("q", [0]), Ring(), 1)
    finally:
        signal.signal(signal.SIGALRM, before)
    assert totals[-1] == np.inf


@when_compiled
def test_other_threads_run_during_a_search():
    codes, totals = np.ones(9_000_000, np.uint8), np.full(9_000_000, np.inf)
    frame = Grid(codes.reshape(3000, -1))._frame
    costs = _graph.Graph(
        adjacency(frame, frame.lattice.steps), np.ones(8).data, codes.data, totals.data
    )
    worker = threading.Thread(
        target=dial, args=(Search(totals.data), costs, array("q", [0]), Ring(), 1)
    )
    worker.start()
    was_midway = False
    while worker.is_alive():
        was_midway |= totals[1] == 1 and totals[-1] == np.inf
    assert was_midway


def test_the_garbage_collector_is_left_alone(monkeypatch):
    monkeypatch.setattr(gc, "disable", None)
    assert len(regions.find_regions(Grid(np.arange(20_000).reshape(2, -1)))) == 20_000
