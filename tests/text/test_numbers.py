"""numpy's reading of plain numbers gives what the general reader gives."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from gridgeom import Grid, ParseError
from gridgeom._text import table

PLAIN = st.integers(-300, 300).map(str) | st.sampled_from(["0", "-0", "+7", "007", "-9999", " 5 "])
ODD = st.sampled_from(
    [
        *["", " ", "-", "1-2", "+-1", "1 2", "1_0", "0x1", "#", "nan", "inf", '"3"', "1,5", "\t4"],
        *["1.", ".5", ".", "1.0", "1e2", "1E-400", "1e", "e5", "7e4", "1e39", "1e999", "-9999.0"],
        *[str(2**63 - 1), str(2**63), str(10**18 - 1), "0" * 30, "0.1234567890123456789012"],
    ]
)


@st.composite
def tables(draw):
    cells = draw(st.sampled_from([PLAIN, PLAIN | st.floats(-9, 9).map(repr)]))
    width, height = draw(st.integers(1, 3)), draw(st.integers(1, 3))
    rows = [[draw(cells) for _ in range(width)] for _ in range(height)]
    if draw(st.booleans()):
        rows[draw(st.integers(0, height - 1))][draw(st.integers(0, width - 1))] = draw(ODD)
    text = "\n".join(map(draw(st.sampled_from([",", ", ", ";", "\t", " "])).join, rows))
    return draw(st.sampled_from(["", "", "Heights\n"])) + text


@pytest.mark.parametrize("dtype", [int, "u1", "u8", ">i2", float, "f2", "f4"])
@settings(max_examples=2 * settings.default.max_examples)
@given(text=tables(), missing=st.sampled_from([None, None, -9999, 0, 0.5, "7", "NA", np.nan]))
def test_plain_numbers(dtype, text, missing):
    def read():
        try:
            grid = Grid.from_text(text, dtype=dtype, missing=missing)
        except (ParseError, ValueError) as error:
            return str(error)
        return grid.array.dtype, grid.array.shape, grid.array.tobytes(), grid.mask.tolist()

    fast = read()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(table, "plain_numbers", lambda *_: None)
        assert fast == read()


def test_plain_numbers_under_a_header():
    grid = Grid.from_text("Heights\n1, -9\n3, 4", dtype=int, missing=-9)
    assert dict(grid) == {(0, 0): 1, (0, 1): 3, (1, 1): 4}
