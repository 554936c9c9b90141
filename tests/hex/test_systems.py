"""Offset schemes, wraparound and chunks."""

import pytest
from hypothesis import given, strategies as st

from gridgeom.hex import CubeCoord, Layout
from tests.support import HEX, SCHEMES

axial = CubeCoord.from_axial


@pytest.mark.parametrize("scheme", [*SCHEMES, "doubled-width", "doubled-height"])
@given(cell=HEX.cells())
def test_conversions_are_inverses(scheme, cell):
    assert CubeCoord.from_offset(*cell.to_offset(scheme), scheme) == cell
    assert axial(*cell.to_axial()) == CubeCoord.from_xyz(*cell.to_xyz()) == cell


@pytest.mark.parametrize(
    ("cell", "scheme", "offset"),
    [
        ((2, -1), "odd-r", (1, -1)),
        ((2, -1), "even-r", (2, -1)),
        ((-1, -1), "odd-q", (-1, -2)),
        ((-1, -1), "even-q", (-1, -1)),
        ((1, 2), "doubled-height", (1, 5)),
        ((1, 2), "doubled-width", (4, 2)),
    ],
)
def test_published_offsets(cell, scheme, offset):
    assert axial(*cell).to_offset(scheme) == offset


@pytest.mark.parametrize("scheme", SCHEMES)
@given(along=st.integers(-9, 9), line=st.integers(-9, 9))
def test_a_scheme_pushes_the_lines_that_it_names(scheme, along, line):
    parity, axis = scheme.split("-")
    place = (along, line) if axis == "r" else (line, along)
    layout = Layout("pointy" if axis == "r" else "flat", size=3**-0.5)
    pixel = layout.to_pixel(CubeCoord.from_offset(*place, scheme))[axis == "q"]
    assert pixel == pytest.approx(along + line % 2 * (0.5 if parity == "odd" else -0.5))


def test_bad_schemes():
    with pytest.raises(ValueError, match="must be even"):
        CubeCoord.from_offset(1, 0, "doubled-width")
    with pytest.raises(ValueError, match="'odd-r'"):
        HEX.origin.to_offset("odd")


@given(cell=HEX.cells(), radius=st.integers(0, 10**20), turns=st.integers(0, 5))
def test_wrapping_repeats_the_hexagon(cell, radius, turns):
    home = cell.wrap(radius)
    copy = CubeCoord(2 * radius + 1, -radius, -radius - 1).rotate(60 * turns)
    assert home.distance(HEX.origin) <= radius
    assert (cell + copy).wrap(radius) == home.wrap(radius) == home


@pytest.mark.parametrize("radius", range(5))
def test_wrapping_leaves_the_hexagon_alone(radius):
    assert [cell.wrap(radius) for cell in HEX.origin.disk(radius)] == HEX.origin.disk(radius)


def test_wrapping_over_a_side():
    assert (axial(3, 0).wrap(2), axial(3, -1).wrap(2)) == (axial(-2, 2), axial(-2, 1))


@given(cell=HEX.cells(), radius=st.integers(0, 4))
def test_chunks_tile_the_plane(cell, radius):
    chunk = cell.parent(radius)
    children = chunk.children(radius)
    assert cell in children
    assert {child.parent(radius) for child in children} == {chunk}
    around = chunk.center_child(radius).ring(radius + 1)
    assert {other.parent(radius) for other in around} == set(chunk.neighbors())
