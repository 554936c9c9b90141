"""Reading move lists.

A ``Walk`` stores a *code* for each move, which is its index among the lattice's steps, and a count.
``walk`` gets them in one of three ways:

- Text of short names, such as ``"ne,ne,s"`` or ``"R8 U5"``, is decoded by ``short_moves``. That
  gives up on anything else, and on counts if nothing is compiled. It is not tried with a heading.
- Any other text is split by ``move_tokens``, and ``_Reader`` finds what each token means.
- A sequence of directions, offsets or pairs is read by ``_runs_from_items``.

The last two give *runs*. Given a heading, ``_follow_turns`` then replaces their turns with steps.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from gridgeom._errors import error_at, excerpt
from gridgeom._lattice.aliases import C, Directions, Moves
from gridgeom._lattice.compass import Compass, spelling_key
from gridgeom._lattice.description import Lattice, is_one_cell
from gridgeom._lattice.directions import as_directions, as_offset, as_offsets, one_of
from gridgeom._lattice.directions_cache import DirectionsCache
from gridgeom._lattice.walk import Walk
from gridgeom._limits import at_least
from gridgeom._text.files import clean
from gridgeom._text.move_tokens import Token, place_of, tokens_of
from gridgeom._text.short_moves import ShortNames

# A run is the codes of moves that are written together, as in "NNE3", and the last one's count, if
# it has one.
_Run: TypeAlias = tuple[bytes, int | None]
# A move's code is its index among the lattice's steps, or one of these.
_LEFT, _RIGHT, _FORWARD = range(100, 103)
_TURNS = {"l": _LEFT, "r": _RIGHT, "f": _FORWARD}
_TURN_WORDS = _TURNS | {"left": _LEFT, "right": _RIGHT, "forward": _FORWARD}

_TWO_WORDS = re.compile(r"\b(north|south|up|down) (east|west|left|right)\b", re.IGNORECASE)
_COUNT_THEN_TURN = re.compile(r"\b[0-9]++(l|r|left|right)\b", re.IGNORECASE)
_TURN_WITH_COUNT = re.compile(r"(l|r|left|right)\W*[0-9]", re.IGNORECASE)


def walk(
    lattice: Lattice[C],
    start: C,
    moves: Moves,
    *,
    directions: Directions = None,
    heading: Any = None,
    angles: bool | None = None,
) -> Walk[C]:
    heading_type: Any = None
    if heading is not None:
        heading = one_of(lattice, heading, directions)
        heading_type = type(heading)
    elif angles:
        raise ValueError("angles=True needs a heading= to turn from")

    if isinstance(moves, str):
        (reader,) = _readers(lattice, heading_type).of(directions)
        if heading is None:
            decoded = reader.short_names.read(moves)
            if decoded is not None:
                codes, counts = decoded
                return Walk(start, codes, counts)
        runs = reader.read(moves)
    else:
        runs = list(_runs_from_items(lattice, moves, directions, heading))

    if heading is not None:
        if angles is None:
            _check_not_angles(lattice, moves, runs)
        elif angles and isinstance(moves, str):
            _check_no_angle_leads(moves)
        allowed = as_directions(lattice, directions, heading_type)
        runs, heading = _follow_turns(lattice, runs, heading, allowed, angles=bool(angles))

    codes = b"".join([run_codes for run_codes, _ in runs])
    result = Walk(start, codes, _counts_of(runs))
    result._heading = heading
    return result


def _counts_of(runs: list[_Run]) -> list[int] | None:
    """Each move's count, or None if no move has one."""
    if all(count is None for _, count in runs):
        return None
    counts = []
    for codes, count in runs:
        if len(codes) > 1:
            counts += [1] * (len(codes) - 1)
        counts.append(1 if count is None else count)
    return counts


def _runs_from_items(
    lattice: Lattice[C], moves: Iterable[Any], directions: Directions, heading: Compass | None
) -> Iterator[_Run]:
    """A run for each item: a direction, a name or an offset, alone or paired with a count."""
    has_turns = heading is not None
    allowed = as_directions(lattice, directions) if directions else None
    if not allowed:
        allowed = type(heading) if has_turns else None

    code_of: dict[object, int] = {}
    for move in moves:
        if has_turns and isinstance(move, (int, np.integer)):
            # With a heading, a number by itself is a distance to go forward.
            move = "f", move
        if isinstance(move, (tuple, list)) and len(move) == 2 and not is_one_cell(move):
            way, count = move
        else:
            way = move
            count = None
        if is_one_cell(way):
            way = lattice.coerce(way)

        # The type is in the key, since a direction of the wrong enum equals an allowed offset.
        key = type(way), way
        code = code_of.get(key)
        if code is None:
            code = _code_of_item(lattice, way, allowed, has_turns=has_turns)
            code_of[key] = code
        if count is not None:
            count = at_least(0, count, "a move's count")
        yield bytes([code]), count


