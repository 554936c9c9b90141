"""What can be seen: past walls, over uneven ground, and along rays."""

import gridgeom._prerequisites  # noqa: F401
from gridgeom.sight._rays import RayHits, cast_rays
from gridgeom.sight._view import clear_line, field_of_view, line_of_sight
from gridgeom.sight._viewshed import viewshed

__all__ = ["RayHits", "cast_rays", "clear_line", "field_of_view", "line_of_sight", "viewshed"]
