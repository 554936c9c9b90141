"""Walks: a start and its moves, from which cells and distances are worked out on demand.

A *move* is one of the lattice's steps, taken some number of times. ``_text.move_lists.walk`` reads
the moves, and hands ``Walk`` a *code* and a *count* for each. The code is the step's index in
``lattice.steps``. On hexes, where the steps run clockwise from north::

    moves        codes           counts
    "ne,ne,s"    bytes 1, 1, 3   None, which means that every count is 1
    "ne2,s5"     bytes 1, 3      [2, 5]

``end`` and ``distance`` add up the moves with ``move_sums.total_offset``. ``max_distance`` needs
their running sums, from ``move_sums.running_extremes`` or from ``Walk._move_ends``.
"""

from __future__ import annotations

import sys
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, repeat
from operator import add, index, mul, sub
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import DTypeLike

from gridgeom._arrays.convert import Array
from gridgeom._arrays.exact import PRODUCTS, SUMS, as_int64
from gridgeom._kernels import COMPILED
from gridgeom._lattice import loops
from gridgeom._lattice.aliases import C, CoordLike, MetricName, Offset
from gridgeom._lattice.cells import CellArray, HasCells
from gridgeom._lattice.columns import coord_array, translated
from gridgeom._lattice.compass import Compass
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.metrics import Metric
from gridgeom._lattice.move_sums import running_extremes, total_offset
from gridgeom._limits import COORD_BYTES, check_size

# This many moves are summed at a time, so that every temporary array stays in the cache.
_CHUNK = 1 << 14

if TYPE_CHECKING:
    import gridgeom

    class _DirectionOfItsLattice:
        """Tells a type checker which kind of direction a walk faces, from its kind of cell."""

        @overload
        def __get__(
            self, walk: Walk[gridgeom.square.SquareCoord], owner: object
        ) -> gridgeom.square.Direction | None: ...
        @overload
        def __get__(
            self, walk: Walk[gridgeom.hex.CubeCoord], owner: object
        ) -> gridgeom.hex.FlatDirection | gridgeom.hex.PointyDirection | None: ...
        @overload
        def __get__(self, walk: Walk[C], owner: object) -> Compass | None: ...
        def __get__(self, walk: Any, owner: object) -> Any: ...


