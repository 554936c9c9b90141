"""The ways in which people and programs save the same lines."""

import codecs
import io
import unicodedata

from hypothesis import strategies as st

ENCODINGS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
]


@st.composite
def saved(draw, lines):
    """An open file that holds the lines."""
    end = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    between = end * draw(st.sampled_from([1, 1, 2]))
    text = end * draw(st.integers(0, 2)) + between.join(lines) + end * draw(st.integers(0, 3))
    mark, encoding = draw(st.sampled_from(ENCODINGS))
    form = draw(st.sampled_from(["NFC", "NFD"]))
    return io.BytesIO(mark + unicodedata.normalize(form, text).encode(encoding))


@st.composite
def separated(draw, rows):
    """Lines with a separator between cells, as a spreadsheet might write them."""
    sep = draw(st.sampled_from([" ", "\t", ",", ";", "|", ", ", " | ", "  "]))
    quote = draw(st.sampled_from(["", '"']))
    width = draw(st.sampled_from([0, 0, 6]))
    ending = draw(st.sampled_from(["", sep, " "]))
    return [sep.join(f"{quote}{c}{quote}".rjust(width) for c in row) + ending for row in rows]


def tables(cells, least=1):
    def of_width(width):
        row = st.lists(cells, min_size=width, max_size=width)
        return st.lists(row, min_size=least, max_size=5)

    return st.integers(least, 5).flatmap(of_width)
