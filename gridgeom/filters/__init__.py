"""Whole-grid filters and automata, on any grid."""

from typing import TYPE_CHECKING

from gridgeom._public import load_lazily

if TYPE_CHECKING:
    from gridgeom.filters._distance import distance_transform, nearest
    from gridgeom.filters._evolve import evolve
    from gridgeom.filters._focal import focal
    from gridgeom.filters._morphology import dilate, erode
    from gridgeom.filters._weighted import weighted_sum
else:
    __getattr__, __dir__ = load_lazily(
        __name__, "._distance ._evolve ._morphology ._weighted ._focal"
    )

__all__ = ["dilate", "distance_transform", "erode", "evolve", "focal", "nearest", "weighted_sum"]
