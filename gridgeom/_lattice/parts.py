# cython: boundscheck=True, cdivision=False, wraparound=True
"""Edges and vertices in a plane, named by the cells that meet there."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain, combinations
from operator import attrgetter, itemgetter, sub
from typing import Any, ClassVar, Generic, TypeVar

from gridgeom._lattice.aliases import C, CoordLike
from gridgeom._lattice.description import Lattice

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import new_with_attribute

# A lattice's own Edge and Vertex.
# Closer bounds would be circular, which pyright cannot resolve when it reads this file as a stub.
E = TypeVar("E", bound="Part[Any]")
V = TypeVar("V", bound="Part[Any]")
# These are the places of those two classes in ``_classes``.
_EDGE, _VERTEX = 0, 1
# ``_related`` keeps its tables here.
_TABLES: dict[Any, Any] = {}


class _OnLattice:
    """These are kept out of the dataclass, since Hypothesis would print them as its fields."""

    _lattice: ClassVar[Lattice[Any]]
    _classes: ClassVar[tuple[Any, Any]]
    # How many cells meet there.
    _count: ClassVar[int] = 2


@dataclass(frozen=True, order=True, init=False)
class Part(_OnLattice, Generic[C]):
    # Sorted, so that equal parts compare equal.
    cells: tuple[C, ...]

    def __post_init__(self) -> None:
        # msgspec skips a dataclass's constructor, but calls this.
        self._set_cells(*map(tuple, self.cells))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.cells

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from gridgeom._lattice import schemas

        return schemas.made_of_cells(cls, cls._count, attrgetter("cells"))

    def _set_cells(self, *cells: CoordLike) -> None:
        ordered = tuple(sorted(map(self._lattice.coerce, cells)))
        joins = self._lattice.sides if len(cells) == 2 else self._lattice.steps
        for one, other in combinations(ordered, 2):
            step = tuple(map(sub, other, one))[:2]
            if step not in joins:
                raise ValueError(
                    f"{one} and {other} are not neighbors across a side or at a vertex"
                )
        object.__setattr__(self, "cells", ordered)


class BaseEdge(Part[C], Generic[C, E, V]):
    def __init__(self, a: CoordLike, b: CoordLike) -> None:
        self._set_cells(a, b)

    @classmethod
    def around(cls, cell: CoordLike) -> list[E]:
        """Return a cell's edges, clockwise from north."""
        return _related(cls, _EDGE, _edges_around, (cls._lattice.coerce(cell),))

    def vertices(self) -> list[V]:
        """Return the edge's two ends."""
        return _related(self, _VERTEX, _ends, self.cells)


class BaseVertex(Part[C], Generic[C, E, V]):
    @classmethod
    def around(cls, cell: CoordLike) -> list[V]:
        """Return a cell's corners, each at the clockwise end of its edge in ``Edge.around``."""
        return _related(cls, _VERTEX, _corners_around, (cls._lattice.coerce(cell),))

    def edges(self) -> list[E]:
        """Return the edges that meet here: four on squares, and three on hexes."""
        return _related(self, _EDGE, _edges_at, self.cells)

    def neighbors(self) -> list[V]:
        """Return the vertices at the far ends of :meth:`edges`."""
        return _related(self, _VERTEX, _vertices_beside, self.cells)


# Each of these five takes the cells of a cell, an edge or a vertex, and gives those of its related
# edges or vertices. They are slow, and serve only to fill the tables of ``_related``.


def _edges_around(lattice: Lattice[Any], cell: Any) -> list[Any]:
    return [(cell, cell + lattice.make(*side)) for side in lattice.sides]


def _corners_around(lattice: Lattice[Any], cell: Any) -> list[Any]:
    """The cells at the clockwise end of each side: two neighbors on hexes, and three on squares."""
    # The neighbors are listed twice over, so that the last slice can run past the end.
    around = [cell + lattice.make(*step) for step in lattice.steps * 2]
    per_side = len(lattice.steps) // len(lattice.sides)
    return [(cell, *around[k : k + per_side + 1]) for k in range(0, len(lattice.steps), per_side)]


def _ends(lattice: Lattice[Any], a: Any, b: Any) -> list[Any]:
    side = lattice.sides.index((b - a)[:2])
    corners = _corners_around(lattice, a)
    return [corners[side - 1], corners[side]]


def _edges_at(lattice: Lattice[Any], *cells: Any) -> list[Any]:
    return [(a, b) for a, b in combinations(cells, 2) if (b - a)[:2] in lattice.sides]


def _vertices_beside(lattice: Lattice[Any], *cells: Any) -> list[Any]:
    ends = [end for edge in _edges_at(lattice, *cells) for end in _ends(lattice, *edge)]
    return [end for end in ends if set(end) != set(cells)]


def _related(owner: Any, kind: int, relation: Any, cells: tuple[Any, ...]) -> list[Any]:
    """The edges or the vertices, as ``kind`` says, that stand in a relation to some cells.

    The answer is the same wherever the cells are moved, so it is worked out once for each way that
    they can lie. Its table has the offsets of the other cells that are needed, and for each part a
    function that picks its cells from among the given ones and those.
    """
    first = cells[0]
    part_class = owner._classes[kind]
    arrangement = cells[1] - first if len(cells) > 1 else None
    key = relation, part_class, arrangement
    table = _TABLES.get(key)
    if table is None:
        table = _TABLES[key] = _make_table(owner._lattice, relation, cells)
    offsets, pickers = table
    if offsets:
        cells += tuple(first._plus_each(offsets))
    # The cells are known to meet, so the constructor and its checks are skipped.
    return [new_with_attribute(part_class, "cells", pick(cells)) for pick in pickers]


def _make_table(lattice: Lattice[Any], relation: Any, cells: tuple[Any, ...]) -> tuple[Any, ...]:
    parts = [sorted(part) for part in relation(lattice, *cells)]
    all_cells = list(dict.fromkeys(chain(cells, *parts)))
    other_cells = all_cells[len(cells) :]
    offsets = tuple([(cell - cells[0])[:2] for cell in other_cells])
    pickers = []
    for part in parts:
        places = [all_cells.index(cell) for cell in part]
        pickers.append(itemgetter(*places))
    return offsets, pickers
