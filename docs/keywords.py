"""The words that the search box finds things by, beyond their names and summaries."""

# The field's usual terms and spellings for each name. The search box matches these first.
SEARCH_TERMS = {
    "paths.shortest_path": "pathfinding, path finding, A*, A star, astar, a-star, Dijkstra, BFS, "
    "breadth-first search, breadth first search, jump point search, JPS, shortest path, "
    "least-cost path, routing, obstacles",
    "paths.distance_field": "BFS, breadth-first search, Dijkstra, Dijkstra map, cost distance",
    "paths.flow_field": "flow field, vector field",
    "paths.reachable": "movement range, isochrone",
    "paths.smooth": "path smoothing, string pulling, any-angle",
    "paths.search_states": "state space search, DFS, depth-first search",
    "sight.field_of_view": "field of view, fov, shadowcasting, shadow casting, visibility, "
    "fog of war",
    "sight.line_of_sight": "line of sight, line-of-sight, LOS",
    "sight.clear_line": "line of fire, projectile",
    "sight.cast_rays": "raycasting, ray casting, raycast, DDA, lidar",
    "sight.viewshed": "visibility",
    "regions.label": "connected components, labelling, islands",
    "regions.flood_fill": "flood fill, floodfill, paint bucket",
    "regions.measure": "regionprops, perimeter",
    "regions.neighbor_counts": "count neighbours, count neighbors",
    "filters.focal": "moving window, sliding window, median filter, majority filter, box blur, "
    "focal statistics",
    "filters.weighted_sum": "convolution, convolve, correlate, stencil, Gaussian blur",
    "filters.dilate": "dilation, morphology",
    "filters.erode": "erosion, morphology",
    "filters.distance_transform": "distance transform, EDT",
    "filters.nearest": "Voronoi, nearest neighbour",
    "filters.evolve": "Game of Life, cellular automaton, cellular automata",
    "search.find_word": "word search, wordsearch",
    "search.find_pattern": "pattern matching, template matching",
    "spiral.SquareSpiral": "Ulam spiral",
    "plot.draw": "visualize, visualise, colour, color map",
    "AnyGrid.neighbors": "neighbours, neighbour, neighbors, adjacent cells",
    "AnyGrid.wrap": "torus, toroidal, wraparound, periodic boundary, cylinder",
    "AnyGrid.adjacency": "adjacency matrix, graph",
    "square.SquareCoord.neighbors": "neighbours, neighbors, Moore neighborhood, "
    "Moore neighbourhood, von Neumann neighborhood, von Neumann neighbourhood, Moore, von Neumann",
    "square.SquareCoord.distance": "Manhattan distance, taxicab, Chebyshev distance, "
    "Euclidean distance, octile distance",
    "square.SquareCoord.line_to": "Bresenham, supercover, line drawing",
    "square.SquareCoord.disk": "disc, circle, area of effect",
    "square.Layout.zonal": "zonal statistics",
    "square.Layout.cells_in": "point in polygon, polygon fill, polyfill",
    "square.Layout.rasterize": "rasterise",
    "square.Layout.outlines": "polygonize, polygonise, vectorize, contour",
    "square.Box": "bounding box, AABB",
    "hex.CubeCoord": "hexagon, hexagonal grid, cube coordinates, axial coordinates",
    "hex.CubeCoord.neighbors": "neighbours, neighbors",
    "hex.CubeCoord.distance": "hex distance",
    "hex.CubeCoord.from_offset": "offset coordinates, doubled coordinates",
    "hex.Layout.from_pixel": "pixel to hex, mouse picking, hex rounding",
    "hex.Layout.to_pixel": "hex to pixel, centre",
    "hex.Layout.bin_grid": "hexbin, binning, histogram, heatmap, heat map",
    "VoxelGrid": "3D, 3-D",
    "AnyGrid.save": "serialize, serialise",
}
