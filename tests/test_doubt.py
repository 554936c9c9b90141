"""A call with one plausible meaning gets it. One with two gets an error that says how to choose."""

import pytest

from gridgeom import square


def test_values_to_bin_need_a_statistic():
    with pytest.raises(ValueError, match='statistic="mean"'):
        square.Layout().bin_grid([(0, 0), (0, 0)], [3, 4])
    assert square.Layout().bin_grid([(0, 0), (0, 0)], [3, 4], statistic="count")[0, 0] == 2
