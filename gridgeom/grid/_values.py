"""A grid's methods that search, count, summarize and replace its values."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np

from gridgeom._arrays.statistics import overall
from gridgeom._lattice.aliases import C
from gridgeom.grid import _lookup
from gridgeom.grid._core import Core
from gridgeom.grid._lookup import existing


class Values(Core[C]):
    def find(self, value: object) -> C | None:
        r"""Return the first cell in reading order that holds a value, or ``None``.

        Examples
        --------
        >>> Grid.from_text("..\n.S").find("S")
        SquareCoord(x=1, y=1)

        >>> HexGrid.from_text(". . .\n . S .", "odd-r").find("S")
        CubeCoord(q=1, r=1, s=-2)

        >>> VoxelGrid([[[1]], [[2]]]).find(2)
        VoxelCoord(x=0, y=0, z=1)
        """
        for first, found in _lookup.holding(self, value):
            # argmax gives the first true place, or 0 if there is none.
            place = int(found.argmax())
            if found.item(place):
                cell: C = self._locator.cell(first + place)
                return cell
        return None

    def find_all(self, value: object) -> list[C]:
        r"""Return every cell that holds a value, in reading order.

        Examples
        --------
        >>> Grid.from_text("#.#").find_all("#")
        [SquareCoord(x=0, y=0), SquareCoord(x=2, y=0)]

        >>> HexGrid.from_text("# . .\n . . #", "odd-r").find_all("#")
        [CubeCoord(q=0, r=0, s=0), CubeCoord(q=2, r=1, s=-3)]

        >>> VoxelGrid([[[1, 0]], [[0, 1]]]).find_all(1)
        [VoxelCoord(x=0, y=0, z=0), VoxelCoord(x=1, y=0, z=1)]
        """
        return self._cells_at(_lookup.places_of(self, value))

    def count(self, value: object) -> int:
        """Return how many cells hold a value.

        Examples
        --------
        >>> Grid.from_text("#.#").count("#")
        2

        >>> board = HexGrid.hexagon(2, fill=".")
        >>> board[CubeCoord(0, 0, 0).neighbors()] = "#"
        >>> board.count("#"), board.count(".")
        (6, 13)

        >>> VoxelGrid.full(4, 3, 2, "#").count("#")
        24
        """
        return sum(int(np.count_nonzero(found)) for _, found in _lookup.holding(self, value))

    def any(self) -> bool:
        """Return whether the value of some cell is true. Missing cells do not count.

        Examples
        --------
        >>> (Grid([[1, 7]]) > 5).any()
        True

        >>> heights = HexGrid.hexagon(1, fill=1)
        >>> heights[1, -1, 0] = 7
        >>> (heights > 5).any()
        True

        >>> (VoxelGrid([[[1]], [[2]]]) > 1).any()
        True
        """
        return bool(np.any(self._array, where=True if self._exists is None else self._exists))

    def all(self) -> bool:
        """Return whether the value of every cell is true. Missing cells do not count.

        Examples
        --------
        >>> (Grid([[1, 7]]) > 5).all()
        False

        >>> (HexGrid.hexagon(1, fill=7) > 5).all()
        True

        >>> (VoxelGrid([[[1]], [[2]]]) > 1).all()
        False
        """
        return bool(np.all(self._array, where=True if self._exists is None else self._exists))

    def sum(self) -> Any:
        """Return the sum of the values, which is exact for integers.

        Missing cells and NaN are skipped.

        Examples
        --------
        >>> Grid([[1, 7, -9999]], mask=[[True, True, False]]).sum()
        8

        >>> HexGrid.hexagon(1, fill=10).sum()
        70

        >>> VoxelGrid([[[1]], [[2]]]).sum()
        3
        """
        return overall(self._array, self._exists, "sum")

    def mean(self) -> float:
        """Return the mean of the values, or NaN if there are none.

        Missing cells and NaN are skipped.

        Examples
        --------
        >>> Grid([[1, 7, -9999]], mask=[[True, True, False]]).mean()
        4.0

        >>> heights = HexGrid.hexagon(1, fill=0)
        >>> heights[0, 0, 0] = 14
        >>> heights.mean()
        2.0

        >>> VoxelGrid([[[1]], [[2]]]).mean()
        1.5
        """
        return overall(self._array, self._exists, "mean")  # type: ignore[no-any-return]

    def min(self) -> Any:
        """Return the least value, or NaN if there is none.

        Missing cells and NaN are skipped.

        Examples
        --------
        >>> Grid([[1, 7, -9999]], mask=[[True, True, False]]).min()
        1

        >>> HexGrid.from_cells({(0, 0, 0): 5, (2, -1, -1): 7}).min()
        5

        >>> VoxelGrid([[[1]], [[2]]]).min()
        1
        """
        return overall(self._array, self._exists, "min")

    def max(self) -> Any:
        """Return the greatest value, or NaN if there is none.

        Missing cells and NaN are skipped.

        Examples
        --------
        >>> Grid([[1, 7, np.nan]]).max()
        7.0

        >>> HexGrid.from_cells({(0, 0, 0): 5, (2, -1, -1): 7}).max()
        7

        >>> VoxelGrid([[[1]], [[2]]]).max()
        2
        """
        return overall(self._array, self._exists, "max")

    def isin(self, values: Iterable[object]) -> Self:
        r"""Return a boolean grid that is true where a cell holds one of the values.

        A string stands for its characters, or for itself if the cells hold words. Where both could
        be meant, it is a ``ValueError``: pass a list.

        Examples
        --------
        >>> print(Grid.from_text("S.#.").isin(".S"))
        1101

        >>> print(HexGrid.from_text("S . #\n # . .", "odd-r").isin(".S"))
        1 1 0
         0 1 1

        >>> VoxelGrid([[[1]], [[2]]]).isin([2, 3]).find_all(True)
        [VoxelCoord(x=0, y=0, z=1)]
        """
        wanted = _lookup.word_or_letters(self, values)
        return self._with(existing(self, _lookup.among(self._array, wanted)))

    def map(
        self,
        table: Mapping[Any, object] | Sequence[object] | Callable[[Any], object],
        *,
        default: object = None,
    ) -> Self:
        r"""Return a grid in which each value is replaced by its entry in a table.

        Parameters
        ----------
        table
            A mapping, a sequence that the values index, or a function, which is called once for
            each different value.
        default
            Replaces values that the table lacks. Without it they are a ``KeyError``.

        Examples
        --------
        >>> Grid.from_text(".~#").map({".": 1, "~": 3}, default=np.inf).array.tolist()
        [[1.0, 3.0, inf]]
        >>> print(Grid([[0, 1, 0]]).map(".#"))
        .#.

        >>> print(HexGrid.from_text(". ~ .\n ~ ~ .", "odd-r").map({".": 1, "~": 3}))
        1 3 1
         3 3 1

        >>> VoxelGrid([[[1]], [[2]]]).map({1: "air", 2: "rock"})[0, 0, 1]
        'rock'
        """
        return self._with(_lookup.mapped(self, table, default))
