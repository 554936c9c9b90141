"""Numbers that may be Python's or numpy's, for the modules that must not load numpy themselves."""

import math
import sys
from typing import Any, TypeAlias

# A Python int or an array of integers.
Integers: TypeAlias = Any


def is_numpy(value: object, class_name: str) -> bool:
    """Whether it is an instance of one of numpy's classes. Until numpy is loaded, nothing is."""
    numpy = sys.modules.get("numpy")
    return isinstance(value, getattr(numpy, class_name, ()))


def is_array(value: object) -> bool:
    # Most values are ints, and this spares them the look-up.
    return type(value) is not int and is_numpy(value, "ndarray")


def root(number: Integers) -> Any:
    if isinstance(number, int):
        # A square can pass the largest float while its root does not.
        return math.sqrt(number) if number < 2**1000 else float(math.isqrt(number))
    import numpy as np

    return np.sqrt(np.asarray(number, dtype=np.float64))
