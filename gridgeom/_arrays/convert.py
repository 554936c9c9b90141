"""Converting and checking the arrays that users pass in, and handing arrays to the kernels.

Byte order, alignment and the byte that stands for true mean nothing to numpy's own operations, so
an array keeps them, and is not copied, until a kernel needs its memory.
"""

import sys
from collections.abc import Sequence
from itertools import chain
from numbers import Number
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Bools: TypeAlias = NDArray[np.bool_]

_PLAIN_NUMBERS = {int, float}


def real(array: Array) -> Array:
    if array.dtype.kind not in "iufb":
        raise TypeError(f"expected real numbers, not an array of {array.dtype}")
    return array


def as_array(values: object) -> Array:
    """A plain array of the values, none of which may be masked or missing."""
    array, missing = with_missing(values)
    if missing is not None:
        raise TypeError(
            "some values are masked or missing, and would be read as if they were not; drop them, "
            "or replace them with array.filled(value) or column.fillna(value)"
        )
    return array


def with_missing(values: Any) -> tuple[Array, Bools | None]:
    """A plain array of the values, and where numpy masks them or pandas has NA, if anywhere."""
    if type(values) is np.ndarray:
        return values, None
    missing = None
    if type(values) in (list, tuple) and _PLAIN_NUMBERS.issuperset(map(type, values)):
        array = np.array(values)
    elif is_masked(values):
        array = np.asarray(values.data)
        missing = np.ma.getmaskarray(values)
    elif _is_pandas(type(values)):
        array, missing = _from_pandas(values)
    elif isinstance(values, (list, tuple)) and _may_hide_gaps(values):
        parts = [with_missing(each) for each in values]
        array = np.array([part for part, _ in parts])
        missing = np.array(
            [np.zeros(part.shape, bool) if gaps is None else gaps for part, gaps in parts]
        )
    else:
        array = np.asarray(values)
    if missing is None or not missing.any():
        return array, None
    return array, missing


def is_masked(values: object) -> bool:
    # numpy imports this module on first use. Until then there are no masked arrays.
    return "numpy.ma" in sys.modules and isinstance(values, np.ma.MaskedArray)


def magnitude(values: int | Array) -> int:
    """The greatest absolute value, as a Python int, or 0 if there are no values."""
    if isinstance(values, int):
        return abs(values)
    if not values.size:
        return 0
    least, greatest = extremes_of(values)
    return max(int(greatest), -int(least))


def extremes_of(values: Array) -> tuple[Any, Any]:
    """The least and the greatest item, of which there must be one. A NaN is both."""
    # A reduction takes microseconds to start. argmin does not, but may copy the array.
    if values.size <= 4096:
        return values.item(values.argmin()), values.item(values.argmax())
    return values.min(), values.max()


def common_type(*arrays: Array) -> np.dtype[Any]:
    """The type that numpy would join numbers in, or object if that would round some integer."""
    dtype = np.result_type(*arrays)
    if dtype.kind in "fc":
        exact_up_to = 2 ** (np.finfo(dtype).nmant + 1)
        if any(each.dtype.kind in "iu" and magnitude(each) > exact_up_to for each in arrays):
            return np.dtype(object)
    return dtype


def array_of(values: list[Any]) -> Array:
    """A 1-D array of the values, of objects if numpy would have to change some."""
    if all(isinstance(value, (Number, np.bool_)) for value in values):
        array = np.array(values)
        if array.dtype.kind != "f" or _are_exact_as_floats(values):
            return array
    elif all(isinstance(value, str) for value in values):
        return np.array(values)
    return np.fromiter(values, dtype=object, count=len(values))


def _are_exact_as_floats(numbers: list[Any]) -> bool:
    return all(
        isinstance(number, (float, np.floating)) or float(number) == int(number)
        for number in numbers
    )


def _is_pandas(kind: type) -> bool:
    return "pandas" in sys.modules and hasattr(kind, "isna") and hasattr(kind, "to_numpy")


def _may_hide_gaps(items: Sequence[Any]) -> bool:
    """Whether nested lists hold masked arrays or pandas columns, whose gaps numpy would drop."""
    types = set(map(type, items))
    if types and all(issubclass(kind, (list, tuple)) for kind in types):
        return _may_hide_gaps(list(chain.from_iterable(items)))
    return any(hasattr(kind, "filled") or _is_pandas(kind) for kind in types)


def _from_pandas(values: Any) -> tuple[Array, Bools | None]:
    """A column or a table. What pandas counts as NA is missing, except in a plain float column."""
    dtypes = set(values.dtypes) if values.ndim == 2 else {values.dtype}
    if len(dtypes) <= 1 and all(map(_is_plain_number, dtypes)):
        return np.asarray(values), None
    if values.ndim == 2:
        columns = [column for _, column in values.items()]
    else:
        columns = [sys.modules["pandas"].Series(values)]

    gaps = np.stack([_gaps_in(column) for column in columns], axis=-1)
    columns = [column[~gaps[:, place]] for place, column in enumerate(columns)]
    arrays = [_as_numpy(column) for column in columns]
    joined = np.zeros(gaps.shape, _type_of_table(arrays))
    for place, (column, array) in enumerate(zip(columns, arrays, strict=True)):
        # numpy would turn a date into an integer to store it as an object.
        stored = column.to_numpy(object) if joined.dtype == object else array
        if len(stored):
            joined[~gaps[:, place], place] = stored
    return joined.reshape(values.shape), gaps.reshape(values.shape)


def _is_plain_number(dtype: object) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "biufc"


def _gaps_in(column: Any) -> Bools:
    if _is_plain_number(column.dtype):
        return np.zeros(len(column), bool)
    return np.asarray(column.isna())


def _as_numpy(column: Any) -> Array:
    """The values of a column that has no NA. pandas holds text as Python objects."""
    array = np.asarray(column)
    return array_of(array.tolist()) if array.dtype == object else array


def _type_of_table(columns: list[Array]) -> np.dtype[Any]:
    # Empty columns do not affect the type, unless they are all empty.
    columns = [column for column in columns if len(column)] or columns
    kinds = {column.dtype.kind for column in columns}
    is_alike = len(kinds) == 1 or kinds <= set("iuf")
    return common_type(*columns) if is_alike else np.dtype(object)


def as_buffer(array: Array, dtype: DTypeLike) -> Any:
    """The items as a flat memoryview in this machine's format, copied only if they must be."""
    flat = np.ascontiguousarray(array, dtype).ravel()
    if not flat.flags.aligned:
        flat = flat.copy()
    return flat.view(dtype).data


def as_ones(flags: Bools) -> NDArray[np.uint8]:
    """A copy with 1 for each true cell. Pillow, for one, writes true as 255."""
    return np.not_equal(flags.view(np.uint8), 0, order="C").view(np.uint8)
