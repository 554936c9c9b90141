from gridgeom.sight._rays import RayHits as RayHits, cast_rays as cast_rays
from gridgeom.sight._view import (
    clear_line as clear_line,
    field_of_view as field_of_view,
    line_of_sight as line_of_sight,
)
from gridgeom.sight._viewshed import viewshed as viewshed
