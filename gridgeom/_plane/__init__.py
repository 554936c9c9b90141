"""What a layout does with polygons and with many points. The results are grids and outlines."""
