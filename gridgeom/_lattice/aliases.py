"""The types of cells, offsets and directions, as signatures name them."""

from collections.abc import Iterable, Sequence
from typing import Literal, SupportsIndex, TypeAlias, TypeVar

from gridgeom._lattice.compass import Compass

C = TypeVar("C", bound=tuple[int, ...])
Pair: TypeAlias = tuple[int, int]
Offset: TypeAlias = tuple[int, ...]
CoordLike: TypeAlias = Sequence[int]
# One cell, a collection or an array of them, a dict's keys, a box, a walk or a grid.
Cells: TypeAlias = CoordLike | Iterable[CoordLike]
Step: TypeAlias = Compass | str | CoordLike
Directions: TypeAlias = Compass | str | Iterable[Compass | str] | None
Offsets: TypeAlias = Step | Iterable[Step] | None
Moves: TypeAlias = str | Iterable[Step | int | tuple[Step, SupportsIndex]]
CountingMetric: TypeAlias = Literal["chebyshev", "manhattan", "steps"]
MetricName: TypeAlias = Literal["chebyshev", "manhattan", "euclidean", "octile", "steps"]
