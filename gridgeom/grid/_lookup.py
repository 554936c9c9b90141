"""Finding cells by their values, and turning values into others."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Ints, array_of, as_array
from gridgeom._arrays.letters import composed, letters
from gridgeom._arrays.values import distinct, equal_to
from gridgeom._lattice.compass import Compass
from gridgeom._limits import COORD_BYTES, check_size, get_size_limit
from gridgeom.grid._stored import Stored

# A search goes through the grid in bands of whole rows, of about this many cells each.
_BAND = 1 << 18


def existing(grid: Stored, found: Bools) -> Bools:
    return found if grid._exists is None else found & grid._exists


def _existing_values(grid: Stored) -> Array:
    return grid._array.ravel() if grid._exists is None else grid._array[grid._exists]


def holding(grid: Stored, value: object) -> Iterator[tuple[int, Bools]]:
    """For each band of rows: the flat index of its first cell, and which cells hold the value."""
    array = grid._array
    exists = grid._exists
    is_found = False
    is_word = _is_word(value)
    for band in bands(array):
        found = equal_to(array[band], value)
        if exists is not None:
            found &= exists[band]
        if is_word and not is_found:
            is_found = bool(found.any())
        yield band.start * array[0].size, found

    # A word that is sought in a grid of single characters is a mistake, and not merely absent.
    if is_word and not is_found and _holds_any_letter(grid, value) and not _has_words(grid):
        raise ValueError(
            f"each cell holds one character, so none is {value!r}; for any of those "
            f"characters, use grid.isin({value!r}), and for the word, search.find_word"
        )


def cells_equal_to(grid: Stored, value: object) -> Bools:
    check_size(grid._array.size, "the grid")
    return np.concatenate([found for _, found in holding(grid, value)])


def places_of(grid: Stored, value: object) -> Ints:
    """The flat indices of the cells that hold a value, if their coordinates fit the limit."""
    if grid._array.size * COORD_BYTES > get_size_limit():
        _check_count((found for _, found in holding(grid, value)), COORD_BYTES)
    places = [first + np.flatnonzero(found) for first, found in holding(grid, value)]
    return np.concatenate(places)


def bands(array: Array) -> Iterator[slice]:
    rows = max(_BAND // array[0].size, 1)
    return (slice(top, top + rows) for top in range(0, len(array), rows))


def _check_count(parts: Iterable[Bools], bytes_each: int) -> None:
    """Refuse too many true cells as soon as that many have been counted."""
    count = 0
    for part in parts:
        count += int(np.count_nonzero(part))
        check_size(count * bytes_each, "the list of cells")


def among(array: Array, values: Any) -> Bools:
    """Where an array holds any of the values. A string is its characters."""
    check_size(array.size, "the grid")
    if type(values) is range and values.step == 1 and array.dtype.kind in "iu":
        within: Bools = (array >= values.start) & (array < values.stop)
        return within
    if isinstance(values, str):
        wanted: Iterable[object] = letters(composed(values))
    elif hasattr(values, "shape"):
        wanted = as_array(values).ravel().tolist()
    elif isinstance(values, Iterable) and not isinstance(values, Compass):
        wanted = values
    else:
        wanted = [values]
    found = np.zeros(array.shape, dtype=bool)
    for value in wanted:
        found |= equal_to(array, value)
    return found


def word_or_letters(grid: Stored, values: object) -> object:
    """The values for ``among``. In a grid of words, a string is one word and not its characters."""
    if grid._array.dtype == "U1" or not _is_word(values) or not _has_words(grid):
        return values
    if _holds_any_letter(grid, values):
        raise ValueError(
            f"this grid holds both words and single characters, so {values!r} could be either; "
            f"pass [{values!r}] for the word, or list({values!r}) for its characters"
        )
    return [values]


def _is_word(value: object) -> bool:
    return isinstance(value, str) and len(letters(composed(value))) > 1


def _has_words(grid: Stored) -> bool:
    if grid._array.dtype == "U1":
        return False
    values = _existing_values(grid).tolist()
    texts = {each for each in values if isinstance(each, str)}
    return any(map(_is_word, texts))


def _holds_any_letter(grid: Stored, word: object) -> bool:
    return bool(existing(grid, among(grid._array, word)).any())


def mapped(grid: Stored, table: Any, default: object) -> Array:
    """The array of ``grid.map``. Each distinct value is looked up only once."""
    array = grid._array
    check_size(array.size * 8, "the grid")
    values, value_of_cell = distinct(_existing_values(grid))
    table = _as_dict(table, values, default)

    # The entries are numbered in the table's order, and the default comes after them.
    default_entry = len(table)
    entry_of_key = {_key(key): entry for entry, key in enumerate(table)}
    entries = [entry_of_key.get(_key(value), default_entry) for value in values]
    outputs = list(table.values())
    if default is not None:
        outputs.append(default)
    elif default_entry in entries:
        lacking = values[entries.index(default_entry)]
        raise KeyError(f"the table lacks {lacking!r}; add it, or pass default=")

    # The type comes from the whole table, so that it is the same whichever values appear.
    choices = array_of(outputs)
    check_size(array.size * choices.itemsize, "the grid")
    result = np.zeros(array.shape, choices.dtype)
    replacements = choices[np.array(entries, dtype=np.int64)]
    new_values = replacements[value_of_cell]
    if grid._exists is None:
        result[...] = new_values.reshape(array.shape)
    else:
        result[grid._exists] = new_values.reshape(-1)
    return result


def _as_dict(table: Any, values: list[Any], default: object) -> dict[Any, Any]:
    """A mapping, a sequence, or a function's results for the values, as a dict."""
    if callable(table):
        if default is not None:
            raise ValueError("a function maps every value, so default= has no use")
        return {value: table(value) for value in values}
    if hasattr(table, "items"):
        return dict(table.items())
    if hasattr(table, "shape"):
        table = as_array(table).tolist()
    return dict(enumerate(table))


