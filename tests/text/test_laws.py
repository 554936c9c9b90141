"""Three laws that the reader of grids keeps, on files that other programs write."""

import csv
import io
import math
import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from gridgeom import Grid, ParseError
from tests.support import optional

# Each kind of table: its dtype, and what its cells are drawn from.
KINDS = {
    "letters": (str, "abXOé"),
    "integers": (int, [0, 1, 2, 3, 7, 12, -3, 250]),
    "floats": (float, [0.0, 1.0, 2.0, 1.5, -0.25, 1250.5]),
    "booleans": (bool, [True, False]),
    "a maze": (str, "##  .S"),
    "letters and spaces": (str, "XO  "),
    "separators": (str, 'a#,;|"'),
    "floats and NaN": (float, [1.0, 2.5, -3.0, math.nan, math.nan]),
}
PLAIN = ["letters", "integers", "floats", "booleans"]
many_cases = settings(max_examples=3 * settings.default.max_examples)


def with_csv(delimiter, quoting):
    def write(rows):
        file = io.StringIO()
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
        return file.getvalue()

    return write


def with_savetxt(delimiter, header=""):
    def write(rows):
        file, array = io.StringIO(), np.array(rows)
        fmt = {"U": "%s", "f": "%.18e"}.get(array.dtype.kind, "%d")
        is_text = array.dtype.kind == "U"
        np.savetxt(file, array, fmt=fmt, delimiter=delimiter, header="" if is_text else header)
        return file.getvalue()

    return write


def with_pandas(method, *, names=None, **options):
    def write(rows):
        columns = names and list(names[: len(rows[0])])
        return getattr(optional("pandas").DataFrame(rows, columns=columns), method)(**options)

    return write


def with_gdal(rows):
    rasterio, array = optional("rasterio"), np.array(rows)
    array = array.astype(np.float64 if array.dtype.kind == "f" else np.int32)
    profile = {"width": len(rows[0]), "height": len(rows), "count": 1, "dtype": array.dtype}
    place = rasterio.Affine(30, 0, 500, 0, -30, 900)
    with rasterio.MemoryFile(ext=".asc") as file:
        with file.open(driver="AAIGrid", transform=place, nodata=-9999, **profile) as raster:
            raster.write(array, 1)
        return file.read().decode()


BARE = {"header": False, "index": False}
# Each writer, and what it puts between cells.
WRITERS = {
    "csv": (with_csv(",", csv.QUOTE_MINIMAL), ","),
    "csv, semicolons": (with_csv(";", csv.QUOTE_MINIMAL), ";"),
    "csv, tabs": (with_csv("\t", csv.QUOTE_MINIMAL), "\t"),
    "csv, quoted": (with_csv(",", csv.QUOTE_ALL), ","),
    "savetxt": (with_savetxt(" "), " "),
    "savetxt, commas": (with_savetxt(","), ","),
    "savetxt, padded": (with_savetxt(", "), ", "),
    "savetxt, a title": (with_savetxt(" ", header="heights of the old survey"), " "),
    "to_csv": (with_pandas("to_csv", **BARE), ","),
    "to_csv, tabs": (with_pandas("to_csv", sep="\t", **BARE), "\t"),
    "to_string": (with_pandas("to_string", **BARE), " "),
    "GDAL": (with_gdal, " "),
}
NAMES = ["west", "mid", "east", "far"]
LABELED = {
    "to_csv, labels": (with_pandas("to_csv"), ","),
    "to_csv, named labels": (with_pandas("to_csv", names="abcd"), ","),
    "to_csv, a header": (with_pandas("to_csv", names=NAMES, index=False), ","),
    "to_string, labels": (with_pandas("to_string"), " "),
    "to_string, named labels": (with_pandas("to_string", names="abcd"), " "),
    "to_string, a header": (with_pandas("to_string", names=NAMES, index=False), " "),
}


def can_write(writer, kind):
    """GDAL writes numbers. A header over text is a row, and only CSV quotes a separator."""
    is_text = KINDS[kind][0] is str
    if is_text and (writer == "GDAL" or "a header" in writer):
        return False
    return kind != "separators" or "csv" in writer


def tables(kind, least=1):
    def of_width(width):
        row = st.lists(st.sampled_from(KINDS[kind][1]), min_size=width, max_size=width)
        return st.lists(row, min_size=least, max_size=4)

    return st.integers(min(least, 2), 4).flatmap(of_width)


def read(text, dtype, **options):
    """The rows, as text so that NaN equals itself; or the error."""
    try:
        return repr(Grid.from_text(text, dtype=dtype, **options).array.tolist())
    except ParseError as error:
        return error


def plain_tables_like(text, rows, sep):
    """The other tables that are written just as this one was, and which come before it."""
    lines = [line for line in text.splitlines() if line.strip()]
    if isinstance(rows[0][0], str):
        # Without quotes, a space among spaces or at the end of a line looks like no cell at all.
        if sep == " " or len(rows[0]) == 1:
            inner = text.splitlines()[text.splitlines().index(lines[0]) :] if lines else []
            while inner and not inner[-1].strip():
                inner.pop()
            width = max((len(line.rstrip()) for line in inner), default=0)
            yield [list(line[:width]) for line in inner]
            if any(" " in row for row in rows):
                yield [line.split() for line in lines]
    elif len(rows[0]) == 1 and all(line.strip().isdigit() for line in lines[-len(rows) :]):
        yield [list(map(int, line.strip())) for line in lines[-len(rows) :]]


