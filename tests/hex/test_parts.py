"""The edges and vertices of hexes."""

import pickle

import pytest
from hypothesis import given

from gridgeom.hex import CubeCoord, Edge, Layout, Vertex
from tests.support import HEX

axial = CubeCoord.from_axial


@pytest.mark.parametrize("radius", range(4))
def test_a_hexagon_has_the_known_numbers_of_edges_and_vertices(radius):
    cells, n = HEX.origin.disk(radius), radius + 1
    assert len({vertex for cell in cells for vertex in Vertex.around(cell)}) == 6 * n * n
    assert len({edge for cell in cells for edge in Edge.around(cell)}) == 9 * n * n - 3 * n


@given(cell=HEX.cells(radius=99))
def test_edges_and_vertices_fit_together(cell):
    layout, vertices = Layout("flat"), Vertex.around(cell)
    for k, (edge, vertex) in enumerate(zip(Edge.around(cell), vertices, strict=True)):
        assert edge == Edge(*edge.cells[::-1]) == pickle.loads(pickle.dumps(edge))
        assert vertex == Vertex(*vertex.cells[::-1]) == pickle.loads(pickle.dumps(vertex))
        assert set(edge.vertices()) == {vertices[k - 1], vertex}
        assert edge in vertex.edges()
        assert vertices[k - 1] in vertex.neighbors()
        assert layout.to_pixel(vertex) == pytest.approx(layout.corners(cell)[k], abs=1e-9)
        assert abs(complex(*layout.to_pixel(edge)) - complex(*layout.to_pixel(vertex))) == (
            pytest.approx(0.5)
        )


def test_cells_that_do_not_meet_have_no_edge():
    with pytest.raises(ValueError, match="not neighbors"):
        Edge(axial(0, 0), axial(2, 0))
    with pytest.raises(ValueError, match="not neighbors"):
        Vertex(axial(0, 0), axial(1, 0), axial(-1, 0))
