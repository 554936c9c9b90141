"""Patterns: shapes of cells with values, found under rotation and reflection."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from gridgeom._arrays.letters import composed, letters
from gridgeom._errors import ParseError
from gridgeom._lattice.aliases import C
from gridgeom._lattice.shapes import to_corner
from gridgeom._public import published_in
from gridgeom._text.paragraphs import Line, numbered
from gridgeom._text.rows import Table
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._lattices import on_any_lattice
from gridgeom.search._alphabet import Alphabet
from gridgeom.search._matches import Matches
from gridgeom.search._planes import ANY
from gridgeom.search._prepared import PreparedSearch
from gridgeom.search._tiles import placements
from gridgeom.square._coord import SquareCoord


@published_in("gridgeom.search")
@dataclass(frozen=True)
class Pattern:
    r"""A shape of cells and the values that they must hold.

    Make one with :meth:`from_text` or :meth:`from_cells`.

    Examples
    --------
    >>> Pattern.from_text("A\nB") == Pattern.from_cells({(0, 0): "A", (0, 1): "B"})
    True
    """

    _cells: tuple[tuple[tuple[int, ...], Any], ...]
    _wildcards: tuple[tuple[int, ...], ...] = ()

    @classmethod
    def from_text(cls, text: str, *, wildcard: str | None = "?") -> Self:
        r"""Make a pattern for square grids: lines are rows, and each character is a cell.

        A wildcard matches any cell, but there must be one: it cannot hang over the grid's edge.

        Examples
        --------
        >>> count_pattern(Grid.from_text("ABA"), Pattern.from_text("A?"))
        1
        """
        if wildcard is not None and len(letters(composed(wildcard))) != 1:
            raise ValueError(f"the wildcard must be one character or None, not {wildcard!r}")
        lines = _without_blank_ends(numbered(text))
        width = max(len(letters(line.text.rstrip())) for line in lines)
        # Editors strip trailing spaces, so rows may be short if spaces are the wildcards.
        padding = " " * width if wildcard == " " else ""
        rows = [letters(line.text + padding)[:width] for line in lines]
        Table(lines, rows, sep="").check_rectangular("fill the row with wildcards")

        if wildcard is not None:
            wildcard = composed(wildcard)
        fixed = []
        wildcards = []
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                if cell == wildcard:
                    wildcards.append(SquareCoord(x, y))
                else:
                    fixed.append((SquareCoord(x, y), cell))
        if not fixed:
            raise lines[0].error("found only wildcards; a pattern needs a cell with a value")
        return cls(tuple(fixed), tuple(wildcards))

    @classmethod
    def from_cells(cls, mapping: Mapping[Any, object]) -> Self:
        """Make a pattern, on either lattice, from its cells and their values.

        Examples
        --------
        >>> pair = Pattern.from_cells({(0, 0, 0): 0, (1, 0, -1): 0})
        >>> count_pattern(HexGrid.hexagon(1), pair, rotate=True)
        12
        """
        mapping = dict(mapping)
        if not mapping:
            raise ValueError("a pattern needs at least one cell")
        places = on_any_lattice(mapping).coords()
        return cls(tuple(zip(places, mapping.values(), strict=True)))

    def __repr__(self) -> str:
        cells = {tuple(place): value for place, value in self._cells}
        return f"<Pattern {cells}>"


def _without_blank_ends(lines: list[Line]) -> list[Line]:
    filled = [index for index, line in enumerate(lines) if line.text.strip()]
    if not filled:
        raise ParseError("found no cells; a pattern needs at least one row", 1, 1)
    return lines[filled[0] : filled[-1] + 1]


def count_pattern(
    grid: AnyGrid[Any],
    pattern: Pattern,
    *,
    rotate: bool = False,
    reflect: bool = False,
    ignore_case: bool = False,
    ignore_accents: bool = False,
) -> int:
    r"""Return how many matches :func:`find_pattern` would give, in bounded memory.

    Examples
    --------
    >>> corner = Pattern.from_text("##\n#?")
    >>> count_pattern(Grid.from_text("##\n##"), corner, rotate=True)
    4
    """
    search = _prepare(
        grid,
        pattern,
        rotate=rotate,
        reflect=reflect,
        ignore_case=ignore_case,
        ignore_accents=ignore_accents,
    )
    return search.count()


def find_pattern(
    grid: AnyGrid[C],
    pattern: Pattern,
    *,
    rotate: bool = False,
    reflect: bool = False,
    ignore_case: bool = False,
    ignore_accents: bool = False,
) -> Matches[C]:
    r"""Return every place where a pattern is. Orientations that coincide count once.

    Parameters
    ----------
    rotate
        Try the 4 or 6 rotations.
    reflect
        Try the mirror image too, in which x or q is negated. With ``rotate``, that is every
        reflection.
    ignore_case, ignore_accents
        As for :func:`find_word`, with one letter to a cell.

    Examples
    --------
    >>> match = find_pattern(Grid.from_text("B.A"), Pattern.from_text("A?B"), reflect=True)[0]
    >>> match.cells
    [SquareCoord(x=2, y=0), SquareCoord(x=0, y=0)]
    """
    search = _prepare(
        grid,
        pattern,
        rotate=rotate,
        reflect=reflect,
        ignore_case=ignore_case,
        ignore_accents=ignore_accents,
    )
    return search.find()


def _prepare(
    grid: AnyGrid[C],
    pattern: Pattern,
    *,
    rotate: bool,
    reflect: bool,
    ignore_case: bool,
    ignore_accents: bool,
) -> PreparedSearch[C]:
    if not isinstance(pattern, Pattern):
        raise TypeError(f"expected a Pattern, such as Pattern.from_text(...), not {pattern!r}")
    frame = checked_grid(grid)._frame
    frame.lattice.check_plane("pattern search")
    alphabet = Alphabet(grid.array.dtype, ignore_case=ignore_case, ignore_accents=ignore_accents)

    cells = [place for place, _ in pattern._cells] + list(pattern._wildcards)
    if on_any_lattice(cells[0]).lattice is not frame.lattice:
        name = frame.lattice.coord.__name__
        raise TypeError(f"this grid needs a pattern made by Pattern.from_cells from {name} cells")
    symbols = [alphabet.symbol(value) for _, value in pattern._cells]
    symbols += [ANY] * len(pattern._wildcards)
    anchor = cells[0]
    offsets = [(cell[0] - anchor[0], cell[1] - anchor[1]) for cell in cells]

    # Of the orientations that put the same symbols in the same places, only the first is kept.
    orientations: dict[object, Any] = {}
    for symmetry in frame.lattice.symmetries(rotate=rotate, reflect=reflect):
        transformed = [symmetry.apply(*offset) for offset in offsets]
        appearance = frozenset(zip(to_corner(transformed), symbols, strict=True))
        orientations.setdefault(appearance, (symmetry, transformed))
    placed = placements(frame, orientations.values())
    return PreparedSearch(grid, alphabet, symbols, placed)
