"""Input that is rare but right, and errors that no other test reaches."""

import numpy as np
import pytest

from gridgeom import Grid, ParseError, filters, hex, sight, square
from tests.support import HEX, SQUARE, VOXEL

ROW = Grid([[1, 2, 3]])
HOLE = Grid([[1, 2, 3]], mask=[[True, False, True]])


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "axis", lambda: VOXEL.origin.rotate(90, "w")),
        (ValueError, "does not visit", lambda: SQUARE.origin.walk("e").index((5, 5))),
        (ValueError, "finite", lambda: square.Layout().bin([(0, 0)], weights=[np.nan])),
        (ValueError, "zero", lambda: ROW.ray((0, 0), [0, 0])),
        (ValueError, "offset", lambda: HEX.origin.step((1, -1, 0), directions=hex.FlatDirection)),
        (TypeError, "one cell", lambda: Grid.from_cells({((0, 0), (1, 0)): 5})),
        (TypeError, "crop.*Box", lambda: ROW[0:1, 0:2]),
        (TypeError, "crop.*Box", lambda: ROW.get(np.s_[0, :])),
        (TypeError, "crop.*Box", lambda: ROW.__setitem__(..., 0)),
        (IndexError, "is a missing cell", lambda: HOLE[1, 0]),
        (IndexError, "is a missing cell", lambda: HOLE[[(0, 0), (1, 0)]]),
        (TypeError, "directions takes", lambda: ROW.neighbors((0, 0), directions=4)),
        (TypeError, "directions takes", lambda: SQUARE.origin.neighbors(directions=4)),
        (TypeError, "one number", lambda: sight.field_of_view(ROW > 0, (0, 0), radius=[2, 3])),
        (TypeError, "one number", lambda: HEX.origin.disk(np.array([2, 3]))),
        (TypeError, "sum to 0.*from_axial", lambda: HEX.origin + (1, 2)),  # noqa: RUF005
        (ParseError, "limit", lambda: Grid.from_text(f'"{"a" * 200_000}",b', sep=",")),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


def test_other_forms_of_values():
    assert ROW.isin(np.array([[1], [3]])).find_all(True) == [(0, 0), (2, 0)]
    assert ROW.ray_coords((0, 0), "e", until=iter([3])) == [(0, 0), (1, 0)]
    assert square.batch.scale((1, 2), iter([2])).tolist() == [[2, 4]]
    assert square.batch.add(np.array([[True, False]]), (1, 1)).tolist() == [[2, 1]]
    assert (square.SquareCoord(7, 9) % np.array([4, 5])).tolist() == [3, 4]
    assert filters.weighted_sum(ROW / 2, {"e": 0.0}).array.tolist() == [[0, 0, 0]]
    means = square.Layout().bin_grid([(0, 0), (0, 0)], [np.nan, 4], statistic="mean")
    assert means[0, 0] == 4
