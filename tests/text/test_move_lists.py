import pickle

import pytest
from hypothesis import given, settings, strategies as st

from gridgeom import ParseError, read_text
from gridgeom._text import short_moves
from gridgeom.hex import FlatDirection, PointyDirection
from gridgeom.square import ORTHOGONAL, Direction
from tests.saving import saved
from tests.support import HEX, SQUARE, outcome

COMPASSES = [(SQUARE.origin, Direction), (HEX.origin, FlatDirection), (HEX.origin, PointyDirection)]
WORDS = {"N": "north", "E": "east", "S": "south", "W": "west"}
CASES = st.sampled_from([str.lower, str.upper, str.title])


@pytest.mark.parametrize(("start", "compass"), COMPASSES)
@settings(max_examples=3 * settings.default.max_examples)
@given(data=st.data(), sep=st.sampled_from([",", ", ", ";", " ", "\n", "\t", ",\n"]), case=CASES)
def test_lists_in_every_form(start, compass, data, sep, case):
    runs = data.draw(st.lists(st.tuples(st.sampled_from(compass), st.integers(0, 12)), max_size=6))
    # Long lists take another path through the reader.
    runs *= data.draw(st.sampled_from([1, 60]))
    joint = data.draw(st.sampled_from([None, "", "-"]))
    form = data.draw(st.sampled_from(["{}", "{}{}", "{} {}"]))
    tokens = [
        form.format(way.name if joint is None else joint.join(map(WORDS.get, way.name)), count)
        for way, count in runs
    ]
    text = read_text(data.draw(saved(case(sep.join(tokens)).split("\n"))))
    walk = start.walk(text, directions=compass if compass is PointyDirection else None)
    assert list(walk) == list(start.walk([way for way, _ in runs] if form == "{}" else runs))


# How a move with a count is written, and what may stand between moves.
STYLES = [
    *(("{name}{count}", sep) for sep in ["", " ", ",", "\n"]),
    *(("{count}{name}", sep) for sep in ["", " ", ", ", ";", "\n"]),
    *(("{name} {count}", sep) for sep in [" ", ", ", "\n"]),
    *(("{count} {name}", sep) for sep in [" ", ", ", ";", "\t", "\n"]),
    *((form, "\n") for form in ['"{name}",{count}', '{count},"{name}"']),
    *((form, ",") for form in ["{name},{count}", "{count},{name}"]),
]


@pytest.mark.parametrize(("start", "compass"), COMPASSES)
@pytest.mark.parametrize(("form", "sep"), STYLES)
@given(data=st.data(), case=CASES, in_words=st.booleans())
def test_moves_that_are_written_in_any_style_are_read_back(
    start, compass, form, sep, data, case, in_words
):
    moves = st.tuples(st.sampled_from(compass), st.sampled_from([1, 1, 0, 2, 35]))
    runs = data.draw(st.lists(moves, min_size=1, max_size=6))
    # A count of 1 may be left out, where each other count is still plainly with its own name.
    may_omit = sep and "," not in form and (form, sep) != ("{count} {name}", " ")
    omits_ones = may_omit and data.draw(st.booleans())
    tokens = []
    for way, count in runs:
        name = "-".join(map(WORDS.get, way.name)) if in_words else way.name
        tokens.append(name if count == 1 and omits_ones else form.format(name=name, count=count))
    walk = start.walk(
        case(sep.join(tokens)), directions=compass if compass is PointyDirection else None
    )
    assert list(walk) == list(start.walk(runs))


@pytest.mark.parametrize(("start", "compass"), [(SQUARE.origin, ORTHOGONAL), *COMPASSES[1:]])
@given(data=st.data(), case=CASES)
def test_names_run_together(start, compass, data, case):
    ways = data.draw(st.lists(st.sampled_from(compass), max_size=9)) * data.draw(st.integers(1, 50))
    text = case("".join(way.name for way in ways))
    assert list(start.walk(text, directions=compass)) == list(start.walk(ways))


