"""What a search returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Generic, overload

import numpy as np

from gridgeom._arrays.convert import Ints
from gridgeom._lattice.aliases import C
from gridgeom._lattice.compass import Compass
from gridgeom._lattice.symmetry import Symmetry
from gridgeom._limits import COORD_BYTES, check_size
from gridgeom._public import published_in
from gridgeom.grid._frame import Frame
from gridgeom.search._tiles import Placement


@published_in("gridgeom.search")
@dataclass(frozen=True)
class Match(Generic[C]):
    """One place where a word or a pattern is.

    Attributes
    ----------
    cells : list
        The cells that it covers, in the order of the word's letters or of the pattern's cells.
        A pattern's wildcards are left out.
    direction : direction or cell or None
        The way that a word reads: a direction, or else an offset. ``None`` for a pattern.

    Examples
    --------
    >>> match = find_word(Grid.from_text("TAC"), "CAT")[0]
    >>> match.start, match.end, match.direction, len(match.cells)
    (SquareCoord(x=2, y=0), SquareCoord(x=0, y=0), Direction.W, 3)
    """

    cells: list[C]
    direction: Compass | C | None

    def __hash__(self) -> int:
        return hash(tuple(self.cells))

    @property
    def start(self) -> C:
        """The first cell."""
        return self.cells[0]

    @property
    def end(self) -> C:
        """The last cell."""
        return self.cells[-1]


@published_in("gridgeom.search")
class Matches(Sequence[Match[C]]):
    """A sequence of :class:`Match`, in reading order of their starts, each built when asked for.

    Examples
    --------
    >>> matches = find_word(Grid.from_text("ABA"), "AB")
    >>> len(matches), matches.starts.tolist()
    (2, [[0, 0], [2, 0]])
    """

    def __init__(
        self,
        frame: Frame[C],
        placed: list[Placement],
        keys: Ints,
        shown: int,
        *,
        may_repeat: bool = False,
    ) -> None:
        # A key is flat anchor * len(placed) + placement number. Wildcards follow the `shown` cells.
        self._frame = frame
        self._placed = placed
        self._keys = keys
        self._shown = shown
        if len(keys) > 1 and (may_repeat or can_coincide(frame, placed)):
            self._keys = self._distinct()

    @property
    def starts(self) -> Ints:
        """Every match's start, as one array of coordinates."""
        return self._frame.coords_array(self._keys // (len(self._placed) or 1))

    def __len__(self) -> int:
        return len(self._keys)

    @overload
    def __getitem__(self, place: int) -> Match[C]: ...
    @overload
    def __getitem__(self, place: slice) -> list[Match[C]]: ...
    def __getitem__(self, place: int | slice) -> Match[C] | list[Match[C]]:
        if isinstance(place, slice):
            places = range(len(self))[place]
            check_size(len(places) * (self._shown + 2) * COORD_BYTES, "the list of matches")
            return [self[each] for each in places]
        frame = self._frame
        anchor, number = divmod(self._keys.item(range(len(self))[place]), len(self._placed))
        i, j = divmod(anchor, frame.shape[1])
        way, _, shifts = self._placed[number]
        cells = [frame.coord(*frame.wrapped(i + di, j + dj)) for di, dj in shifts[: self._shown]]
        return Match(cells, None if isinstance(way, Symmetry) else way)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Matches, list, tuple)):
            return NotImplemented
        return len(self) == len(other) and list(self) == list(other)

    def __repr__(self) -> str:
        more = f", ... {len(self) - 3} more" if len(self) > 3 else ""
        return f"Matches([{', '.join(map(repr, self[:3]))}{more}])"

    def _distinct(self) -> Ints:
        """The first of the matches that cover each set of cells."""
        frame = self._frame
        shifts = np.array([each.shifts for each in self._placed])
        check_size(len(self._keys) * shifts.shape[1] * 32, "the list of matches")
        anchors, numbers = np.divmod(self._keys, len(self._placed))
        i, j = np.divmod(anchors[:, None], frame.shape[1])
        i, j = frame.wrapped(i + shifts[numbers, :, 0], j + shifts[numbers, :, 1])
        cells = i * frame.shape[1] + j
        cells[:, : self._shown].sort()
        cells[:, self._shown :].sort()
        return self._keys[np.sort(np.unique(cells, axis=0, return_index=True)[1])]


def joined(frame: Frame[C], parts: list[Matches[C]]) -> Matches[C]:
    """A word's matches of each number of cells, as one sequence."""
    found = [part for part in parts if len(part)]
    if len(found) < 2:
        return found[0] if found else Matches(frame, [], np.empty(0, np.int64), 0)
    placed = [each for part in found for each in part._placed]
    keys = []
    for count, part in zip(accumulate(len(part._placed) for part in found), found, strict=True):
        anchors, numbers = np.divmod(part._keys, len(part._placed))
        keys.append(anchors * len(placed) + numbers + count - len(part._placed))
    whole = Matches(frame, placed, keys[0][:0], max(part._shown for part in found))
    whole._keys = np.sort(np.concatenate(keys))
    return whole


def can_coincide(frame: Frame[Any], placed: list[Placement]) -> bool:
    """Whether two matches could cover the same cells by going different ways round the grid."""
    for axis, (wraps, size) in enumerate(zip(frame.wraps, frame.shape, strict=True)):
        for placement in placed if wraps else ():
            reach = max(abs(shift[axis]) for shift in placement.shifts)
            if 4 * (reach + 1) >= size:
                return True
    return False
