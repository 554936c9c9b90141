"""The manual's search box, run by Node.js. GRIDGEOM_MANUAL names the folder of a built manual."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

MANUAL = os.environ.get("GRIDGEOM_MANUAL")
pytestmark = pytest.mark.skipif(
    not MANUAL or not shutil.which("node"), reason="it needs a built manual and Node.js"
)

# Each phrase, and how the name or the page that answers it ends. Most were written by a model that
# had not seen the keywords.
ANSWERS = {
    "hex neighbours": "hex.CubeCoord.neighbors",
    "maze solver": "howto/maze.html",
    "count islands": "regions.label",
    "hexagonal binning": "howto/binning.html",
    "rotate 90": "Grid.rotate",
    "release notes": "changelog.html",
    "astar": "paths.shortest_path",
    "A*": "paths.shortest_path",
    "CubeCoord.distance": "hex.CubeCoord.distance",
    "HexGrid count": "HexGrid.count",
    "a star search": "paths.shortest_path",
    "nearest neighbour": "filters.nearest",
    "dilate and erode": "filters.dilate",
    "performance tips": "performance.html",
    "distance map": "paths.distance_field",
    "maze solving": "howto/maze.html",
    "median filtering": "filters.focal",
    "blur filter": "filters.focal",
    "path smoothing": "paths.smooth",
    "field of view": "sight.field_of_view",
    "bounding box": "square.Box",
    "point in polygon": "square.Layout.cells_in",
    "shadow casting": "sight.field_of_view",
    "shoelace formula": "Walk.enclosed_count",
    "drawing lines": "hex.CubeCoord.line_to",
    "shortest path": "paths.shortest_path",
    "bresenham line": "square.SquareCoord.line_to",
    "hex to pixel": "hex.Layout.to_pixel",
    "all shortest paths": "paths.search_states",
    "flipping a grid": "Grid.flip",
    "cellular automata": "filters.evolve",
    "counting islands": "regions.label",
    "wrap around edges": "conventions.html",
    "reading text grids": "Grid.read",
    "transpose rows columns": "Grid.transpose",
    "axial coordinates": "hex.CubeCoord.to_axial",
    "save as image": "plot.save",
    "compass directions": "square.Direction",
    "circle cells": "hex.CubeCoord.disk",
    "surface area voxels": "howto/voxels.html",
    "sparse infinite grid": "howto/endless-world.html",
    "breadth first search": "paths.shortest_path",
    "counting sides": "regions.measure",
    "voxel neighbours": "voxel.VoxelCoord.neighbors",
    "offset coordinates conversion": "guides/hexes.html",
    "print grid": "Grid.to_text",
    "convolution kernel": "filters.weighted_sum",
    "line of sight": "sight.line_of_sight",
    "3d rotations": "VoxelGrid.rotate",
    "distance chebyshev": "square.SquareCoord.distance",
    "weighted terrain costs": "paths.shortest_path",
    "find words diagonally": "search.find_word",
    "game of life": "filters.evolve",
    "word search": "tutorials/word-search.html",
    "connected components": "regions.label",
    "toroidal grid": "Grid.wrap",
    "supported python versions": "index.html",
    "parse ascii map": "input.html",
    "movement range": "paths.reachable",
    "crop subgrid": "Grid.crop",
    "rectangles overlapping": "square.Box",
    "region perimeter": "regions.measure",
    "sliding window": "filters.focal",
    "numpy arrays": "Grid.to_numpy",
    "pattern matching": "search.find_pattern",
    "spiral coordinates": "spiral.HexSpiral.coord",
    "how to install": "index.html",
    "hexagon rings": "hex.CubeCoord.ring",
    "ulam spiral": "spiral.SquareSpiral",
    "upgrading versions": "changelog.html",
    "rotate grid": "Grid.rotate",
    "filling holes": "regions.fill_holes",
    "manhattan distance": "square.SquareCoord.distance",
    "y axis direction": "conventions.html",
    "getting started": "index.html",
    "centre of region": "regions.measure",
    "tracing outlines": "Outline",
    "flood fill": "regions.flood_fill",
    "padding borders": "Grid.pad",
}

# What the scripts need of a browser, and of Sphinx's own.
SURROUNDINGS = """
const window = globalThis;
const document = { getElementById: () => null };
const Search = { setIndex(index) { this._index = index; } };
"""
SCRIPTS = "_static/language_data.js searchindex.js _static/search_entries.js _static/search.js"


def search(phrases):
    """Each phrase's results, best first, as pairs of a page and an anchor."""
    scripts = [Path(MANUAL, name).read_text(encoding="utf-8") for name in SCRIPTS.split()]
    asking = f"console.log(JSON.stringify({json.dumps(phrases)}.map(Search._performSearch)))"
    program = ";\n".join([SURROUNDINGS, *scripts, asking])
    run = subprocess.run(["node"], input=program, capture_output=True, encoding="utf-8", check=True)
    return [
        [(f"{page}.html", anchor) for page, _, anchor, *_ in reversed(results)]
        for results in json.loads(run.stdout)
    ]


def test_each_phrase_has_its_answer_among_the_first_five_results():
    missed = {}
    for (phrase, answer), results in zip(ANSWERS.items(), search(list(ANSWERS)), strict=True):
        if not any(page == answer or anchor.endswith(answer) for page, anchor in results[:5]):
            missed[phrase] = results[:5]
    assert missed == {}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("hex neighbours", "neighbors hex"),
        ("rasterise polygons", "polygon rasterize"),
        ("labelling regions", "region label"),
        ("centre colour", "colors centers"),
        ("NumPy NaN", "nan numpy"),
        ("hexgrid count", "HexGrid.count"),
        ("2d arrays", "2-D array"),
    ],
)
def test_order_case_spelling_and_endings_change_nothing(one, other):
    results, other_results = search([one, other])
    assert results
    assert results[:5] == other_results[:5]


def test_every_result_leads_somewhere():
    places = {place for results in search(list(ANSWERS)) for place in results}
    for page, anchor in places:
        html = Path(MANUAL, page).read_text(encoding="utf-8")
        assert not anchor or f'id="{anchor[1:]}"' in html


def test_nonsense_finds_nothing():
    assert search(["zzyzx", "!?"]) == [[], []]