@pytest.mark.parametrize(
    ("text", "directions", "meaning"),
    [
        ("^^>v", None, "N N E S"),
        ("↗←", None, "NE W"),
        ("UUDL", None, "N N S W"),
        ("UL", None, "NW"),
        ("UL2", None, "NW NW"),
        ("UL,R,DR", None, "NW E SE"),
        ("UL\nRRD", None, "N W E E S"),
        ("UL,R", ORTHOGONAL, "N W E"),
        ("ULDR", Direction, "NW SE"),
        ("R2U1", None, "E E N"),
        ("n, 3e, 2s", None, "N E E E S S"),
        ("n 2e s2", None, "N E E S S"),
        ("2s3e", None, "S S E E E"),
        ("2UUR3", ORTHOGONAL, "N N N E E E"),
        ("2UL", None, "NW NW"),
        ("n\n2 north east\ns", None, "N NE NE S"),
        ("R2U2L", None, "E E N N W"),
        ("R,2,U,3", None, "E E N N N"),
        ("UUU2", None, "N N N N"),
        ('"R",2\n"U",1', None, "E E N"),
        ("north east, south", None, "NE S"),
        ("north east south", None, "N E S"),
        ("up-left right", None, "NW E"),
        ("→," * 150, None, "E " * 150),
    ],
)
def test_what_text_means_on_squares(text, directions, meaning):
    walk = SQUARE.origin.walk(text, directions=directions)
    assert list(walk) == list(SQUARE.origin.walk(map(Direction.__getitem__, meaning.split())))


