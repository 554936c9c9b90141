"""What the path functions return."""

from __future__ import annotations

import math
from collections.abc import ItemsView, Iterator, KeysView
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, overload

import numpy as np

from gridgeom._arrays.convert import Ints
from gridgeom._lattice.aliases import C, CoordLike
from gridgeom._lattice.cells import BatchCells
from gridgeom._lattice.description import is_one_cell
from gridgeom._public import published_in
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._frame import Frame
from gridgeom.grid._hex import HexGrid
from gridgeom.grid._selection import locate
from gridgeom.grid._square import Grid
from gridgeom.grid._voxel import VoxelGrid
from gridgeom.hex._coord import CubeCoord
from gridgeom.paths._moves import centers_of
from gridgeom.paths._ties import RangeTracer
from gridgeom.square._coord import SquareCoord
from gridgeom.voxel._coord import VoxelCoord


@published_in("gridgeom.paths")
@dataclass(frozen=True)
class Path(Generic[C]):
    """What :func:`shortest_path` found.

    Attributes
    ----------
    cells : list
        From the start to the goal, both included.
    cost : int or float
        An int if the costs and the diagonal cost are whole.

    Examples
    --------
    >>> path = shortest_path(Grid([[1, 5]]), (0, 0), (1, 0))
    >>> path.cells, path.cost
    ([SquareCoord(x=0, y=0), SquareCoord(x=1, y=0)], 5)
    """

    cells: list[C]
    cost: float


@published_in("gridgeom.paths")
class Reachable(dict[C, float]):
    """The dict that :func:`reachable` returns, from each cell to its cost, cheapest first.

    On a wrapped grid the keys are normalized, and any coordinate of a cell finds it.

    Examples
    --------
    >>> in_range = reachable(Grid([[1, 2, 3]]), (0, 0), 4)
    >>> in_range[1, 0], in_range.path_to((1, 0)).cells, in_range.path_to((2, 0))
    (2, [SquareCoord(x=0, y=0), SquareCoord(x=1, y=0)], None)
    """

    _frame: Frame[C]
    # A record of (cost, flat index of the cell, state) for each state, cheapest first. The index is
    # -1 for a cell that the range leaves out.
    _records: list[tuple[float, int, int]]
    # The state that the search started from.
    _start: int
    # A flat list of pairs: a state, and one that comes just before it on a cheapest path.
    _ways: list[int]

    @cached_property
    def _best_states(self) -> dict[int, int]:
        """For each cell's flat index, its cheapest state."""
        # The last record of a cell wins, so they are read from the most costly to the cheapest.
        states = {cell: state for _, cell, state in reversed(self._records)}
        if states:
            start_cell = self._start % self._frame.size
            states[start_cell] = self._start
        return states

    @cached_property
    def _costs(self) -> dict[int, float]:
        return {state: cost for cost, _, state in self._records}

    @cached_property
    def _befores(self) -> dict[int, list[int]]:
        """For each state, those that come just before it on a cheapest path."""
        befores: dict[int, list[int]] = {}
        for state, before in zip(self._ways[::2], self._ways[1::2], strict=True):
            befores.setdefault(state, []).append(before)
        return befores

    def path_to(self, cell: CoordLike) -> Path[C] | None:
        """Return a cheapest path from the start to a cell, or ``None`` if it is out of range."""
        frame = self._frame
        place = frame.wrapped(*frame.place(cell))
        if not frame.inside(*place):
            return None
        state = self._best_states.get(frame.flat(*place))
        if state is None:
            return None

        cost = self._costs[state]
        tracer = RangeTracer(self._befores, self._costs, frame.size)
        tracer.trace(centers_of(frame), self._start, 0.0, state, cost)
        cells = frame.flat_coords(np.array(tracer.cells()))
        return Path(cells, cost)


class WrappedReachable(Reachable[C]):
    """A range on a wrapped grid, which finds a cell by any of its coordinates.

    It is a class of its own so that other ranges are looked up as fast as any dict.
    """

    def __contains__(self, cell: object) -> bool:
        return super().__contains__(self._normalized(cell))

    def __getitem__(self, cell: C) -> float:
        return super().__getitem__(self._normalized(cell))

    def get(self, cell: C, default: Any = None, /) -> Any:
        return super().get(self._normalized(cell), default)

    def __delitem__(self, cell: C) -> None:
        super().__delitem__(self._normalized(cell))

    def pop(self, cell: C, /, *default: Any) -> Any:
        return super().pop(self._normalized(cell), *default)

    def keys(self) -> Any:
        return _Keys(self)

    def items(self) -> Any:
        return _Items(self)

    def _normalized(self, cell: Any) -> Any:
        if super().__contains__(cell):
            return cell
        frame = self._frame
        try:
            place = frame.wrapped(*frame.place(cell))
            return frame.coord(*place)
        except (TypeError, ValueError):
            # It is not a cell, so the dict will treat it as any other missing key.
            return cell