class Walk(HasCells, Sequence[C]):
    """The sequence of cells visited by a list of moves, the start included.

    Get one from :meth:`.SquareCoord.walk` or :meth:`.CubeCoord.walk`. A run is stored as a run,
    so its length costs nothing until its cells are built. A walk supports ``len``, indexing,
    ``in``, iteration (which is lazy) and ``np.asarray``.

    Examples
    --------
    >>> walk = SquareCoord(0, 0).walk("R2,D1")
    >>> walk.start, walk.end, walk.steps
    (SquareCoord(x=0, y=0), SquareCoord(x=2, y=1), 3)
    >>> np.asarray(walk).tolist()
    [[0, 0], [1, 0], [2, 0], [2, 1]]
    """

    __module__ = "gridgeom"

    def __init__(self, start: C, codes: bytes | Array, counts: list[int] | None) -> None:
        self._lattice: Lattice[C] = start._lattice  # type: ignore[attr-defined]
        self._start: C = self._lattice.coerce(start)
        # The codes come as an array when the walk is unpickled.
        self._codes = codes if isinstance(codes, bytes) else codes.tobytes()
        self._counts = counts
        # The end is worked out when it is first asked for.
        self._end: C | None = None
        # The reader of a move list sets this, if it was given a heading.
        self._heading: Compass | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        state = None if self._heading is None else {"_heading": self._heading}
        return Walk, (self._start, self._code_array(), self._counts), state

    def __repr__(self) -> str:
        return f"<Walk of {self.steps} steps from {self.start} to {self.end}>"

    @property
    def start(self) -> C:
        """The first cell."""
        return self._start

    @property
    def end(self) -> C:
        """The last cell."""
        if self._end is None:
            offset = total_offset(self._codes, self._counts, self._lattice.steps)
            (self._end,) = self._start._plus_each((offset,))  # type: ignore[attr-defined]
        return self._end

    if TYPE_CHECKING:
        heading: _DirectionOfItsLattice
    else:

        @property
        def heading(self) -> Compass | None:
            """The direction faced at the end, or ``None`` if no ``heading`` was given.

            Only ``L`` and ``R`` change it: a move by the compass, such as ``N3``, does not.

            Examples
            --------
            >>> SquareCoord(0, 0).walk("4F R 2F", heading="e").heading.name
            'S'
            """
            return self._heading

    @cached_property
    def steps(self) -> int:
        """The steps taken, which is ``len(walk) - 1`` but not limited to ``sys.maxsize``."""
        return len(self._codes) if self._counts is None else sum(self._counts)

    @overload
    def distance(self) -> int: ...
    @overload
    def distance(self, *, metric: MetricName | None) -> float: ...
    def distance(self, *, metric: MetricName | None = None) -> float:
        """Return the distance from the start to the end, by default in steps.

        Examples
        --------
        >>> SquareCoord(0, 0).walk("R8,U5").distance(metric="manhattan")
        13
        """
        offset = tuple(map(sub, self.end, self._start))
        measure = self._lattice.metric(metric)
        length: float = measure.length(*offset[: self._lattice.axes])
        return length

    @overload
    def max_distance(self) -> int: ...
    @overload
    def max_distance(self, *, metric: MetricName | None) -> float: ...
    def max_distance(self, *, metric: MetricName | None = None) -> float:
        """Return the furthest that the walk ever is from its start.

        Examples
        --------
        >>> CubeCoord(0, 0, 0).walk("n,n,n,s,s").max_distance()
        3
        """
        measure = self._lattice.metric(metric)
        if COMPILED and measure.normals and self._counts is None:
            return self._max_distance_of_single_steps(measure)

        # Distance is convex, so along a move it is greatest at one of the ends.
        furthest = 0
        for offsets in self._move_ends(will_square=not measure.counts_steps):
            furthest = max(furthest, measure.length(*offsets).max())
        return int(furthest) if measure.counts_steps else float(furthest)

    def enclosed_count(self) -> int:
        """Return the number of cells on or inside a closed walk, from its corners alone.

        Raises
        ------
        ValueError
            If the walk does not end at its start, or crosses, touches or retraces itself.

        Examples
        --------
        >>> SquareCoord(0, 0).walk("R999999,D999999,L999999,U999999").enclosed_count()
        1000000000000
        """
        self._lattice.check_plane("enclosed_count")
        if self.end != self._start:
            raise ValueError(f"the walk is not closed: it runs from {self._start} to {self.end}")
        moves = [(step, count) for step, count in self._moves(self._lattice.steps) if count > 0]
        return loops.enclosed_count(moves)

    def index(self, value: CoordLike, start: int = 0, stop: int = sys.maxsize) -> int:
        """Return the steps taken to first reach a cell, or raise ``ValueError``.

        Examples
        --------
        >>> SquareCoord(0, 0).walk("R1000000000,D5").index((10**9, 2))
        1000000002
        """
        # A walk can be longer than sys.maxsize, so the default must not cut it short.
        end = None if stop == sys.maxsize else stop
        wanted = range(self.steps + 1)[start:end]
        for taken in self._visits(value):
            if taken in wanted:
                return taken
        raise ValueError(f"the walk does not visit {value}")

    def count(self, value: CoordLike) -> int:
        """Return how many times the walk visits a cell.

        Examples
        --------
        >>> SquareCoord(0, 0).walk("R2,L2,R5").count((1, 0))
        3
        """
        return sum(1 for _ in self._visits(value))

    def __len__(self) -> int:
        return self.steps + 1

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[C]:
        cell = self._start
        coord = self._lattice.coord
        new = tuple.__new__
        yield cell
        vectors = [self._lattice.complete(*step) for step in self._lattice.steps]
        for vector, count in self._moves(vectors):
            for _ in range(count):
                cell = new(coord, map(add, cell, vector))
                yield cell

    def __contains__(self, cell: object) -> bool:
        return next(self._visits(cell), None) is not None

    @overload
    def __getitem__(self, place: int) -> C: ...
    @overload
    def __getitem__(self, place: slice) -> list[C]: ...
    def __getitem__(self, place: int | slice) -> C | list[C]:
        if isinstance(place, slice):
            places = range(self.steps + 1)[place]
            # len() would overflow on a huge range.
            count = (places.stop - places.start) // places.step
            check_size(count * COORD_BYTES, "the slice")
            return [self[each] for each in places]
        if not -self.steps - 1 <= index(place) <= self.steps:
            raise IndexError(f"a walk of {self.steps} steps has no cell {place}")
        taken = index(place) % (self.steps + 1)
        if taken == 0:
            return self._start

        # Find the move that holds this step, and go back from that move's end.
        steps_so_far, ends = self._running_totals
        move = bisect_left(steps_so_far, taken)
        step = self._lattice.steps[self._codes[move]]
        overshoot = steps_so_far[move] - taken
        offset = [end.item(move) - part * overshoot for end, part in zip(ends, step, strict=True)]
        return self._lattice.make(*map(add, self._start, offset))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a walk stores moves, so its array is always a copy")
        cells = coord_array(self._lattice, *self._cells().axes)
        return np.asarray(cells, dtype=dtype)

    def _code_array(self) -> Array:
        return np.frombuffer(self._codes, np.uint8)

    def _cells(self) -> CellArray[C]:
        check_size((self.steps + 1) * self._lattice.size * 8, "the walk's array")
        codes = self._code_array()
        if self._counts is not None:
            codes = np.repeat(codes, self._counts)

        # Each cell's offset from the start is the sum of the steps before it.
        steps_by_axis = as_int64(self._lattice.steps).T
        offsets = np.zeros((self._lattice.axes, len(codes) + 1), dtype=np.int64)
        np.cumsum(steps_by_axis[:, codes], axis=1, out=offsets[:, 1:])
        axes = translated(self._lattice, list(offsets), self._start)
        return CellArray(self._lattice, axes)

    def _moves(self, step_of_code: Sequence[Offset]) -> Iterator[tuple[Any, int]]:
        """Each move's step and count. The caller gives the lattice's steps in the form it needs."""
        steps = map(step_of_code.__getitem__, self._codes)
        counts = self._counts or repeat(1)
        return zip(steps, counts, strict=False)

    def _visits(self, cell: object) -> Iterator[int]:
        """The number of steps taken at each visit to a cell, found a whole move at a time."""
        # Squares get a third component of 0, so that one loop serves every lattice.
        vectors = [(*self._lattice.complete(*step), 0)[:3] for step in self._lattice.steps]
        to_target = map(sub, self._lattice.coerce(cell), self._start)
        # Throughout, (x, y, z) is the offset from where the walk has got to, to the cell.
        x, y, z = (*to_target, 0)[:3]
        if x == y == z == 0:
            yield 0

        taken = 0
        for (dx, dy, dz), count in self._moves(vectors):
            # Find how many of these steps would reach the cell, going by one axis that they change.
            # The step is 1 or -1 on that axis, so multiplying by it is the same as dividing.
            if dx:
                needed = x * dx
            elif dy:
                needed = y * dy
            else:
                needed = z * dz
            if 0 < needed <= count and (x, y, z) == (dx * needed, dy * needed, dz * needed):
                yield taken + needed
            x -= dx * count
            y -= dy * count
            z -= dz * count
            taken += count

    def _max_distance_of_single_steps(self, metric: Metric) -> int:
        """The fast path of ``max_distance``, for moves without counts.

        A distance in steps is the largest absolute dot product with one of the metric's normals. On
        hexes, that is the largest of |q|, |r| and |s|. So follow each dot product along the walk by
        itself, and take the furthest that any gets from 0.
        """
        change_of_code = np.zeros(256, np.int64)
        furthest = 0
        for normal in metric.normals:
            dot_products = [sum(map(mul, step, normal)) for step in self._lattice.steps]
            change_of_code[: len(dot_products)] = dot_products
            lowest, highest = running_extremes(self._codes, change_of_code.data)
            furthest = max(furthest, -lowest, highest)
        return furthest

    @cached_property
    def _running_totals(self) -> tuple[Sequence[int], list[Array]]:
        """After each move: the steps taken so far, and the offset from the start on each axis."""
        steps_so_far = list(accumulate(self._counts)) if self._counts else range(1, self.steps + 1)
        chunks_by_axis = zip(*self._move_ends(will_square=False), strict=True)
        ends = [np.concatenate(chunks) for chunks in chunks_by_axis]
        return steps_so_far, ends

    def _move_ends(self, *, will_square: bool) -> Iterator[list[Array]]:
        """The offset from the start after each move. Each chunk has an array for each axis."""
        dtype = _narrowest_dtype(self.steps, will_square=will_square)
        step_of_code = np.array(self._lattice.steps, dtype=dtype)
        codes = self._code_array()
        chunk_start = np.zeros(self._lattice.axes, dtype=dtype)
        for first in range(0, len(codes), _CHUNK):
            chunk = slice(first, first + _CHUNK)
            moves = step_of_code.take(codes[chunk], axis=0)
            if self._counts is not None:
                moves *= np.array(self._counts[chunk], dtype=dtype)[:, None]
            moves[0] += chunk_start
            ends = [np.cumsum(column, dtype=dtype) for column in moves.T]
            chunk_start[:] = [each[-1] for each in ends]
            yield ends


def _narrowest_dtype(largest: int, *, will_square: bool) -> DTypeLike:
    """A type in which a few numbers up to ``largest`` can be added, after squaring if need be."""
    bits = largest.bit_length()
    if bits <= PRODUCTS:
        return np.int64 if will_square else np.int32
    if bits <= SUMS and not will_square:
        return np.int64
    return object
