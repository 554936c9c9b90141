"""Many ranges of integers, listed one after another in an array."""

import numpy as np

from gridgeom._arrays.convert import Ints


def expand(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """For every integer of every range: the number of its range, and the integer itself."""
    lengths = np.maximum(stops - starts, 0)
    range_numbers = np.repeat(np.arange(len(lengths)), lengths)
    return range_numbers, joined_ranges(starts, lengths)


def joined_ranges(starts: Ints, lengths: Ints) -> Ints:
    """The integers of all the ranges, one range after another."""
    # Within a range, each integer differs from its place in the result by the same amount.
    differences: Ints = np.repeat(starts + lengths - np.cumsum(lengths), lengths)
    return differences + np.arange(len(differences))
