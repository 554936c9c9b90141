"""Where cells lie in the plane: all that knows of pixels, polygons and float lines."""
