"""Connected areas, neighbor counts and statistics by zone, on any grid."""

import gridgeom._prerequisites  # noqa: F401
from gridgeom.regions._counts import neighbor_counts
from gridgeom.regions._label import fill_holes, flood, flood_fill, label
from gridgeom.regions._measure import Region, find_regions, measure
from gridgeom.regions._zonal import zonal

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
