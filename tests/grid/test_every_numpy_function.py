"""What lies under a missing cell changes no result of numpy's."""

import warnings
from functools import partial
from itertools import product

import numpy as np
import pytest
from numpy.testing import overrides

from gridgeom import Grid
from gridgeom.grid import _numpy

# One is a grid and the other its twin, which differs only in what its missing cell hides.
EXISTS = np.array([[True, True], [False, True]])
TWINS = [Grid([[1, 0], [hidden, 1]], mask=EXISTS) for hidden in (0, 3)]
OTHERS = [0, 1, None, np.arange(4), np.array([[1, 0], [1, 1]])]
# These read or write files, or return memory that was never set.
LEFT_OUT = "empty", "from", "genfrom", "load", "save"


def name_of(function):
    return f"{getattr(function, '__module__', 'numpy')}.{function.__name__}"


FUNCTIONS = sorted(
    (
        function
        for function in overrides.get_overridable_numpy_array_functions()
        if not function.__name__.startswith(LEFT_OUT)
    ),
    key=name_of,
)


def visible(result):
    if isinstance(result, (list, tuple)):
        return list(map(visible, result))
    if isinstance(result, Grid):
        return repr(list(result.values()))
    # This shows what lies under a masked array's mask too.
    is_numpy = isinstance(result, (np.ndarray, np.generic))
    return repr(np.asarray(result).tolist() if is_numpy else result)


def result_or_error(call, grid):
    with warnings.catch_warnings(action="ignore"):
        try:
            return visible(call(grid.copy()))
        except Exception as error:
            return type(error)


def leaks(call):
    return result_or_error(call, TWINS[0]) != result_or_error(call, TWINS[1])


def by_place(function, others, place, grid, **options):
    """Call a function with the grid among other arguments, and return what it may have changed."""
    others = [each.copy() if isinstance(each, np.ndarray) else each for each in others]
    return function(*others[:place], grid, *others[place:], **options), others


def by_name(function, others, name, grid):
    return function(*(np.copy(each) for each in others), **{name: grid})


def forms(function, most_others=2):
    """Calls with the grid in each place and under each name, and with each option beside it."""
    for count in range(most_others + 1):
        for others, place in product(product(OTHERS, repeat=count), range(count + 1)):
            yield partial(by_place, function, others, place)
    for name in _numpy._parameters(function)[1:]:
        for others in ([OTHERS[-1]], [OTHERS[-1], 1]):
            yield partial(by_name, function, others, name)
        for others, value in product(([], [1]), (1, True, -np.inf)):
            yield partial(by_place, function, others, 0, **{name: value})


def leaking(functions, **options):
    return {
        f"{name_of(function)}{call.args[1:]}{call.keywords}"
        for function in functions
        for call in forms(function, **options)
        if leaks(call)
    }


@pytest.mark.parametrize("share", range(4))
def test_every_function_that_numpy_lets_a_grid_override(share):
    assert len(FUNCTIONS) > 250
    assert not leaking(FUNCTIONS[share::4])


def test_every_ufunc_and_its_methods():
    ufuncs = sorted(overrides.get_overridable_numpy_ufuncs(), key=name_of)
    methods = "reduce", "accumulate", "reduceat", "outer", "at"
    assert not leaking(ufuncs, most_others=1)
    assert not leaking(getattr(each, name) for each in (np.add, np.maximum) for name in methods)


def test_the_check_finds_a_leak(monkeypatch):
    monkeypatch.setattr(_numpy, "_with_nan", lambda grid: grid.array)
    monkeypatch.setattr(_numpy, "_can_show_nan", lambda result: True)
    assert leaking([np.diff])
