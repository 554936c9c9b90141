from gridgeom.regions._counts import neighbor_counts as neighbor_counts
from gridgeom.regions._label import (
    fill_holes as fill_holes,
    flood as flood,
    flood_fill as flood_fill,
    label as label,
)
from gridgeom.regions._measure import (
    Region as Region,
    find_regions as find_regions,
    measure as measure,
)
from gridgeom.regions._zonal import zonal as zonal