@pytest.mark.parametrize("before", [1, 200, 40_000])
@pytest.mark.parametrize("token", ["x", "e", "nx", "nex", "né", "-", "n.", "wn"])
def test_an_unknown_token_is_named_however_long_the_list(before, token):
    with pytest.raises(ParseError) as caught:
        HEX.origin.walk("s\n" + "ne," * before + token + ",s")
    assert (caught.value.line, caught.value.column) == (2, 3 * before + 1)
    assert f"move {before + 2}: unknown direction {token!r}; use n, ne, se, s, sw, nw" in str(
        caught.value
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("8", "needs a direction"),
        ("R 8 2", "needs a direction"),
        ("U, 8R2", "column 4: move 2: 'R' has the count '8' before it and '2' after it"),
        ("3 north 2", "before it and '2' after it"),
        ("2ULR", "could be for 'ul' or for 'u'"),
        ("2n 3e 4x", "column 7: move 3: unknown direction 'x'"),
        ("R-8", "unknown direction 'R-'"),
        ("R1.5", "unknown direction"),
        ("RUL2", "could be for 'ul' or for 'l'"),
        ("R" + "9" * 5000, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_refused(text, message):
    with pytest.raises(ParseError, match=message):
        SQUARE.origin.walk(text)


@pytest.mark.parametrize(
    ("moves", "options", "end"),
    [
        ("R3, R1", {"heading": "n"}, (3, 1)),
        ("F4 R90 F2", {"heading": "e", "angles": True}, (4, 2)),
        ("10R5", {"heading": "e"}, (10, 5)),
        ("4F R 2F", {"heading": "e"}, (4, 2)),
        ("10R5L", {"heading": "e"}, (10, 5)),
        ("3 R 2 L", {"heading": "e"}, (3, 2)),
        ("F, 2 right", {"heading": "e"}, (2, 0)),
        ("FFLFRRF", {"heading": "n"}, (0, -2)),
        ("F2\nN3\nL270\nF1\nR\n2", {"heading": "e", "angles": True}, (0, -2)),
        ("forward 2, left, forward", {"heading": "e"}, (2, -1)),
        ("R45 F2", {"heading": "n", "angles": True}, (2, -2)),
        (["R", 3, ("L", 2), Direction.W, (0, 1)], {"heading": Direction.N}, (2, -1)),
    ],
)
def test_a_heading_on_squares(moves, options, end):
    assert SQUARE.origin.walk(moves, **options).end == end


@pytest.mark.parametrize("heading", [*FlatDirection, *PointyDirection])
def test_a_heading_on_hexes(heading):
    expected = HEX.origin.step(heading, 2).step(heading.turn(60), 3).step(heading.turn(-60))
    assert HEX.origin.walk("2R3,L,L1", heading=heading).end == expected
    assert HEX.origin.walk("F2 R60 F3 L120 F", heading=heading, angles=True).end == expected


@pytest.mark.parametrize(
    ("moves", "options", "message"),
    [
        ("U2", {"heading": "n"}, "with a heading"),
        ("R30", {"heading": "n", "angles": True}, "multiple of 45"),
        ("R45 F", {"heading": "n", "angles": True, "directions": ORTHOGONAL}, "not among"),
        ("90R 2F", {"heading": "n", "angles": True}, "write degrees after the turn"),
        ("4F 2R", {"heading": "n"}, "after an L or R, never before it"),
        ("R90", {"angles": True}, "needs a heading"),
        ([(2, 1)], {}, "not one step"),
    ],
)
def test_bad_steering(moves, options, message):
    with pytest.raises(ValueError, match=message):
        SQUARE.origin.walk(moves, **options)


PIECES = st.sampled_from([*'nnNeeswudlr>x,,,,  ;\n"', "ne", "SW", "ul", "0", "7", "12", "9" * 18])


@pytest.mark.parametrize("start", [SQUARE.origin, HEX.origin], ids=["square", "hex"])
@settings(max_examples=5 * settings.default.max_examples)
@given(text=st.lists(PIECES, max_size=8).map("".join), times=st.sampled_from([1, 1, 40]))
def test_short_names_are_read_as_the_general_reader_reads_them(start, text, times):
    def read():
        walk = start.walk(text * times)
        return walk.steps, walk.end, walk[:20] if walk.steps < 10**9 else walk[1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(short_moves, "COMPILED", False)
        found = [outcome(read)]
        patch.setattr(short_moves, "COMPILED", True)
        found.append(outcome(read))
        patch.setattr(short_moves.ShortNames, "read", lambda *_: None)
        assert found == [outcome(read)] * 2


@pytest.mark.parametrize("length", [3, 4, *range(2**17 - 3, 2**17 + 2)])
@pytest.mark.parametrize(("last", "codes"), [("n", [0]), ("ne", [1]), ("nen", None), ("x", None)])
@pytest.mark.parametrize("uses_kernel", [False, True])
def test_a_name_is_read_across_the_end_of_a_block(length, last, codes, uses_kernel, monkeypatch):
    monkeypatch.setattr(short_moves, "COMPILED", uses_kernel)
    found = short_moves.ShortNames({"n": 0, "ne": 1}).read("ne".ljust(length) + last)
    assert found == (codes and (bytes([1, *codes]), None))


@pytest.mark.parametrize(("start", "compass"), [(SQUARE.origin, ORTHOGONAL), *COMPASSES[1:]])
@given(data=st.data(), form=st.sampled_from(["{}F", "F{}", "{} forward"]))
def test_a_walk_ends_facing_as_a_turtle_would(start, compass, data, form):
    ways = list(compass)
    first = facing = data.draw(st.integers(0, len(ways) - 1))
    cell, tokens = start, []
    for move in data.draw(st.lists(st.sampled_from(["L", "R", 1, 4]), max_size=8)):
        if move in ("L", "R"):
            facing = (facing + (1 if move == "R" else -1)) % len(ways)
        else:
            cell = cell.step(ways[facing], move)
        tokens.append(move if move in ("L", "R") else form.format(move))
    walk = start.walk(", ".join(tokens), heading=ways[first])
    assert (walk.end, walk.heading) == (cell, ways[facing])
    assert pickle.loads(pickle.dumps(walk)).heading is ways[facing]


def test_only_turns_change_the_heading():
    assert SQUARE.origin.walk("N3", heading="e").heading is Direction.E
    assert SQUARE.origin.walk("N3").heading is None
