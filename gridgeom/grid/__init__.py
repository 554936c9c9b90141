"""Grids. Import them from :mod:`gridgeom`."""
