"""Many ranges of integers, listed one after another in an array."""

import numpy as np

from gridgeom._arrays.convert import Ints


def expand(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every integer of each range, after the number of its range."""
    lengths = np.maximum(stops - starts, 0)
    return np.repeat(np.arange(len(lengths)), lengths), joined_ranges(starts, lengths)


def joined_ranges(starts: Ints, lengths: Ints) -> Ints:
    numbers: Ints = np.repeat(starts + lengths - np.cumsum(lengths), lengths)
    return numbers + np.arange(len(numbers))
