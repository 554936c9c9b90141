"""Walks: a start and its moves, with each run kept as a run."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from operator import index
from typing import Any, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import DTypeLike

from gridgeom._core import polygon
from gridgeom._core.compass import Compass
from gridgeom._core.exact import PRODUCTS, SUMS, Array, as_int64, widen
from gridgeom._core.lattice import C, Directions, Lattice, Pair
from gridgeom._limits import COORD_BYTES, at_least, check_size
from gridgeom._text.moves import parse_moves

Moves: TypeAlias = str | Iterable[Compass | str | tuple[Compass | str, SupportsIndex]]

# Moves summed at a time: few enough that every temporary array stays in cache.
_CHUNK = 1 << 14


class Walk(Sequence[C]):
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

    def __init__(self, start: C, codes: Array, counts: list[int] | None) -> None:
        self._start = start
        self._lattice: Lattice[C] = start._lattice  # type: ignore[attr-defined]
        # Each move's index into the lattice's steps, and its count; None if all are 1.
        self._codes = codes
        self._counts = counts

    def __reduce__(self) -> tuple[Any, ...]:
        return Walk, (self._start, self._codes, self._counts)

    def __repr__(self) -> str:
        return f"<Walk of {self.steps} steps from {self.start} to {self.end}>"

    @property
    def start(self) -> C:
        """The first cell."""
        return self._start

    @cached_property
    def end(self) -> C:
        """The last cell."""
        if self._counts is None:
            steps = enumerate(self._lattice.steps)
            runs = [(step, int(np.count_nonzero(self._codes == code))) for code, step in steps]
        else:
            runs = list(self._runs())
        a, b = (sum(step[axis] * count for step, count in runs) for axis in (0, 1))
        return self._lattice.make(self._start[0] + a, self._start[1] + b)

    @cached_property
    def steps(self) -> int:
        """The steps taken, which is ``len(walk) - 1`` but not limited to ``sys.maxsize``."""
        return len(self._codes) if self._counts is None else sum(self._counts)

    @overload
    def distance(self) -> int: ...
    @overload
    def distance(self, *, metric: str | None) -> float: ...
    def distance(self, *, metric: str | None = None) -> float:
        """Return the distance from the start to the end, by default in steps.

        Examples
        --------
        >>> SquareCoord(0, 0).walk("R8,U5").distance(metric="manhattan")
        13
        """
        start, end = self._start, self.end
        length: float = self._lattice.metric(metric).length(end[0] - start[0], end[1] - start[1])
        return length

    @overload
    def max_distance(self) -> int: ...
    @overload
    def max_distance(self, *, metric: str | None) -> float: ...
    def max_distance(self, *, metric: str | None = None) -> float:
        """Return the furthest that the walk ever is from its start.

        Examples
        --------
        >>> CubeCoord(0, 0, 0).walk("n,n,n,s,s").max_distance()
        3
        """
        measure = self._lattice.metric(metric)
        kind = int if measure.counts_steps else float
        # Distance is convex, so along a run it is greatest at one of the ends.
        furthest = (measure.length(a, b).max() for a, b in self._corners(measure.counts_steps))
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
        if self.end != self._start:
            raise ValueError(f"the walk is not closed: it runs from {self._start} to {self.end}")
        return polygon.enclosed_count([run for run in self._runs() if run[1]])

    def __len__(self) -> int:
        return self.steps + 1

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[C]:
        make = self._lattice.make
        a, b = self._start[:2]
        yield self._start
        for (da, db), count in self._runs():
            for _ in range(count):
                a, b = a + da, b + db
                yield make(a, b)

    def __contains__(self, cell: object) -> bool:
        a, b = self._lattice.coerce(cell)[:2]
        a, b = a - self._start[0], b - self._start[1]
        for (da, db), count in self._runs():
            along = a * da if da else b * db
            if 0 <= along <= count and (a, b) == (da * along, db * along):
                return True
            a, b = a - da * count, b - db * count
        return a == b == 0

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
        totals, a, b = self._milestones
        run = bisect_left(totals, taken)
        da, db = self._lattice.steps[self._codes[run]]
        back = totals[run] - taken
        return self._lattice.make(
            self._start[0] + int(a[run]) - da * back, self._start[1] + int(b[run]) - db * back
        )

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a walk stores moves, so its array is always a copy")
        check_size((self.steps + 1) * self._lattice.size * 8, "the walk's array")
        codes = self._codes if self._counts is None else np.repeat(self._codes, self._counts)
        offsets = np.zeros((2, len(codes) + 1), dtype=np.int64)
        np.cumsum(as_int64(self._lattice.steps).T[:, codes], axis=1, out=offsets[:, 1:])
        a, b, start_a, start_b = widen(SUMS, *offsets, *self._start[:2])
        return np.asarray(self._lattice.join(a + start_a, b + start_b), dtype=dtype)

    def _runs(self) -> Iterator[tuple[Pair, int]]:
        steps = map(self._lattice.steps.__getitem__, self._codes.tobytes())
        return zip(steps, self._counts or [1] * len(self._codes), strict=True)

    @cached_property
    def _milestones(self) -> tuple[Sequence[int], Array, Array]:
        """After each run: the steps taken so far, and the offset from the start."""
        totals = list(accumulate(self._counts)) if self._counts else range(1, self.steps + 1)
        a, b = (np.concatenate(parts) for parts in zip(*self._corners(True), strict=True))
        return totals, a, b

    def _corners(self, sums_only: bool) -> Iterator[tuple[Array, Array]]:
        """The offset from the start after each run, in chunks, in the narrowest safe type."""
        dtype: DTypeLike = object
        if self.steps >> PRODUCTS == 0:
            dtype = np.int32 if sums_only else np.int64
        elif sums_only and self.steps >> SUMS == 0:
            dtype = np.int64
        table = np.array(self._lattice.steps, dtype=dtype)
        here = np.zeros(2, dtype=dtype)
        for first in range(0, len(self._codes), _CHUNK):
            moves = table.take(self._codes[first : first + _CHUNK], axis=0)
            if self._counts is not None:
                moves *= np.array(self._counts[first : first + _CHUNK], dtype=dtype)[:, None]
            moves[0] += here
            a, b = (np.cumsum(column, dtype=dtype) for column in moves.T)
            here[:] = a[-1], b[-1]
            yield a, b


def walk(lattice: Lattice[C], start: C, moves: Moves, directions: Directions) -> Walk[C]:
    members = lattice.directions(directions)
    if isinstance(moves, str):
        code_of = {member: lattice.steps.index(member._step) for member in members}
        return Walk(start, *parse_moves(moves, code_of, settled=directions is not None))
    allowed = None if directions is None else members
    code_of_way: dict[object, int] = {}
    codes, counts = [], []
    for move in moves:
        way, count = move if isinstance(move, (tuple, list)) and len(move) == 2 else (move, 1)
        if way not in code_of_way:
            code_of_way[way] = lattice.steps.index(lattice.one_of(way, allowed)._step)
        codes.append(code_of_way[way])
        counts.append(at_least(0, count, "a move's count"))
    return Walk(start, np.array(codes, dtype=np.uint8), counts)
