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
    """The symbols to find, and each placement of them in the grid's array."""

    def __init__(
        self, grid: AnyGrid[C], alphabet: Alphabet, symbols: Sequence[Any], placed: list[Placement]
    ) -> None:
        self.grid = grid
        self.alphabet = alphabet
        self.symbols = symbols
        self.placed = placed

    def count(self) -> int:
        if can_coincide(self.grid._frame, self.placed):
            # Matches that cover the same cells count once, and only a list of them shows which do.
            return len(self.find())
        return _shift_and.count(self.grid, self.alphabet, self.symbols, self.placed)

    def find(self) -> Matches[C]:
        keys = _shift_and.locate(self.grid, self.alphabet, self.symbols, self.placed)
        wildcards = [symbol for symbol in self.symbols if symbol is ANY]
        cell_count = len(self.symbols) - len(wildcards)
        return Matches(self.grid._frame, self.placed, keys, cell_count)