def _key(value: Any) -> Any:
    """The one form of a value that has several: NaN, or a letter with an accent."""
    if isinstance(value, str):
        return composed(value)
    return value if value == value else np.nan


def check_needs_no_fill(grid: Stored) -> None:
    """Zero is the right value for a missing count and the wrong one for a height."""
    if grid._exists is not None and grid._array.dtype.kind in "iufc":
        raise TypeError(
            "this grid of numbers has missing cells, so say what they count as: pass fill=0 for "
            "counts, or fill=np.nan for measurements such as heights"
        )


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


def chosen(grid: Stored, *, bytes_each: int = 0) -> Bools:
    """The cells that a grid stands for: a boolean grid's true ones, and all of any other.

    They must be few enough for a result that takes ``bytes_each`` for every one.
    """
    if grid._array.dtype == bool:
        found = existing(grid, grid._array)
    elif grid._exists is None:
        found = np.broadcast_to(True, grid._array.shape)
    else:
        found = grid._exists
    if found.size * bytes_each > get_size_limit():
        _check_count((found[band] for band in bands(found)), bytes_each)
    return found


def check_not_flags(cells: object, name: str) -> None:
    """Refuse a grid of 0s and 1s. It stands for all its cells, but its 1s could be meant."""
    if isinstance(cells, Stored) and cells._array.dtype.kind in "iuf":
        values = _existing_values(cells)
        ones = np.count_nonzero(values == 1)
        if 0 < ones < values.size and ones == np.count_nonzero(values):
            raise not_boolean(cells, name)


def not_boolean(cells: Stored, name: str) -> TypeError:
    return TypeError(
        f"{name} is a grid of {cells._array.dtype}, which stands for all its cells, whatever they "
        "hold; to choose some, pass a boolean grid, such as grid == 1, and for all, grid.keys()"
    )
