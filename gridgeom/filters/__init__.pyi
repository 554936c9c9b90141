from gridgeom.filters._distance import distance_transform as distance_transform, nearest as nearest
from gridgeom.filters._evolve import evolve as evolve
from gridgeom.filters._focal import focal as focal
from gridgeom.filters._morphology import dilate as dilate, erode as erode
from gridgeom.filters._weighted import weighted_sum as weighted_sum
