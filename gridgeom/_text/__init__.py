"""Reading and writing text: files, grids and move lists."""
