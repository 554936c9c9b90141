"""Comparing a grid with a value or another grid, and asking which cells hold some text."""

import copy
import math
import operator

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import Grid
from gridgeom.square import Direction
from tests.support import grids_of, on_every_grid_kind

LETTERS, WORDS = Grid.from_text("S.E"), Grid([["sea", "sand", "sea"]])


@on_every_grid_kind
@pytest.mark.parametrize("compare", [operator.eq, operator.ne])
@given(data=st.data(), values=st.sampled_from([[1, 2], [0.5, 2.0], ["a", "#"], [True, False]]))
def test_a_value_is_compared_with_each_cell(kind, compare, data, values):
    grid = data.draw(grids_of(kind, st.sampled_from(values)))
    expected = {cell: compare(held, values[1]) for cell, held in grid.items()}
    for value in (values[1], np.array(values)[1]):
        for found in (compare(grid, value), compare(value, grid)):
            assert (type(found), dict(found)) == (type(grid), expected)


def test_comparing_is_exact_and_finds_what_find_all_does():
    assert np.sum(Grid([[1, 2]]) == 2) == 1
    assert not (Grid([[2**53 + 1]]) == 2.0**53).any()
    assert not (Grid(np.uint8([[44]])) == 300).any()
    assert (Grid([[1, math.nan]]) == math.nan).find_all(True) == [(1, 0)]
    arrows = Grid.from_text("^>").map({"^": Direction.N, ">": Direction.E})
    assert (arrows == Direction.E).find_all(True) == [(1, 0)]
    with pytest.raises(TypeError, match="holds text"):
        operator.eq(Grid.from_text("12"), 2)


def test_two_grids_are_compared_whole():
    a, b = Grid([[1, 2]]), Grid([[1, 3]])
    assert [a == b, a != b, a == a.copy(), operator.eq(a, None)] == [False, True, True, False]
    assert a.with_array(np.equal(a, b)) == Grid([[True, False]])


@pytest.mark.parametrize("function", [operator.and_, operator.or_, operator.xor])
@pytest.mark.parametrize("answer", [True, False, -1, -2])
def test_the_answer_for_whole_grids_cannot_pass_for_a_grid(function, answer):
    for sides in ((Grid([[True]]), answer), (answer, Grid([[True]]))):
        with pytest.raises(TypeError, match=r"np\.equal"):
            function(*sides)
    assert function(Grid([[3]]), -2) == Grid([[function(3, -2)]])


def test_a_boolean_grid_has_no_truth_value():
    with pytest.raises(ValueError, match=r"any\(\).*all\(\)"):
        bool(LETTERS.isin("x"))
    assert Grid([[0]])


def test_a_copy_has_cells_of_its_own():
    grid = Grid([[1, 2]])
    copy.copy(grid)[0, 0] = 9
    assert grid == copy.copy(grid) == Grid([[1, 2]])


@pytest.mark.parametrize("ask", [Grid.find, Grid.find_all, Grid.count, operator.eq, operator.ne])
def test_several_letters_are_no_value_in_a_grid_of_letters(ask):
    with pytest.raises(ValueError, match=r"isin\('SE'\).*find_word"):
        ask(LETTERS, "SE")


def test_a_string_is_a_word_in_a_grid_of_words():
    assert WORDS.isin("sea").find_all(True) == WORDS.find_all("sea") == [(0, 0), (2, 0)]
    assert WORDS.find_along((0, 0), "e", "sea") == (2, 0)
    assert WORDS.slide("w", "sea", "sand") == Grid([["sea", "sea", "sand"]])
    assert WORDS.find("rock") is None


def test_a_string_that_could_be_a_word_or_letters_is_refused():
    mixed = Grid([["sea", "s", "a"]])
    for call in (mixed.isin, lambda values: mixed.ray((0, 0), "e", until=values)):
        with pytest.raises(ValueError, match=r"\['sea'\].*list\('sea'\)"):
            call("sea")
    assert (mixed.isin(["sea"]).count(True), mixed.isin(list("sea")).count(True)) == (1, 2)
