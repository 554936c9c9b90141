"""What a layout does with polygons, lines and many points."""
