"""Whole-grid filters and automata, on any grid."""

import gridgeom._prerequisites  # noqa: F401
from gridgeom.filters._distance import distance_transform, nearest
from gridgeom.filters._evolve import evolve
from gridgeom.filters._focal import focal
from gridgeom.filters._morphology import dilate, erode
from gridgeom.filters._weighted import weighted_sum

__all__ = ["dilate", "distance_transform", "erode", "evolve", "focal", "nearest", "weighted_sum"]
