"""The types of cells, offsets and directions, as signatures name them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, TypeVar

from gridgeom._lattice.compass import Compass

C = TypeVar("C", bound=tuple[int, ...])
Pair: TypeAlias = tuple[int, int]
Offset: TypeAlias = tuple[int, ...]
CoordLike: TypeAlias = Sequence[int]
# A collection of cells, an array of them, a dict's keys or a boolean grid.
Cells: TypeAlias = Iterable[CoordLike]
Step: TypeAlias = Compass | str | CoordLike
Directions: TypeAlias = Compass | str | Iterable[Compass | str] | None
Offsets: TypeAlias = Step | Iterable[Step] | None
MetricName: TypeAlias = Literal["chebyshev", "manhattan", "euclidean", "octile", "steps"]
