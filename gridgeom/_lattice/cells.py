"""Collections of cells, in the forms that callers give them."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np


def is_one_cell(value: Any) -> bool:
    """Whether it is a flat sequence of numbers, and so not a collection of cells or points."""
    if isinstance(value, np.ndarray):
        return value.ndim == 1 and len(value) > 0 and np.isscalar(value[0])
    return isinstance(value, (tuple, list)) and len(value) > 0 and isinstance(value[0], _NUMBERS)


_NUMBERS = int, float, np.number, np.bool_, Fraction
