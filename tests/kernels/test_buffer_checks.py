"""Kernels check no bounds in their loops, so each checks the sizes of its buffers on entry."""

from array import array

import numpy as np
import pytest

from gridgeom import Grid
from gridgeom._kernels import union_find
from gridgeom._lattice import move_sums
from gridgeom._lattice.partition import Partition
from gridgeom._layouts import hex_finder, scanlines
from gridgeom._layouts.borders import Borders
from gridgeom._layouts.overlaps import Overlaps
from gridgeom._layouts.overlay import Overlay, Placed
from gridgeom._layouts.polylines import _tables, traversal
from gridgeom._layouts.traversal import Traversal
from gridgeom._text import move_decoder
from gridgeom.filters import _automaton, _distance_sweeps, _stencils
from gridgeom.filters._extremes import Extremes
from gridgeom.filters._running_moments import RunningMoments
from gridgeom.filters._running_sums import RunningSums
from gridgeom.filters._sorting_network import SortingNetwork
from gridgeom.grid import _stepping
from gridgeom.grid._adjacency import adjacency
from gridgeom.paths import _graph
from gridgeom.paths._search import Search
from gridgeom.regions._flood import breadth_first
from gridgeom.search import _trie_walker
from gridgeom.sight import _shadows
from gridgeom.sight._surveyor import Surveyor
from gridgeom.square import Layout


def buffer(length, dtype=np.int64):
    return np.zeros(length, dtype).data


def surveyor(home):
    grid, numbers = Grid([[0]]), {"deepest": 1, "eye": 0, "target": 0, "largest": 9, "patience": 4}
    return Surveyor(grid, grid.array, buffer(1, "u1"), home=home, find_lowest=float, **numbers)


def overlaps(data_flags=0, wanted_flags=0):
    cells = Placed(Layout()._embedding, Grid([[0]])._frame)
    overlay = Overlay(cells, cells)
    return Overlaps(overlay, overlay._lines(), buffer(data_flags, "u1"), buffer(wanted_flags, "u1"))


def sorting_network():
    network = SortingNetwork(buffer(0), is_mode=False)
    network.select_rows(buffer(1), buffer(1), 1, 1, buffer(1))
    return network


def begun(size, sources):
    search = Search(buffer(size, float))
    search.begin(PAIR, array("q", sources), buffer(0), np.inf, False)
    return search


TABLE = adjacency(Grid([[1, 1]])._frame, ((1, 0),))
PAIR = _graph.Graph(TABLE, buffer(1, float), buffer(2, "u1"), buffer(2, float))


@pytest.mark.parametrize(
    "call",
    [
        lambda: _graph.Graph(TABLE, buffer(1, float), buffer(1, "u1"), buffer(2, float)),
        lambda: begun(2, [0]).set_initial(buffer(2, float)),
        lambda: PAIR.set_links(buffer(1), buffer(2), buffer(1, float)),
        lambda: RunningSums(2, 0, 1).add_up(buffer(3), buffer(3), buffer(1)),
        lambda: SortingNetwork(buffer(0), is_mode=False).select_rows(
            buffer(1), buffer(2), 1, 1, buffer(1)
        ),
        lambda: sorting_network().run(*[buffer(1, "u1")] * 3, buffer(1, float), buffer(1, "u1")),
        lambda: scanlines.paint_spans(buffer(1), buffer(1), buffer(2), buffer(1)),
        lambda: PAIR.set_turns(buffer(5, float)),
        lambda: breadth_first(TABLE, buffer(2, "u1"), buffer(2), 3),
        lambda: PAIR.set_edges(buffer(1, "i4"), buffer(1, float)),
        lambda: begun(3, [0]),
        lambda: begun(2, [2]),
        lambda: begun(2, [1, 1]),
        lambda: union_find.merge_pairs(buffer(1), buffer(1), buffer(2)),
        lambda: union_find.paint_runs(buffer(65), buffer(1, "u8"), buffer(1, "u8"), buffer(1)),
        lambda: union_find.add_up(buffer(2), buffer(1, "u1"), buffer(2, "u1"), buffer(8)),
        lambda: RunningMoments(1, 2, 1, 0, 1).merge(buffer(2, float), buffer(4, float)),
        lambda: _stepping.label_cells(Grid([[0]])._locator, *map(buffer, (0, 1, 1, 2))),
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
        lambda: Borders(buffer(16), buffer(15, "u1")),
        lambda: Borders(buffer(16), buffer(16, "u1")).follow(buffer(1), buffer(2), buffer(3)),
        lambda: union_find.merge_links(buffer(1), buffer(1, "u8"), buffer(2), buffer(1, "u8"), 1),
        lambda: move_decoder.decode_names(b"n", b"", b""),
        lambda: move_decoder.decode_counted_names(b"n", b"", b""),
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
        lambda: overlaps(data_flags=2),
        lambda: overlaps(wanted_flags=2),
        lambda: overlaps().fill(0, buffer(1), buffer(1), buffer(2, float)),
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
def test_buffers_that_do_not_fit_are_refused_on_entry(call):
    with pytest.raises(ValueError, match=r"fit|differ|distinct|pair up|outside"):
        call()
