"""The eight directions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from gridgeom._core.compass import COMPASS_WORDS, Compass

if TYPE_CHECKING:
    from gridgeom.square._coord import SquareCoord


class Direction(Compass):
    """The eight directions, clockwise from north, which is up the page.

    ::

        NW  N  NE
         W  .  E
        SW  S  SE

    Besides these names, :meth:`parse` reads ``U D L R UL UR DL DR``, ``^ v < >``, arrows and
    whole words. ``L`` and ``R`` are west and east, never turns.

    Attributes
    ----------
    vector : SquareCoord
        One step this way.

    Examples
    --------
    >>> Direction.N.vector
    SquareCoord(x=0, y=-1)
    >>> Direction.N.turn(90), Direction.NE.opposite
    (Direction.E, Direction.SW)
    >>> Direction.parse("up-left"), Direction.parse(">")
    (Direction.NW, Direction.E)
    """

    __module__ = "gridgeom.square"
    vector: SquareCoord

    N = (0, -1)
    NE = (1, -1)
    E = (1, 0)
    SE = (1, 1)
    S = (0, 1)
    SW = (-1, 1)
    W = (-1, 0)
    NW = (-1, -1)

    @classmethod
    def _alphabets(cls) -> list[dict[str, Self]]:
        members = list(cls)
        return [
            {member.name.lower(): member for member in members},
            dict(zip(["u", "ur", "r", "dr", "d", "dl", "l", "ul"], members, strict=True)),
            dict(zip("^>v<↑↗→↘↓↙←↖", members[::2] + members, strict=True)),
        ]

    @classmethod
    def _words(cls) -> dict[str, str]:
        return COMPASS_WORDS | {"u": "up", "d": "down", "l": "left", "r": "right"}


ORTHOGONAL = (Direction.N, Direction.E, Direction.S, Direction.W)
DIAGONAL = (Direction.NE, Direction.SE, Direction.SW, Direction.NW)
