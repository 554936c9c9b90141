"""C slots for a coordinate class's constructor, ``+``, ``-`` and ``*``.

Calling a method, even a compiled one, would double the time of a sum. So when compiled, these
functions go straight into the class's slots. They work on small cells of the class itself, and pass
everything else to the class's own ``__new__``, ``__add__`` and so on.
"""

from typing import Any, TypeVar

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import (
        are_small,
        class_attribute,
        has_slots,
        is_int_below,
        new_cell,
        part,
        set_slots,
        size_of,
        value_of,
    )

T = TypeVar("T", bound=type)

# The product of two numbers below this fits in 64 bits.
_LIMIT = 0x80000000


def with_c_slots(coord: T) -> T:
    """Fill the slots of a class that will keep its tables in an attribute ``_operations``.

    A compiled base class would fill the slots too, but pickle's protocols 0 and 1 cannot rebuild a
    tuple that has one. A subclass gets slots of its own from Python, which lead to its methods.
    """
    set_slots(coord, _construct, _add, _subtract, _multiply)
    return coord


def _construct(coord: Any, first: Any, second: Any, last: Any, count: int) -> Any:
    """Return the cell, or None to have ``__new__`` called."""
    if is_int_below(first, _LIMIT) and is_int_below(second, _LIMIT) and is_int_below(last, _LIMIT):
        x, y, z = value_of(first), value_of(second), value_of(last)
        operations = class_attribute(coord, "_operations")
        if count == operations.size and not (operations.is_cube and x + y + z):
            return new_cell(coord, count, x, y, z)
    return None


def _add(left: Any, right: Any) -> Any:
    found = _sum(right, left, 1) if type(left) is tuple else _sum(left, right, 1)
    return _by_method(left, right, "__add__", "__radd__") if found is None else found


def _subtract(left: Any, right: Any) -> Any:
    found = _sum(left, right, -1)
    return _by_method(left, right, "__sub__", "__rsub__") if found is None else found


def _multiply(left: Any, right: Any) -> Any:
    found = _product(right, left) if type(left) is int else _product(left, right)
    return _by_method(left, right, "__mul__", "__rmul__") if found is None else found


def _sum(cell: Any, other: Any, sign: int) -> Any:
    """``cell + sign * other``, or None unless both are small."""
    if not has_slots(cell):
        return None
    is_cube = False
    if type(other) is not type(cell):
        operations = class_attribute(type(cell), "_operations")
        other, is_cube = operations.small_offset(other), operations.is_cube
        if other is None:
            return None
    x, y, z = part(cell, 0), part(cell, 1), part(cell, 2)
    dx, dy, dz = part(other, 0), part(other, 1), part(other, 2)
    if not (are_small(x, y, z) and are_small(dx, dy, dz)):
        return None
    x, y, z = x + sign * dx, y + sign * dy, z + sign * dz
    # The step of a hex direction has no third part.
    return new_cell(type(cell), size_of(cell), x, y, -x - y if is_cube else z)


def _product(cell: Any, factor: Any) -> Any:
    """``cell * factor``, or None unless both are small."""
    if not (has_slots(cell) and is_int_below(factor, _LIMIT)):
        return None
    x, y, z, times = part(cell, 0), part(cell, 1), part(cell, 2), value_of(factor)
    if not are_small(x, y, z):
        return None
    return new_cell(type(cell), size_of(cell), times * x, times * y, times * z)


def _by_method(left: Any, right: Any, name: str, reflected_name: str) -> Any:
    """Call the method behind a slot. Python calls one slot for a coordinate on either side."""
    return getattr(left, name)(right) if has_slots(left) else getattr(right, reflected_name)(left)
