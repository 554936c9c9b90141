"""Finding cells by their values, and turning values into others."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools, as_array
from gridgeom._arrays.letters import composed, letters
from gridgeom._arrays.values import array_of, distinct, equal_to
from gridgeom._errors import warn
from gridgeom._lattice.compass import Compass
from gridgeom._limits import check_size
from gridgeom.grid._stored import Stored


def existing(grid: Stored, found: Bools) -> Bools:
    return found if grid._exists is None else found & grid._exists


def holding(grid: Stored, value: object) -> Bools:
    found = existing(grid, equal_to(grid._array, value))
    is_word = isinstance(value, str) and len(letters(composed(value))) > 1
    if is_word and not found.any() and not _has_words(grid._array):
        warn(
            f"each cell holds one character, so none is {value!r}; for any of those "
            f"characters, use grid.isin({value!r}), and for the word, search.find_word"
        )
    return found


def among(array: Array, values: Any) -> Bools:
    """Where an array holds any of the values. A string is its characters."""
    if isinstance(values, str):
        wanted: Iterable[object] = letters(composed(values))
    elif hasattr(values, "shape"):
        wanted = as_array(values).ravel().tolist()
    else:
        wanted = (
            values if isinstance(values, Iterable) and not isinstance(values, Compass) else [values]
        )
    found = np.zeros(array.shape, dtype=bool)
    for value in wanted:
        found |= equal_to(array, value)
    return found


def warn_if_one_word(array: Array, values: object) -> None:
    if not isinstance(values, str) or array.dtype == "U1" or len(letters(composed(values))) < 2:
        return
    if _has_words(array) and (equal_to(array, values).any() or not among(array, values).any()):
        warn(f"a string stands for its characters; for cells that hold the word, pass [{values!r}]")


def _has_words(array: Array) -> bool:
    if array.dtype == "U1":
        return False
    values = array.ravel().tolist()
    return any(len(letters(text)) > 1 for text in {v for v in values if isinstance(v, str)})


def mapped(grid: Stored, table: Any, default: object) -> Array:
    array, mask = grid._array, grid._exists
    check_size(array.size * 8, "the grid")
    values, numbers = distinct(array.ravel() if mask is None else array[mask])
    if callable(table):
        if default is not None:
            raise ValueError("a function maps every value, so default= has no use")
        table = {value: table(value) for value in values}
    elif hasattr(table, "items"):
        table = dict(table.items())
    else:
        table = dict(enumerate(as_array(table).tolist() if hasattr(table, "shape") else table))
    place_of = {_key(key): place for place, key in enumerate(table)}
    places = [place_of.get(_key(value), len(table)) for value in values]
    if default is None and len(table) in places:
        raise KeyError(
            f"the table lacks {values[places.index(len(table))]!r}; add it, or pass default="
        )
    # The type comes from the whole table, so that it is the same whichever values appear.
    choices = array_of([*table.values(), *([] if default is None else [default])])
    check_size(array.size * choices.itemsize, "the grid")
    result = np.zeros(array.shape, choices.dtype)
    picked = choices[np.array(places, dtype=np.int64)][numbers]
    result[... if mask is None else mask] = picked.reshape(array.shape if mask is None else -1)
    return result


def _key(value: Any) -> Any:
    """The one form of a value that has several: NaN, or a letter with an accent."""
    return composed(value) if isinstance(value, str) else value if value == value else np.nan


def check_boolean(grid: Stored, what: str) -> None:
    if grid._array.dtype != bool:
        raise TypeError(
            f"{what} must be a boolean grid, not one of {grid._array.dtype}; "
            "make one with grid.isin(values)"
        )


def flags(grid: Stored, what: str) -> Bools:
    """The cells of a grid that must be boolean, False where there is no cell."""
    check_boolean(grid, what)
    return existing(grid, grid._array)


def chosen(grid: Stored) -> Bools:
    """The cells that a grid stands for: a boolean grid's true ones, and all of any other."""
    if grid._array.dtype == bool:
        return existing(grid, grid._array)
    return np.broadcast_to(True, grid._array.shape) if grid._exists is None else grid._exists
