"""The strategy that ``st.from_type`` gives for each of the library's value classes."""

from typing import Any, TypeVar, get_args, get_origin

from hypothesis import strategies as st

from gridgeom._lattice.boxes import BaseBox, BaseBoxSet
from gridgeom._lattice.parts import Part
from gridgeom._lattice.walk import Walk
from gridgeom._layouts import hex, square
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._hex import HexGrid
from gridgeom.grid._square import Grid
from gridgeom.grid._voxel import VoxelGrid
from gridgeom.hex._coord import CubeCoord, FlatDirection, PointyDirection
from gridgeom.search._patterns import Pattern
from gridgeom.spiral._hex import HexSpiral
from gridgeom.spiral._square import SquareSpiral
from gridgeom.square._coord import ORTHOGONAL, SquareCoord
from gridgeom.strategies._grids import grids, hex_grids, voxel_grids
from gridgeom.strategies._values import cube_coords, square_coords, voxel_coords
from gridgeom.voxel._coord import VoxelCoord

_COORDS: dict[Any, Any] = {
    SquareCoord: square_coords(),
    CubeCoord: cube_coords(),
    VoxelCoord: voxel_coords(),
}
_GRIDS: dict[Any, Any] = {SquareCoord: grids, CubeCoord: hex_grids, VoxelCoord: voxel_grids}
_COORD_OF_GRID = {Grid: SquareCoord, HexGrid: CubeCoord, VoxelGrid: VoxelCoord}

# Layouts are of the sizes that screens and maps have, so that floats can tell their cells apart.
_LENGTHS = st.integers(1, 64) | st.floats(0.01, 1000)
_NEGATIVE_LENGTHS = _LENGTHS.map(lambda length: -length)
_SIZES = _LENGTHS | st.tuples(_LENGTHS, _LENGTHS | _NEGATIVE_LENGTHS)
_POSITIONS = st.integers(-1000, 1000) | st.floats(-1e4, 1e4)
_POINTS = st.tuples(_POSITIONS, _POSITIONS)
_ORIENTATIONS = st.sampled_from(["flat", "pointy"])
_NUMBERING: dict[str, Any] = {"first_index": st.integers(), "clockwise": st.booleans()}


def _tile(orientation: Any, length: float, share: float, origin: Any) -> hex.Layout:
    return hex.Layout.from_tile(orientation, length, length, share * length, origin=origin)


def _isometric(across: float, down: float, origin: Any) -> square.Layout:
    return square.Layout(basis=((across, down), (-across, down)), origin=origin)


_SQUARE_LAYOUTS = st.one_of(
    st.builds(square.Layout, size=_SIZES, origin=_POINTS),
    st.builds(_isometric, _LENGTHS, _LENGTHS, _POINTS),
)
_HEX_LAYOUTS = st.one_of(
    st.builds(hex.Layout, _ORIENTATIONS, size=_SIZES, origin=_POINTS),
    st.builds(hex.Layout, _ORIENTATIONS, size=_SIZES, rotation=st.floats(-360, 360)),
    st.builds(_tile, _ORIENTATIONS, _LENGTHS, st.floats(0, 1), _POINTS),
)
_LETTERS_BY_CELL = st.dictionaries(square_coords(radius=3), st.sampled_from("abc"), min_size=1)

_OTHERS: dict[Any, Any] = _COORDS | {
    square.Layout: _SQUARE_LAYOUTS,
    hex.Layout: _HEX_LAYOUTS,
    SquareSpiral: st.builds(
        SquareSpiral, first=st.sampled_from(ORTHOGONAL), center=square_coords(), **_NUMBERING
    ),
    HexSpiral: st.builds(
        HexSpiral,
        first=st.sampled_from([*FlatDirection, *PointyDirection]),
        center=cube_coords(),
        continuous=st.booleans(),
        **_NUMBERING,
    ),
    Pattern: _LETTERS_BY_CELL.map(Pattern.from_cells),
}


def strategy_for(annotation: Any) -> Any:
    """``annotation`` is a class, or one with parameters, such as ``Grid[str]``."""
    kind = get_origin(annotation) or annotation
    parameters = [each for each in get_args(annotation) if not isinstance(each, TypeVar)]
    if kind in _COORD_OF_GRID:
        return _grids_of(_COORD_OF_GRID[kind], *parameters)
    if kind is AnyGrid:
        return _grids_of(*parameters)
    if kind is Walk:
        coord = parameters[0] if parameters else Any
        return st.one_of([_walks(each) for each in _coord_classes(coord)])
    if issubclass(kind, Part):
        part: Any = kind
        cells = _COORDS[part._lattice.coord]
        return cells.map(part.around).flatmap(st.sampled_from)
    if issubclass(kind, BaseBox):
        corners = _COORDS[kind._lattice.coord]
        return st.builds(kind, corners, corners)
    if issubclass(kind, BaseBoxSet):
        box_class, _ = kind._classes
        return st.lists(strategy_for(box_class), max_size=8).map(kind)
    return _OTHERS[kind]


def _coord_classes(coord: Any) -> list[Any]:
    """The class of coordinate that a type parameter names, or all three if it names none."""
    return [coord] if coord in _COORDS else list(_COORDS)


def _grids_of(coord: Any = Any, element: Any = Any) -> Any:
    elements = None if element is Any else st.from_type(element)
    return st.one_of([_GRIDS[each](elements=elements) for each in _coord_classes(coord)])


def _walks(coord: Any) -> Any:
    steps = st.sampled_from(coord._lattice.zero.neighbors())
    counts = st.integers(0, 9)
    moves = st.lists(st.tuples(steps, counts))
    return st.builds(coord.walk, _COORDS[coord], moves)