def _code_of_item(lattice: Lattice[C], way: Any, allowed: Any, *, has_turns: bool) -> int:
    if has_turns and isinstance(way, str) and spelling_key(way) in _TURN_WORDS:
        return _TURN_WORDS[spelling_key(way)]
    step = as_offset(lattice, way) if is_one_cell(way) else one_of(lattice, way, allowed)._step
    allowed_steps = as_offsets(lattice, allowed) if allowed else lattice.steps
    if step not in allowed_steps:
        raise ValueError(f"{tuple(way)} is not one step in an allowed direction")
    return lattice.steps.index(step)


def _check_not_angles(lattice: Lattice[C], moves: Moves, runs: list[_Run]) -> None:
    """Refuse moves such as ``F10 R90``, in which a turn's count could be steps or degrees."""
    turn_counts = {count for codes, count in runs if count and codes[-1] in (_LEFT, _RIGHT)}
    if not turn_counts:
        return
    smallest_turn = 360 // len(lattice.steps)
    could_be_angles = all(count % smallest_turn == 0 or count % 90 == 0 for count in turn_counts)
    if not (could_be_angles and any(_FORWARD in codes for codes, _ in runs)):
        return

    message = (
        "the count after a turn could be degrees to turn or steps to go; pass angles=True for "
        "degrees, or angles=False for steps"
    )
    if isinstance(moves, str):
        turn = _TURN_WITH_COUNT.search(moves)
        if turn:
            raise error_at(moves, turn.start(), message)
    raise ValueError(message)


def _check_no_angle_leads(text: str) -> None:
    """Refuse ``90R``, which would go 90 steps and then turn."""
    found = _COUNT_THEN_TURN.search(text)
    if found:
        raise error_at(
            text,
            found.start(),
            f"the count in {excerpt(found[0])} could be degrees to turn or steps to go first; "
            "write degrees after the turn, as in 'R90', and steps with an F, as in '90F R'",
        )


def _follow_turns(
    lattice: Lattice[C], runs: list[_Run], heading: Compass, allowed: Any, *, angles: bool
) -> tuple[list[_Run], Compass]:
    """Replace turns and forward moves with steps. Return those, and the heading at the end."""
    steps = []
    for codes, last_count in runs:
        for place, code in enumerate(codes, start=1):
            count = last_count if place == len(codes) else None
            if code in (_LEFT, _RIGHT):
                degrees = count if angles and count is not None else 360 // len(lattice.sides)
                heading = heading.turn(degrees if code == _RIGHT else -degrees)
                # A count that is not an angle is a distance to go after the turn.
                if angles or count is None:
                    continue
            if code in (_LEFT, _RIGHT, _FORWARD):
                if heading not in allowed:
                    raise ValueError(
                        f"the walk turns to {heading!r}, which is not among the directions"
                    )
                code = lattice.steps.index(heading._step)
            steps.append((bytes([code]), count))
    return steps, heading


class _Family(NamedTuple):
    """Short names that may run together, such as those of the compass, or U, D, L and R."""

    code_of: dict[str, int]
    # Matches the longest of them that a run may hold.
    pattern: re.Pattern[str]


