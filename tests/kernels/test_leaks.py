"""The C that makes and frees objects keeps every reference count right."""

import gc
import sys
import tracemalloc
from contextlib import suppress

from gridgeom import Grid, paths
from gridgeom.spiral import SquareSpiral
from gridgeom.square import ORTHOGONAL, Direction, Edge, Layout, SquareCoord


class Subclass(SquareCoord):
    """A subclass, whose cells Python allocates and frees in its own way."""


def test_no_reference_and_no_memory_is_leaked():
    big, value, far = 10**6, object(), SquareCoord(10**30, 0)
    cell, things, numbers = SquareCoord(big, -big), Grid([[value, None]]), Grid([[big, 1]])
    layout, spiral = Layout(), SquareSpiral()
    watched = big, value, cell, far, SquareCoord, Subclass, Direction.N, things.array, numbers

    def work():
        for _ in range(300):
            made = SquareCoord(big, y=big) + SquareCoord(big, big) + far - Direction.N - cell
            made = [3 * cell, cell.step("n"), cell.rotate(90), Subclass(big, 1) + cell, made]
            made += cell.line_to(cell + Direction.N.turn(45)) + cell.neighbors(
                directions=ORTHOGONAL
            )
            made += -cell, cell // 7, cell.ring(1), cell.direction_to(far), cell.walk("e2").end
            made += Edge.around(cell), layout.from_pixel(layout.to_pixel(cell)), spiral.coord(big)
            made += (
                cell % (7, 9),
                far // 3,
                -far,
                cell.reflect("x", center=cell),
                cell.distance(far),
            )
            made += cell.neighbors(directions=[far]), cell._plus_each([far, cell]), cell.distance
            made += Subclass(big, 1).step(cell, n=2), cell.distance(cell, metric="euclidean")
            with suppress(TypeError):
                cell._plus_each([cell, (value, value)])
            with suppress(TypeError):
                cell.neighbors(directions=value)
            things[1, 0] = things[0, 0]
            things[1, 0] = things.get(cell)
            made += numbers.neighbors((0, 0)), numbers + 1, numbers.ray_coords((0, 0), "e", until=1)
            paths.explore_states([(cell, Direction.N)], lambda state: [(state, 1)])
            with suppress(TypeError):
                SquareCoord(big, value)

    work()
    gc.collect()
    before = list(map(sys.getrefcount, watched))
    tracemalloc.start()
    work()
    gc.collect()
    # Python's cache of attributes keeps a varying number of the names that `re` looks up from C.
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert list(map(sys.getrefcount, watched)) == before
    # One object leaked in each round would be at least 28 bytes a round.
    assert kept < 300 * 20