class _View:
    """Unlike a dict's own views, these look a cell up through the range."""

    def __reversed__(self: Any) -> Iterator[Any]:
        return iter(list(self)[::-1])


class _Keys(_View, KeysView[Any]):
    pass


class _Items(_View, ItemsView[Any, float]):
    pass


if TYPE_CHECKING:

    class _GridOfItsLattice:
        """Tells a type checker which kind of grid a flow field holds, from its kind of cell."""

        @overload
        def __get__(self, field: FlowField[SquareCoord], owner: object) -> Grid: ...
        @overload
        def __get__(self, field: FlowField[CubeCoord], owner: object) -> HexGrid: ...
        @overload
        def __get__(self, field: FlowField[VoxelCoord], owner: object) -> VoxelGrid: ...
        @overload
        def __get__(self, field: FlowField[C], owner: object) -> AnyGrid[C]: ...
        def __get__(self, field: Any, owner: object) -> Any: ...
        def __set__(self, field: Any, costs: AnyGrid[Any]) -> None: ...

else:
    _GridOfItsLattice = AnyGrid


@published_in("gridgeom.paths")
class FlowField(Generic[C]):
    """The way from every cell to the nearest goal, from :func:`flow_field`.

    Attributes
    ----------
    costs : AnyGrid
        A float grid of the cost from each cell to the nearest goal, ``inf`` if it is cut off. It
        includes that goal's starting cost, as do the costs of the paths.

    Examples
    --------
    >>> flow = flow_field(Grid([[1, 2, 3]]), [(0, 0)])
    >>> flow.costs.array.tolist(), flow.next((2, 0)), flow.path_from((2, 0)).cost
    ([[0.0, 1.0, 3.0]], SquareCoord(x=1, y=0), 3)
    >>> flow.next([(0, 0), (2, 0)]).tolist()
    [[0, 0], [1, 0]]
    """

    costs: _GridOfItsLattice

    def __init__(
        self, costs: AnyGrid[C], following: Ints, goals: Ints, *, gives_ints: bool
    ) -> None:
        self.costs = costs
        # By flat index, the next cell on each cell's way. A goal or a cut-off cell is its own.
        self._following = following
        self._gives_ints = gives_ints
        self._goals = goals

    if TYPE_CHECKING:
        nearest: _GridOfItsLattice
    else:

        @cached_property
        def nearest(self) -> AnyGrid[C]:
            """An int grid of the goal that each cell flows to, as its index in ``goals``, or -1.

            Examples
            --------
            >>> floor = Grid.from_text(".....#.").isin(".")
            >>> flow_field(floor, [(4, 0), (1, 0)]).nearest.array.tolist()
            [[1, 1, 1, 0, 0, -1, -1]]
            """
            ends = _path_ends(self._following)

            # A goal that is listed twice has the index of its first place.
            goals, first_places = np.unique(self._goals, return_index=True)
            goal_indices = np.full(len(ends), -1)
            goal_indices[goals] = first_places

            costs = self.costs.array
            nearest = goal_indices[ends].reshape(costs.shape)
            return self.costs._with(np.where(costs < math.inf, nearest, -1))

    @overload
    def next(self, cells: tuple[int, ...]) -> C: ...  # type: ignore[overload-overlap]
    @overload
    def next(self, cells: BatchCells) -> Ints: ...
    def next(self, cells: Any) -> C | Ints:
        """Return the next cell on a cheapest way, for one cell or for an array of them.

        A goal stays put, and so does a cell that is cut off.
        """
        grid = self.costs
        if is_one_cell(cells):
            following = self._following.item(grid._flat(cells))
            cell: C = grid._locator.cell(following)
            return cell
        flat = locate(grid, cells)
        return grid._frame.coords_array(self._following[flat])

    def path_from(self, cell: CoordLike) -> Path[C] | None:
        """Return a cheapest path from a cell to a goal, or ``None`` if it is cut off."""
        current = self.costs._flat(cell)
        cost = self.costs.array.item(current)
        if cost == math.inf:
            return None

        following = self._following.data
        route = [current]
        while following[current] != current:
            current = following[current]
            route.append(current)
        cells = self.costs._cells_at(np.array(route))
        return Path(cells, int(cost) if self._gives_ints else cost)


def _path_ends(following: Ints) -> Ints:
    """The cell in which each cell's path ends.

    This is pointer jumping: each round doubles how far along its path a cell points.
    """
    ends = following
    while True:
        further = ends[ends]
        if np.array_equal(further, ends):
            return ends
        ends = further