class _Reader:
    """Reads text with the names of some directions.

    ``is_chosen`` says that the caller passed those directions, and ``has_turns`` that the walk has
    a heading.
    """

    def __init__(
        self, lattice: Lattice[C], members: tuple[Compass, ...], *, is_chosen: bool, has_turns: bool
    ) -> None:
        self.members = members
        self.compass = type(members[0])
        self.is_chosen = is_chosen
        self.has_turns = has_turns
        self._code_of_member = {member: lattice.steps.index(member._step) for member in members}
        self.code_of = self._allowed_names(self.compass._names(), _TURN_WORDS)
        # These include the names of the directions that are not allowed.
        self.known_names = self.compass._names().keys() | self.code_of.keys()

    def _allowed_names(self, names: dict[str, Compass], turns: dict[str, int]) -> dict[str, int]:
        """The code of each of the names that this reader accepts, and of the turns, if it does."""
        code_of = {}
        for name, member in names.items():
            # With a heading, L and R are turns, so the family of U, D, L and R is left out.
            clashes_with_turns = self.has_turns and name[0] in "udlr"
            if member in self._code_of_member and not clashes_with_turns:
                code_of[name] = self._code_of_member[member]
        if self.has_turns:
            code_of |= turns
        return code_of

    @cached_property
    def families(self) -> list[_Family]:
        families = []
        for alphabet in self.compass._alphabets():
            code_of = self._allowed_names(alphabet, _TURNS)
            names = list(code_of)
            if not self.is_chosen:
                # Two letters that are both moves are then two moves: "nne" is n, n and e.
                names = [name for name in names if len(name) == 1 or set(name) - code_of.keys()]
            names.sort(key=len, reverse=True)
            pattern = re.compile("|".join(map(re.escape, names)))
            families.append(_Family(code_of, pattern))
        return families

    @cached_property
    def short_names(self) -> ShortNames:
        return ShortNames(self.code_of)

    def read(self, text: str) -> list[_Run]:
        text = self._join_two_word_names(clean(text))
        tokens = tokens_of(text, has_turns=self.has_turns)
        # A long list has few distinct tokens, and each is read only once.
        distinct = dict.fromkeys(tokens)
        is_list = all(spelling_key(name) in self.known_names for _, name, _ in distinct if name)

        runs_of = {}
        for token in distinct:
            try:
                runs_of[token] = self._runs(token, is_list=is_list)
            except ValueError as fault:
                number = tokens.index(token)
                place = place_of(number, text, has_turns=self.has_turns)
                raise error_at(text, place, f"move {number + 1}: {fault}") from None
        runs_of_each_token = map(runs_of.__getitem__, tokens)
        return list(chain.from_iterable(runs_of_each_token))

    def _join_two_word_names(self, text: str) -> str:
        """Make one move of ``north east`` where each field of a list is then a single name."""
        joined, replacements = _TWO_WORDS.subn(r"\1-\2", text)
        if not replacements:
            return text
        fields = [field.strip('" \t0123456789') for field in re.split("[,;\n]", joined)]
        names = [spelling_key(field) for field in fields if field]
        is_list = len(names) > 1 and set(names) <= self.known_names
        return joined if is_list else text

    def _runs(self, token: Token, *, is_list: bool) -> list[_Run]:
        """One run for a token, or two if it has several moves and a count before the first."""
        before, name, after = token
        if not name and not self.has_turns:
            raise ValueError(
                "a count needs a direction, as in 'N8' or '8N', unless heading= is given"
            )
        # A count by itself is a distance to go forward.
        codes = self._codes(before, name or "f", after, is_list=is_list)
        if not before:
            return [(codes, _count(after))]
        if len(codes) > 1:
            return [(codes[:1], _count(before)), (codes[1:], _count(after))]
        if after:
            advice = "write each count against its own name, with a space on its other side"
            if self.has_turns:
                advice += ", and after an L or R, never before it"
            raise ValueError(
                f"{excerpt(name)} has the count {excerpt(before)} before it and {excerpt(after)} "
                f"after it; {advice}"
            )
        return [(codes, _count(before))]

    def _codes(self, before: str, name: str, after: str, *, is_list: bool) -> bytes:
        """The moves of a name, or of several that run together.

        ``is_list`` says that every token in the text is a single name.
        """
        key = spelling_key(name)
        # Beside a run such as "nnw", "ne" is a run too, unless it has a count.
        could_be_two_moves = len(key) == 2 and not (before or after or is_list)
        if key in self.code_of and not could_be_two_moves:
            return bytes([self.code_of[key]])

        for family in self.families:
            moves = family.pattern.findall(key)
            if not moves or "".join(moves) != key:
                continue
            if (before or after) and not self.is_chosen:
                written = before + name + after
                if before:
                    _check_count_is_clear(written, moves[0], key[:2], family)
                if after:
                    _check_count_is_clear(written, moves[-1], key[-2:], family)
            return bytes(map(family.code_of.__getitem__, moves))

        if self.has_turns:
            valid = ", ".join(self.families[0].code_of)
            raise ValueError(f"unknown move {excerpt(name)}; with a heading, use {valid}")
        raise ValueError(self.compass._unknown(name, self.members))


def _check_count_is_clear(written: str, move: str, two_letters: str, family: _Family) -> None:
    """Refuse ``nne3``, whose count could be for the move beside it or for the two letters there."""
    if len(move) == 1 and two_letters != move and two_letters in family.code_of:
        raise ValueError(
            f"the count in {excerpt(written)} could be for {two_letters!r} or for {move!r}; "
            "separate the moves, or pass directions="
        )


def _count(digits: str) -> int | None:
    if len(digits) > 4000:
        raise ValueError(f"a count of {len(digits)} digits is too long to read")
    return int(digits) if digits else None


@cache
def _readers(lattice: Lattice[Any], heading_type: Any) -> DirectionsCache:
    """A cache of the reader for each ``directions=`` argument.

    ``heading_type`` is the heading's enum, or None. The cache holds only tuples, so each reader is
    in a tuple of one.
    """
    lattice.check_plane("a walk from text")
    # Arguments that name the same directions share a reader, and so its tables.
    cached_reader = lru_cache(maxsize=64)(_Reader)
    has_turns = heading_type is not None

    def reader_for(directions: Directions) -> tuple[_Reader]:
        members = as_directions(lattice, directions, heading_type)
        is_chosen = directions is not None
        reader = cached_reader(lattice, members, is_chosen=is_chosen, has_turns=has_turns)
        return (reader,)

    return DirectionsCache(reader_for)