EVERY_CASE = [
    (writer, kind) for writer in WRITERS | LABELED for kind in KINDS if can_write(writer, kind)
]


@pytest.mark.parametrize(("writer", "kind"), EVERY_CASE)
def test_what_a_real_writer_wrote_is_read_as_it_was_or_refused(writer, kind):
    (write, sep), dtype = (WRITERS | LABELED)[writer], KINDS[kind][0]
    counts = Counter()

    @many_cases
    @given(rows=tables(kind), names_sep=st.booleans())
    def check(rows, names_sep):
        text = write(rows)
        found = read(text, dtype, sep=sep if names_sep else None)
        is_refused = isinstance(found, ParseError)
        if not is_refused and found != repr(rows):
            assert "labels" not in writer or " " in np.ravel(rows)
            assert found in map(repr, plain_tables_like(text, rows, sep))
        if len(rows[0]) > 1 and not is_blank(rows):
            counts["written"] += 1
            counts["read"] += found == repr(rows)

    check()
    assert counts["read"] >= least_share_read(writer, kind) * counts["written"]
    assert counts["written"] > 10


def least_share_read(writer, kind):
    """Refusing would keep the law too, so a writer's ordinary files must all be read."""
    sep = (WRITERS | LABELED)[writer][1]
    if "labels" in writer:
        return 0
    if kind in PLAIN:
        return 1
    if kind == "floats and NaN":
        # pandas saves NaN as an empty cell, which needs a fill.
        return 0 if "to_csv" in writer else 1
    # With spaces between the cells, a picture of the same characters comes first.
    return 0 if sep == " " else 0.5 if kind == "separators" else 1


def is_blank(rows):
    return all(cell == " " or cell != cell for row in rows for cell in row)


TOKENS = [*"xS#.-?*_7", "NA", "nan", "err", "12km", "1.5", "-4", "1e3", "#N/A", "1-2", "(3)", "é"]


@pytest.mark.parametrize("kind", PLAIN[:3])
@pytest.mark.parametrize("sep", ["", ",", ";", "\t", " ", "|"])
@pytest.mark.parametrize("fill", [False, True])
@many_cases
@given(data=st.data())
def test_damage_never_changes_a_grids_shape(kind, sep, fill, data):
    dtype, rows = KINDS[kind][0], data.draw(tables(kind, least=3))
    rows = [[str(cell)[-1] if sep == "" else str(cell) for cell in row] for row in rows]
    undamaged = Grid.from_text("\n".join(map(sep.join, rows)), dtype=dtype)
    assert undamaged.array.shape == np.shape(rows)
    tokens = st.sampled_from([token for token in TOKENS if sep or len(token) == 1])
    y = data.draw(st.sampled_from([0, 0, 1, -1]))
    places = range(len(rows[0]))
    for x in data.draw(st.sampled_from([places, *([x] for x in places)])):
        rows[y][x] = data.draw(tokens)
    is_header = dtype is not str and y == 0 and all(cell.isalpha() for cell in rows[0])
    try:
        text = "\n".join(map(sep.join, rows))
        grid = Grid.from_text(text, dtype=dtype, fill=dtype(0) if fill else None)
    except ParseError:
        return
    # A sign or a point among digits can make the text a plain column of numbers.
    if sep == "" and dtype is not str and set(text) & set("-."):
        assert grid.array.ravel().tolist() == list(map(dtype, text.split()))
        return
    assert grid.width == len(rows[0])
    assert grid.height == len(rows) or (is_header and grid.height == len(rows) - 1)


def ways_out(error):
    """Each set of options that an error tells us to pass."""
    option = r"(?:skip|sep|literal|missing|dtype)=(?:\(\d+, \d+\)|'[^']*'|\w+)"
    for found in re.finditer(rf"{option}(?:, {option})*( and a fill)?|fill=", str(error)):
        text = found[0].removesuffix(" and a fill")
        yield {} if text == "fill=" else eval(f"dict({text})"), "fill" in found[0]


@pytest.mark.parametrize(("writer", "kind"), EVERY_CASE)
@many_cases
@given(data=st.data())
def test_advice_works(writer, kind, data):
    (write, sep), dtype = (WRITERS | LABELED)[writer], KINDS[kind][0]
    rows = data.draw(tables(kind, least=2))
    text = write(rows)
    tried = [({}, read(text, dtype))]
    # No option can tell a space that is a cell from the spaces between cells.
    is_lost = is_blank(rows) or (sep == " " and " " in np.ravel(rows))
    if is_lost:
        return
    if not isinstance(tried[0][1], ParseError):
        assert tried[0][1] == repr(rows)
        return
    for options, error in tried:
        for more, needs_fill in ways_out(error):
            fill = {"fill": math.nan if dtype is float else dtype(0)} if needs_fill else {}
            given_now = options | more | fill
            if len(given_now) > len(options):
                found = read(text, **{"dtype": dtype} | given_now)
                if found == repr(rows):
                    return
                if isinstance(found, ParseError):
                    tried.append((given_now, found))
    pytest.fail(f"no advice gave {rows} from {text!r}: {tried}")
