"""What the API reference holds, and in which order."""

_BATCH = {
    "Measuring and moving": "distance step add subtract scale",
    "Cells around and between": "neighbors ring disk line_to",
    "Turning": "rotate reflect",
}

# Each module's public names, by topic.
MODULES = {
    "gridgeom": {
        "Grids": "Grid HexGrid VoxelGrid AnyGrid",
        "Results": "Walk Outline",
        "Reading files": "load read_text split_blocks",
        "Errors and settings": "ParseError TooLargeError get_size_limit set_size_limit is_compiled",
    },
    "gridgeom.square": {
        "Cells and directions": "SquareCoord Direction ORTHOGONAL DIAGONAL",
        "Pixels and polygons": "Layout",
        "Between cells": "Edge Vertex",
        "Shapes": "Box BoxSet rectangle orientations",
    },
    "gridgeom.hex": {
        "Cells and directions": "CubeCoord FlatDirection PointyDirection",
        "Pixels and polygons": "Layout",
        "Between cells": "Edge Vertex",
        "Shapes": "rectangle parallelogram triangle wedge bounding_hexagon orientations",
    },
    "gridgeom.voxel": {
        "Cells and directions": "VoxelCoord FACES EDGES CORNERS",
        "Shapes": "Box BoxSet",
        "Turning": "ROTATIONS orientations",
    },
    "gridgeom.paths": {
        "Routes and ranges": "shortest_path reachable distance_field flow_field smooth",
        "Many questions about one map": "Navigator",
        "Any states": "search_states explore_states",
        "Results": "Path Reachable FlowField StatePath",
    },
    "gridgeom.sight": {
        "Past walls": "field_of_view line_of_sight clear_line",
        "Over heights": "viewshed",
        "Along rays": "cast_rays RayHits",
    },
    "gridgeom.regions": {
        "Connected areas": "label flood flood_fill fill_holes measure find_regions Region",
        "Zones": "zonal",
        "Neighbors": "neighbor_counts",
    },
    "gridgeom.filters": {
        "Filters": "focal weighted_sum dilate erode",
        "Distances": "distance_transform nearest",
        "Automata": "evolve",
    },
    "gridgeom.search": {
        "Words": "count_word find_word find_words",
        "Patterns": "count_pattern find_pattern Pattern",
        "Printed puzzles": "read_puzzle puzzle_word report Puzzle",
        "Results": "Match Matches",
    },
    "gridgeom.spiral": {"Numbering": "SquareSpiral HexSpiral", "Scanning": "rectangle_order"},
    "gridgeom.plot": {"Pictures": "draw save"},
    "gridgeom.strategies": {
        "Cells": "square_coords cube_coords voxel_coords",
        "Directions": "square_directions flat_directions pointy_directions",
        "Boxes": "square_boxes voxel_boxes",
        "Grids": "grids hex_grids voxel_grids",
    },
    "gridgeom.square.batch": _BATCH | {"Turning": "rotate reflect direction_to"},
    "gridgeom.hex.batch": _BATCH
    | {
        "Cells around and between": "neighbors diagonal_neighbors ring disk line_to",
        "Turning": "rotate reflect direction_to",
        "Other coordinates": "to_offset from_offset to_axial from_axial to_xyz from_xyz",
        "Chunks and wrapping": "parent children center_child wrap",
    },
    "gridgeom.voxel.batch": _BATCH,
}

_LAYOUT = {
    "Pixels": "from_pixel to_pixel corners viewport from_tile from_transform",
    "Polygons and lines": "cells_in zonal rasterize outline outlines cells_along",
    "Binning and resampling": "bin_grid bin resample",
}
_COORD = {
    "Measuring and moving": "distance step walk direction_to",
    "Cells around and between": "neighbors diagonal_neighbors ring disk line_to",
    "Turning": "rotate reflect",
    "Other coordinates": "to_offset from_offset to_axial from_axial to_xyz from_xyz",
    "Chunks and wrapping": "parent children center_child wrap",
}
_GRID = {
    "Making a grid": "from_text read full from_cells hexagon",
    "Finding cells": "get find find_all find_along count isin any all neighbors intersection",
    "Between cells": "distance displacement line unwrap edge",
    "Statistics": "sum mean min max",
    "New values": "map shift slide with_array to_numpy copy",
    "Size and storage": "width height depth origin bounding_box wrap scheme array mask ij "
    "normalize",
    "Every cell": "items keys coords values coords_array adjacency",
    "Lines": "ray ray_coords row row_coords column column_coords diagonal diagonal_coords "
    "antidiagonal antidiagonal_coords lines lines_coords",
    "Reshaping": "layer crop pad tile rotate flip transpose orientations",
    "Text and files": "to_text save",
}
_SPIRAL = {
    "One number": "coord index ring ring_position from_ring_position",
    "Many numbers": "grid coords indices rings diagonals diagonal_sum",
}
_EVERYDAY_FIRST = (
    "shortest_path multi_turn_path reachable one_turn_range connected start end steps distance "
    "max_distance vector turn opposite"
)


