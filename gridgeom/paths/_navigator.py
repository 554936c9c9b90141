"""A map prepared once for many questions."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from typing import Any, Generic, overload

import numpy as np

from gridgeom._lattice.kinds import C, Cells, CoordLike, Offsets
from gridgeom.grid import Grid, HexGrid, VoxelGrid
from gridgeom.grid._base import AnyGrid
from gridgeom.hex import CubeCoord
from gridgeom.paths import _queries
from gridgeom.paths._results import FlowField, Path, Reachable
from gridgeom.paths._router import Router
from gridgeom.square import SquareCoord
from gridgeom.voxel import VoxelCoord


class Navigator(Generic[C]):
    """A map that is checked and copied once, so that each question costs only what it explores.

    It takes the options of :func:`shortest_path`, and gives the same answers as the functions.
    ``navigator[cell] = cost`` changes its map, where ``inf`` or ``False`` is a wall; later changes
    to ``costs`` do not. Several threads may ask at once, while none changes the map.

    Examples
    --------
    >>> navigator = Navigator(Grid.full(3, 2, True))
    >>> navigator.shortest_path((0, 0), (2, 0)).cost
    2
    >>> navigator[1, 0] = np.inf
    >>> navigator.shortest_path((0, 0), (2, 0)).cost, len(navigator.reachable((0, 0), 2))
    (4, 3)
    >>> navigator.distance_field([(0, 0)])[2, 0], navigator.flow_field([(0, 0)]).next((2, 0))
    (4.0, SquareCoord(x=2, y=1))
    """

    __module__ = "gridgeom.paths"
    # Without this, Python would iterate by asking for navigator[0].
    __iter__ = None

    def __init__(
        self,
        costs: AnyGrid[C],
        *,
        passable: AnyGrid[C] | None = None,
        directions: Offsets = None,
        diagonal_cost: float = 1,
        cut_corners: bool = False,
        edge_costs: Mapping[Any, float] | None = None,
        stop_at: Cells | None = None,
        jump: bool = True,
    ) -> None:
        self._router = Router(
            costs, passable, directions, diagonal_cost, cut_corners, edge_costs, stop_at, jump, True
        )
        self._edge_costs, self._jump = edge_costs if edge_costs is None else dict(edge_costs), jump

    def shortest_path(
        self, start: CoordLike, goal: CoordLike | Cells, *, closest: bool = False
    ) -> Path[C] | None:
        """Return a cheapest path, as :func:`shortest_path` does."""
        return _queries.shortest_path(self._router, start, goal, closest)

    @overload
    def distance_field(self: Navigator[SquareCoord], sources: Cells) -> Grid: ...
    @overload
    def distance_field(self: Navigator[CubeCoord], sources: Cells) -> HexGrid: ...
    @overload
    def distance_field(self: Navigator[VoxelCoord], sources: Cells) -> VoxelGrid: ...
    @overload
    def distance_field(self, sources: Cells) -> AnyGrid[C]: ...
    def distance_field(self, sources: Cells) -> Any:
        """Return each cell's cost from the nearest source, as :func:`distance_field` does."""
        return _queries.distance_field(self._router, sources)

    def reachable(self, start: CoordLike, budget: float) -> Reachable[C]:
        """Return the cells within a budget, as :func:`reachable` does."""
        return _queries.reachable(self._router, start, budget)

    def flow_field(self, goals: Cells) -> FlowField[C]:
        """Return the way from each cell to the nearest goal, as :func:`flow_field` does."""
        return _queries.flow_field(self._router, goals)

    def __getitem__(self, cell: CoordLike) -> float:
        return self._router.costs.at(self._router.grid._flat(cell))

    def __setitem__(self, cell: CoordLike, cost: float) -> None:
        if isinstance(cost, (bool, np.bool_)):
            cost = 1 if cost else math.inf
        if not cost >= 0:
            raise ValueError(f"a cost must be at least 0, not {cost}; inf makes a wall")
        self._router.change(self._router.grid._flat(cell), float(cost))

    def __reduce__(self) -> tuple[Any, ...]:
        router, moves = self._router, self._router.moves
        grid, shape = router.grid, router.grid.array.shape
        costs = router.costs.as_floats().reshape(shape)
        is_open = costs < math.inf
        if router.costs.gives_ints:
            # Any cost from 2**53 up is equally out of reach.
            costs = np.minimum(costs, 2**62).astype(np.int64)
        rebuild = partial(
            type(self),
            passable=grid._with(is_open),
            directions=[moves.frame.lattice.make(*step) for step in moves.steps],
            diagonal_cost=moves.diagonal_cost if moves.has_diagonals else 1,
            cut_corners=moves.cut_corners and moves.has_diagonals,
            edge_costs=self._edge_costs,
            stop_at=None if router.stops is None else grid._with(router.stops.reshape(shape) > 0),
            jump=self._jump,
        )
        return rebuild, (grid._with(costs),), {"precision": router.costs.precision}

    def __setstate__(self, state: dict[str, float]) -> None:
        self._router.costs.precision = state["precision"]
