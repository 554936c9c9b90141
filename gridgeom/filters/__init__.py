"""Whole-grid filters and automata, on any grid."""

from gridgeom.filters._distance import distance_transform
from gridgeom.filters._evolve import evolve
from gridgeom.filters._weighted import weighted_sum

__all__ = ["distance_transform", "evolve", "weighted_sum"]
