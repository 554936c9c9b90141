"""Windows packed straight into bits, against packing an array of flags."""

import numpy as np
import pytest

from gridgeom._arrays import bits
from tests.support import on_every_grid_kind, random_grid


@on_every_grid_kind
def test_the_bits_of_a_window(kind, monkeypatch):
    monkeypatch.setattr(bits, "_MANY_CELLS", 0)
    monkeypatch.setattr(bits, "_MANY_ROWS", 0)
    random = np.random.default_rng(0)
    for _ in range(5):
        frame = random_grid(kind, random, [0], most=40)._frame
        for window, _ in (pair for step in frame.lattice.steps for pair in frame.overlaps(step)):
            flags = np.zeros(frame.shape, dtype=bool)
            flags[window] = True
            assert np.array_equal(bits.pack_window(frame.shape, window), bits.pack(flags))


@pytest.mark.parametrize("shape", [(5, 128), (3, 4, 64)])
def test_the_bits_of_a_window_on_rows_of_whole_words(shape):
    window, flags = np.s_[:2, 1::2, 3:-1:2][-len(shape) :], np.zeros(shape, dtype=bool)
    flags[window] = True
    assert np.array_equal(bits.pack_window(shape, window), bits.pack(flags))