def grouped(members):
    """A class's members by what they are for, the everyday ones first."""
    for groups in (_LAYOUT, _COORD, _GRID, _SPIRAL):
        chosen = {
            title: [n for n in names.split() if n in members] for title, names in groups.items()
        }
        if len(members) > 6 and sum(map(len, chosen.values())) == len(members):
            return {title: names for title, names in chosen.items() if names}
    if len(members) > 10:
        raise LookupError(f"some of {list(members)} have no group in docs/contents.py")
    first = [name for name in _EVERYDAY_FIRST.split() if name in members]
    return {"Members": list(dict.fromkeys([*first, *members]))} if members else {}


CONSTANTS = {
    "ORTHOGONAL": (
        "tuple[Direction, ...]",
        "The four directions that cross an edge: N, E, S and W.",
    ),
    "DIAGONAL": ("tuple[Direction, ...]", "The four that cross a corner: NE, SE, SW and NW."),
    "FACES": ("tuple[VoxelCoord, ...]", "The 6 offsets to the cubes that share a face."),
    "EDGES": ("tuple[VoxelCoord, ...]", "The 12 offsets to the cubes that share only an edge."),
    "CORNERS": ("tuple[VoxelCoord, ...]", "The 8 offsets to the cubes that share only a corner."),
    "ROTATIONS": (
        "tuple[tuple[tuple[int, ...], ...], ...]",
        "The 24 rotations of a cube, as 3 by 3 matrices, the identity first.",
    ),
}

# The kinds of argument that signatures name.
KINDS = {
    "cell": "A coordinate, or a tuple of 2 or 3 integers. Where nothing else tells the lattice, a "
    "plain triple is a hex.",
    "cells": "A list or a set of cells, a dict's keys, an array with a row for each cell, a box, a "
    "walk, a grid or just one cell. A boolean grid stands for its true cells, and any "
    "other grid for all its cells.",
    "coordinate": "A :class:`.SquareCoord`, :class:`.CubeCoord` or :class:`.VoxelCoord`, as the "
    "grid or the other arguments have them.",
    "direction": "A member of :class:`.Direction`, :class:`.FlatDirection` or "
    ":class:`.PointyDirection`, or its name.",
    "offset": "A direction, or any other step as a cell's coordinates, such as a knight's "
    "``(1, 2)``.",
    "directions": "One of those enums, or some of its members or their names.",
    "offsets": "Several directions, or any other steps, such as a knight's.",
    "moves": 'Text such as ``"R8,U5"`` (see :ref:`move-lists`), or an iterable of directions and '
    "``(direction, count)`` pairs.",
    "array_like": "Whatever numpy makes an array of: see :ref:`arrays`.",
    "file": "A path, or a file that is open.",
    "state": "Any hashable value.",
    "polygon": "An array of points, or a Polygon, a MultiPolygon or a collection of them that has "
    "a ``__geo_interface__``.",
    "line": "An array of points or of many lines, or a LineString or MultiLineString that has a "
    "``__geo_interface__``.",
}

# Names that link to each other. A name without a module stands for a member of the same class.
RELATED = [
    "paths.shortest_path paths.Navigator paths.smooth paths.search_states",
    "paths.reachable paths.distance_field paths.flow_field paths.explore_states",
    "paths.distance_field filters.distance_transform filters.nearest",
    "filters.dilate filters.erode regions.fill_holes",
    "sight.field_of_view sight.line_of_sight sight.clear_line sight.viewshed sight.cast_rays",
    "regions.label regions.measure regions.find_regions regions.flood regions.flood_fill",
    "regions.zonal square.Layout.zonal filters.focal hex.Layout.bin_grid",
    "regions.neighbor_counts filters.evolve filters.weighted_sum",
    "search.count_word search.find_word search.find_words search.find_pattern",
    "search.find_pattern search.count_pattern search.Pattern",
    "search.read_puzzle search.report search.find_words",
    "hex.wedge hex.triangle hex.CubeCoord.disk",
    "plot.draw plot.save",
    "neighbors ring disk",
    "rotate reflect flip transpose",
    "parent children center_child",
    "from_pixel to_pixel",
    "cells_in zonal rasterize outline outlines cells_along",
    "bin bin_grid resample",
    "find find_all count isin",
    "ray find_along lines",
    "shift slide",
    "displacement line unwrap",
    "to_offset from_offset",
    "from_text read to_text",
]

# The functions of figures.py, and the names that each is shown beside.
FIGURES = {
    "square_neighbors": "SquareCoord.neighbors",
    "hex_neighbors": "CubeCoord.neighbors",
    "diagonal_neighbors": "CubeCoord.diagonal_neighbors",
    "square_rings": "SquareCoord.ring",
    "hex_rings": "CubeCoord.ring",
    "square_disks": "SquareCoord.disk",
    "hex_disks": "CubeCoord.disk",
    "square_lines": "SquareCoord.line_to",
    "hex_lines": "CubeCoord.line_to",
    "square_rotations": "SquareCoord.rotate",
    "hex_rotations": "CubeCoord.rotate",
    "square_reflections": "SquareCoord.reflect",
    "hex_reflections": "CubeCoord.reflect",
    "wedges": "hex.wedge",
    "chunks": "CubeCoord.parent",
    "diagonals": "Grid.diagonal",
    "square_containment": "square.Layout.cells_in",
    "hex_containment": "hex.Layout.cells_in",
    "schemes": "CubeCoord.from_offset",
    "square_spiral": "SquareSpiral.grid",
    "hex_spirals": "HexSpiral.grid",
}
