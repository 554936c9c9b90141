"""Connected areas, neighbor counts and statistics by zone, on any grid."""

from typing import TYPE_CHECKING

from gridgeom._public import load_lazily

if TYPE_CHECKING:
    from gridgeom.regions._counts import neighbor_counts
    from gridgeom.regions._label import fill_holes, flood, flood_fill, label
    from gridgeom.regions._measure import Region, find_regions, measure
    from gridgeom.regions._zonal import zonal
else:
    __getattr__, __dir__ = load_lazily(__name__, "._counts ._label ._measure ._zonal")

__all__ = [
    "Region",
    "fill_holes",
    "find_regions",
    "flood",
    "flood_fill",
    "label",
    "measure",
    "neighbor_counts",
    "zonal",
]
