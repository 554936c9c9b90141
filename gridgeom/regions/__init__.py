"""Connected areas and neighbor counts, on any grid."""

from gridgeom.regions._counts import neighbor_counts
from gridgeom.regions._label import fill_holes, flood_fill, label
from gridgeom.regions._measure import Region, find_regions, measure

__all__ = [
    "Region",
    "fill_holes",
    "find_regions",
    "flood_fill",
    "label",
    "measure",
    "neighbor_counts",
]
