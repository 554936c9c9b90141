"""The compiled walk of a trie finds what the numpy one finds."""

import numpy as np
import pytest

from gridgeom import search
from gridgeom.search import _trie
from tests.support import assert_both_ways_agree, on_every_plane_kind, random_grid


@on_every_plane_kind
@pytest.mark.parametrize("choices", [["a", "b"], ["a", "b", "ab"]])
def test_many_words(kind, choices, monkeypatch):
    monkeypatch.setattr(_trie, "_BATCH", 5)
    random = np.random.default_rng(0)
    words = ["".join(random.choice(["a", "b"], random.integers(1, 11))) for _ in range(30)]
    for _ in range(3):
        grid = random_grid(kind, random, choices, most=12)

        def work(grid=grid):
            return [each.starts for each in search.find_words(grid, words).values()]

        assert_both_ways_agree(work, _trie)
