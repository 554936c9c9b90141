"""Walks: a start and its moves, with each run kept as a run."""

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

# Moves summed at a time: few enough that every temporary array stays in cache.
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
        # Each move's index into the lattice's steps, and its count; None if all are 1.
        # A pickle holds the indices as an array.
        self._codes = codes if isinstance(codes, bytes) else codes.tobytes()
        self._counts = counts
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
            self._end = self._start._plus_each((offset,))[0]  # type: ignore[attr-defined]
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
        way = tuple(map(sub, self.end, self._start))[: self._lattice.axes]
        length: float = self._lattice.metric(metric).length(*way)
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
            return self._furthest_by_normals(measure)
        kind = int if measure.counts_steps else float
        # Distance is convex, so along a run it is greatest at one of the ends.
        furthest = (measure.length(*ends).max() for ends in self._corners(measure.counts_steps))
        return kind(max(furthest, default=0))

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
        return loops.enclosed_count([run for run in self._runs() if run[1]])

    def index(self, value: CoordLike, start: int = 0, stop: int = sys.maxsize) -> int:
        """Return the steps taken to first reach a cell, or raise ``ValueError``.

        Examples
        --------
        >>> SquareCoord(0, 0).walk("R1000000000,D5").index((10**9, 2))
        1000000002
        """
        wanted = range(self.steps + 1)[start : None if stop == sys.maxsize else stop]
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
        for vector, count in self._runs([self._lattice.complete(*s) for s in self._lattice.steps]):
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
            check_size((places.stop - places.start) // places.step * COORD_BYTES, "the slice")
            return [self[each] for each in places]
        if not -self.steps - 1 <= index(place) <= self.steps:
            raise IndexError(f"a walk of {self.steps} steps has no cell {place}")
        taken = index(place) % (self.steps + 1)
        if taken == 0:
            return self._start
        totals, ends = self._milestones
        run = bisect_left(totals, taken)
        step = self._lattice.steps[self._codes[run]]
        back = totals[run] - taken
        offset = [end.item(run) - part * back for end, part in zip(ends, step, strict=True)]
        return self._lattice.make(*map(add, self._start, offset))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a walk stores moves, so its array is always a copy")
        return np.asarray(coord_array(self._lattice, *self._cells().axes), dtype=dtype)

    def _code_array(self) -> Array:
        return np.frombuffer(self._codes, np.uint8)

    def _cells(self) -> CellArray[C]:
        check_size((self.steps + 1) * self._lattice.size * 8, "the walk's array")
        codes = self._code_array()
        codes = codes if self._counts is None else np.repeat(codes, self._counts)
        offsets = np.zeros((self._lattice.axes, len(codes) + 1), dtype=np.int64)
        np.cumsum(as_int64(self._lattice.steps).T[:, codes], axis=1, out=offsets[:, 1:])
        return CellArray(self._lattice, translated(self._lattice, list(offsets), self._start))

    def _runs(self, table: Sequence[Offset] | None = None) -> Iterator[tuple[Any, int]]:
        """Each run's count, after its step or its entry in another table."""
        steps = map((table or self._lattice.steps).__getitem__, self._codes)
        return zip(steps, self._counts or repeat(1), strict=False)

    def _visits(self, cell: object) -> Iterator[int]:
        """The steps taken at each visit to a cell."""
        a, b, c = (*map(sub, self._lattice.coerce(cell), self._start), 0)[:3]
        taken = 0
        if a == b == c == 0:
            yield 0
        vectors = [(*self._lattice.complete(*step), 0)[:3] for step in self._lattice.steps]
        for (da, db, dc), count in self._runs(vectors):
            along = a * da if da else b * db if db else c * dc
            if 0 < along <= count and (a, b, c) == (da * along, db * along, dc * along):
                yield taken + along
            a = a - da * count
            b = b - db * count
            c = c - dc * count
            taken = taken + count

    def _furthest_by_normals(self, metric: Metric) -> int:
        """A fast path for single steps: the extremes of the running sum along each normal."""
        codes = self._codes
        changes = np.zeros(256, np.int64)
        furthest = 0
        for normal in metric.normals:
            along = [sum(map(mul, step, normal)) for step in self._lattice.steps]
            changes[: len(along)] = along
            least, most = running_extremes(codes, changes.data)
            furthest = max(furthest, -least, most)
        return furthest

    @cached_property
    def _milestones(self) -> tuple[Sequence[int], list[Array]]:
        """After each run: the steps taken so far, and the offset from the start."""
        totals = list(accumulate(self._counts)) if self._counts else range(1, self.steps + 1)
        return totals, [np.concatenate(parts) for parts in zip(*self._corners(True), strict=True)]

    def _corners(self, sums_only: bool) -> Iterator[list[Array]]:
        """The offset from the start after each run, in chunks, in the narrowest safe type."""
        dtype: DTypeLike = object
        if self.steps >> PRODUCTS == 0:
            dtype = np.int32 if sums_only else np.int64
        elif sums_only and self.steps >> SUMS == 0:
            dtype = np.int64
        table = np.array(self._lattice.steps, dtype=dtype)
        here = np.zeros(self._lattice.axes, dtype=dtype)
        for first in range(0, len(self._codes), _CHUNK):
            moves = table.take(self._code_array()[first : first + _CHUNK], axis=0)
            if self._counts is not None:
                moves *= np.array(self._counts[first : first + _CHUNK], dtype=dtype)[:, None]
            moves[0] += here
            ends = [np.cumsum(column, dtype=dtype) for column in moves.T]
            here[:] = [each[-1] for each in ends]
            yield ends
