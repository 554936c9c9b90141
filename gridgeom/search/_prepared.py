"""A word or pattern made ready for one grid."""

from collections.abc import Sequence
from typing import Any, Generic

from gridgeom._lattice.aliases import C
from gridgeom.grid._base import AnyGrid
from gridgeom.search import _shift_and
from gridgeom.search._alphabet import Alphabet
from gridgeom.search._matches import Matches, can_coincide
from gridgeom.search._planes import ANY
from gridgeom.search._tiles import Placement


class PreparedSearch(Generic[C]):
    def __init__(
        self, grid: AnyGrid[C], alphabet: Alphabet, symbols: Sequence[Any], placed: list[Placement]
    ) -> None:
        self.job = grid, alphabet, symbols, placed
        self.frame = grid._frame
        self.placed = placed
        self.shown = sum(symbol is not ANY for symbol in symbols)

    def count(self) -> int:
        if can_coincide(self.frame, self.placed):
            return len(self.find())
        return _shift_and.count(*self.job)

    def find(self) -> Matches[C]:
        return Matches(self.frame, self.placed, _shift_and.locate(*self.job), self.shown)
