"""What can be seen: past walls, over uneven ground, and along rays."""

from typing import TYPE_CHECKING

from gridgeom._public import load_lazily

if TYPE_CHECKING:
    from gridgeom.sight._rays import RayHits, cast_rays
    from gridgeom.sight._view import field_of_view, line_of_sight
    from gridgeom.sight._viewshed import viewshed
else:
    __getattr__, __dir__ = load_lazily(__name__, "._rays ._view ._viewshed")

__all__ = ["RayHits", "cast_rays", "field_of_view", "line_of_sight", "viewshed"]
