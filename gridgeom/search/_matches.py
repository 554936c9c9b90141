"""What a search returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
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
        # A match is stored as one number, its key: anchor * len(placed) + placement number, where
        # the anchor is the flat index of its first cell. It lists the first `shown` cells of that
        # placement. Any others are a pattern's wildcards.
        self._frame = frame
        self._placed = placed
        self._keys = keys
        self._shown = shown
        if len(keys) > 1 and (may_repeat or can_coincide(frame, placed)):
            self._keys = self._distinct_keys()

    @property
    def starts(self) -> Ints:
        """Every match's start, as one array of coordinates."""
        # With no placements, there are no keys either.
        anchors = self._keys // max(len(self._placed), 1)
        return self._frame.coords_array(anchors)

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

        # Indexing a range checks the place, and counts a negative one from the end.
        place = range(len(self))[place]
        key = self._keys.item(place)
        anchor, number = divmod(key, len(self._placed))
        way, _, shifts = self._placed[number]

        frame = self._frame
        i, j = divmod(anchor, frame.shape[1])
        cells = [frame.coord(*frame.wrapped(i + di, j + dj)) for di, dj in shifts[: self._shown]]
        direction = None if isinstance(way, Symmetry) else way
        return Match(cells, direction)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Matches, list, tuple)):
            return NotImplemented
        return len(self) == len(other) and list(self) == list(other)

    def __repr__(self) -> str:
        parts = [repr(match) for match in self[:3]]
        if len(self) > 3:
            parts.append(f"... {len(self) - 3} more")
        return f"Matches([{', '.join(parts)}])"

    def _distinct_keys(self) -> Ints:
        """The keys, less those of matches that cover the same cells as an earlier one."""
        frame = self._frame
        shifts = np.array([placement.shifts for placement in self._placed])
        cells_each = shifts.shape[1]
        check_size(len(self._keys) * cells_each * 32, "the list of matches")

        # Make a row for each match, with the flat indices of its cells.
        anchors, numbers = np.divmod(self._keys, len(self._placed))
        i, j = np.divmod(anchors[:, None], frame.shape[1])
        i, j = frame.wrapped(i + shifts[numbers, :, 0], j + shifts[numbers, :, 1])
        cells = i * frame.shape[1] + j

        # Sorted, the same cells make the same row. The wildcards are sorted apart from the rest.
        cells[:, : self._shown].sort()
        cells[:, self._shown :].sort()
        _, first_of_each = np.unique(cells, axis=0, return_index=True)
        return self._keys[np.sort(first_of_each)]


def joined(frame: Frame[C], parts: list[Matches[C]]) -> Matches[C]:
    """A word's matches of each number of cells, as one sequence."""
    no_keys = np.empty(0, np.int64)
    parts = [part for part in parts if len(part)]
    if not parts:
        return Matches(frame, [], no_keys, shown=0)
    if len(parts) == 1:
        return parts[0]

    # The parts' placements make one list, so each key is worked out again for that list.
    placed = [placement for part in parts for placement in part._placed]
    keys = []
    first_number = 0
    for part in parts:
        anchors, numbers = np.divmod(part._keys, len(part._placed))
        keys.append(anchors * len(placed) + numbers + first_number)
        first_number += len(part._placed)

    # The keys are set afterward, since the constructor's search for repeats needs placements of one
    # length. Each part has had that search already.
    whole = Matches(frame, placed, no_keys, shown=max(part._shown for part in parts))
    whole._keys = np.sort(np.concatenate(keys))
    return whole


def can_coincide(frame: Frame[Any], placed: list[Placement]) -> bool:
    """Whether two matches could cover the same cells by going different ways round the grid."""
    for axis, wraps in enumerate(frame.wraps):
        if not wraps:
            continue
        for placement in placed:
            reach = max(abs(shift[axis]) for shift in placement.shifts)
            # A match spans up to twice its reach. While that is under half the way round, its
            # cells can be joined up in only one way.
            if 4 * (reach + 1) >= frame.shape[axis]:
                return True
    return False
