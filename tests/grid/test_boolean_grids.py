"""A boolean grid is a map of all its cells, and stands for its true ones. Doubt is refused."""

import copy
import pickle
import pprint
from collections.abc import Set

import numpy as np
import pytest
from hypothesis import given, strategies as st
from matplotlib.figure import Figure
from scipy import ndimage

from gridgeom import Grid, sight
from tests.grid import test_missing_cells as every_call
from tests.support import grids_of, lattice_of, on_every_grid_kind, python, required

WALLS = Grid.from_text("#.\n##") == "#"


@on_every_grid_kind
@given(data=st.data())
def test_a_call_answers_only_if_both_meanings_agree(kind, data):
    grid = data.draw(grids_of(kind, st.booleans()) | grids_of(kind, st.just(True)))
    every = [cell for cell, _ in grid.items()]
    true = [cell for cell, flag in grid.items() if flag]
    for call in len, list, set, sorted:
        if every == true:
            assert call(grid) == call(every)
        else:
            with pytest.raises(TypeError, match="true cells"):
                call(grid)
    for cell in every[0].disk(1):
        for form in cell, tuple(cell), list(cell), np.array(cell):
            if grid.get(cell) is False:
                with pytest.raises(TypeError, match="exists but is false"):
                    form in grid  # noqa: B015
            else:
                assert (form in grid) is grid.get(cell, False)


@on_every_grid_kind
@given(data=st.data())
def test_the_keys_are_those_of_a_dict(kind, data):
    grid = data.draw(grids_of(kind, st.booleans(), wrap=st.none()))
    keys, table = grid.keys(), dict(grid.items())
    near = set(data.draw(lattice_of(grid).cells(radius=5)).disk(2))
    assert isinstance(keys, Set)
    assert (len(keys), list(keys), list(keys)) == (len(table), list(table), list(table))
    assert [cell in keys for cell in near] == [cell in table for cell in near]
    assert (keys & near, keys - near, near | keys) == (
        table.keys() & near,
        table.keys() - near,
        near | table.keys(),
    )
    assert keys == table.keys()
    assert grid[keys].tolist() == list(table.values())
    assert dict(grid) == table


def test_no_wall_and_no_hidden_cell_is_found_by_mistake():
    seen = sight.field_of_view(Grid.from_text(".#.") == ".", (0, 0))
    assert ((0, 0) in seen, (9, 9) in seen) == (True, False)
    for call in lambda: any(Grid.from_text("....") == "#"), lambda: (2, 0) in seen:
        with pytest.raises(TypeError):
            call()


@pytest.mark.parametrize("kind", every_call.KINDS)
def test_no_function_is_in_doubt_about_a_boolean_grid(kind):
    grid = every_call.KINDS[kind](every_call.PLACES == 0)
    # A Series has one axis, so it takes no grid of any type.
    theirs = [each.replace(", pd.Series(g).to_numpy()", "") for each in every_call.THEIRS]
    for call in [*every_call.OURS.values(), *theirs]:
        errors = [each for each in every_call.results(call, grid) if isinstance(each, str)]
        assert not [each for each in errors if "true cells" in each or "is false" in each], call


def test_other_libraries_take_a_boolean_grid():
    array = WALLS.array
    assert np.array([WALLS, WALLS]).tolist() == np.stack([WALLS, WALLS]).tolist()
    assert np.arange(4).reshape(2, 2)[WALLS].tolist() == [0, 2, 3]
    np.testing.assert_array_equal(WALLS, array)
    np.testing.assert_array_equal(ndimage.label(WALLS)[0], array)
    np.testing.assert_array_equal(Figure().subplots().imshow(WALLS).get_array(), array)
    assert pickle.loads(pickle.dumps(WALLS)) == copy.deepcopy(WALLS) == copy.copy(WALLS) == WALLS
    assert pprint.pformat([WALLS]) == f"[{WALLS!r}]"
    assert "<svg" in WALLS._repr_html_()
    assert required("pandas").DataFrame(WALLS).to_numpy().tolist() == array.tolist()


def test_pytest_reports_on_boolean_grids(tmp_path):
    (tmp_path / "test_it.py").write_text("""
from gridgeom import Grid
def test_it():
    assert Grid([[True, False]]) == Grid([[False, False]])
""")
    _, output, _ = python(
        "-m", "pytest", "-vv", "-p", "no:cacheprovider", cwd=tmp_path, PYTEST_ADDOPTS=""
    )
    assert "AssertionError" in output
    assert "TypeError" not in output
    assert "representation of details failed" not in output
