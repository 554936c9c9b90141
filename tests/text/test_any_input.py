"""Whatever a reader is given, the result is a value or a ParseError."""

import io
import pickle

import pytest
from hypothesis import given, settings, strategies as st

from gridgeom import Grid, HexGrid, ParseError, Walk, read_text
from gridgeom.hex import PointyDirection
from gridgeom.search import Pattern, Puzzle, read_puzzle
from tests.support import HEX, SQUARE

PIECES = [*'ab nesUL019-.,;|"\t\r:·?é\u0301\u200dİß²', "\n", "\n", "a,b", "AB\n", "inf", "Words"]
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
files = st.binary() | texts.map(str.encode) | st.binary().map(b"\xff\xfe".__add__)

READERS = {
    "text": Grid.read,
    "padded": lambda file: Grid.read(file, fill="."),
    "packed": lambda file: Grid.read(file, sep=""),
    "literal": lambda file: Grid.read(file, literal=True, fill=".", comment="a"),
    "literal fields": lambda file: Grid.read(file, literal=True, sep=";", skip=1),
    "steered": lambda file: SQUARE.origin.walk(read_text(file), heading="n"),
    "commas": lambda file: Grid.read(file, sep=","),
    "int": lambda file: Grid.read(file, dtype=int, fill=0),
    "float": lambda file: HexGrid.read(file, "odd-r", dtype=float),
    "puzzle": read_puzzle,
    "pattern": lambda file: Pattern.from_text(read_text(file)),
    "square": lambda file: SQUARE.origin.walk(read_text(file)),
    "flat": lambda file: HEX.origin.walk(read_text(file) * 30),
    "pointy": lambda file: HEX.origin.walk(read_text(file), directions=PointyDirection),
}


@pytest.mark.parametrize("reader", READERS)
@settings(max_examples=4 * settings.default.max_examples)
@given(data=files)
def test_a_value_or_a_parse_error(reader, data):
    try:
        result = READERS[reader](io.BytesIO(data))
    except ParseError as error:
        result = pickle.loads(pickle.dumps(error))
        assert min(result.line, result.column) >= 1
        assert "\n" not in str(result)
    assert isinstance(result, (Grid, HexGrid, Puzzle, Pattern, Walk, ParseError))
