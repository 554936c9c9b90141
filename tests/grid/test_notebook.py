"""A grid in a notebook. Pillow reads its pictures back."""

import base64
import io
import re

import numpy as np
import pytest
from PIL import Image

from gridgeom import Grid, HexGrid


def pixels_of(grid):
    (data,) = re.findall('base64,(.*?)"', grid._repr_html_())
    return np.array(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGBA")).astype(int)


def opacities_of(grid):
    return [int(each, 16) for each in re.findall('fill="#3182db(..)"', grid._repr_html_())]


def test_small_masks_and_numbers_are_shaded():
    false, true = opacities_of(Grid([[False, True]]))
    assert false < true
    numbers = Grid([[-1e308, 0, 1e308, 5, np.nan]], mask=[[True, True, True, False, True]])
    assert opacities_of(numbers) == [false, (false + true) / 2, true]
    assert opacities_of(Grid([[np.inf]])) == []


def test_a_large_grid_is_a_picture_of_its_values():
    values = np.add.outer(np.arange(30), np.arange(50))
    opacity = pixels_of(Grid(values, mask=values != 1))[..., 3]
    assert ((opacity == 0) == (values == 1)).all()
    assert np.corrcoef(opacity[values != 1], values[values != 1])[0, 1] > 0.99


@pytest.mark.parametrize("side", [40, 1000])
def test_a_picture_is_small_even_for_noise(side):
    assert len(Grid(np.random.default_rng(0).random((side, side)))._repr_html_()) < 60_000


@pytest.mark.parametrize("scheme", ["odd-r", "even-r", "odd-q", "even-q"])
def test_a_picture_of_hexes_pushes_the_lines_that_the_scheme_does(scheme):
    is_drawn = pixels_of(HexGrid.full(30, 30, 1, scheme=scheme))[..., 3] > 0
    starts = is_drawn[:2, 0] if scheme.endswith("r") else is_drawn[0, :2]
    assert starts.tolist() == [scheme.startswith("odd"), scheme.startswith("even")]


def test_a_large_grid_of_few_symbols_has_a_key_that_stays_text():
    maze = Grid(np.where(np.eye(30), "<b>", "."))
    colors = pixels_of(maze)
    assert ((colors == colors[0, 0]).all(axis=2) == np.eye(30)).all()
    assert "&lt;b&gt;" in maze._repr_html_()


def test_a_large_grid_of_many_letters_shows_its_corner():
    html = Grid([list("abcdefghijklmnopqrstuvwxyz")] * 30)._repr_html_()
    assert (html.count("<polygon"), "top left 24x24" in html) == (24 * 24, True)
