"""Reading move lists."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import Any, TypeAlias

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

# The codes of moves that run together, and the last one's count, if it has one.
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
    if heading is not None:
        heading = one_of(lattice, heading, directions)
    elif angles:
        raise ValueError("angles=True needs a heading= to turn from")
    if isinstance(moves, str):
        compass: Any = heading and type(heading)
        reader = _readers(lattice, compass).of(directions)[0]
        if heading is None and (found := reader.short_names.read(moves)):
            return Walk(start, found[0], found[1])
        runs = reader.read(moves)
    else:
        runs = list(_from_items(lattice, moves, directions, heading))
    if heading is not None:
        if angles is None:
            _check_not_angles(lattice, moves, runs)
        elif angles and isinstance(moves, str):
            _check_no_angle_leads(moves)
        allowed = as_directions(lattice, directions, type(heading))
        runs, heading = _steered(lattice, runs, heading, allowed, angles=bool(angles))
    result = Walk(start, b"".join([run for run, _ in runs]), _counts_of(runs))
    result._heading = heading
    return result


def _counts_of(runs: list[_Run]) -> list[int] | None:
    """Each move's count, or None if no move has one."""
    if all(count is None for _, count in runs):
        return None
    counts = []
    for run, count in runs:
        if len(run) > 1:
            counts += [1] * (len(run) - 1)
        counts.append(1 if count is None else count)
    return counts


def _from_items(
    lattice: Lattice[C], moves: Iterable[Any], directions: Directions, heading: Compass | None
) -> Iterator[_Run]:
    allowed = directions and as_directions(lattice, directions)
    code_of: dict[object, int] = {}
    for move in moves:
        if heading and isinstance(move, (int, np.integer)):
            move = "f", move
        is_pair = isinstance(move, (tuple, list)) and len(move) == 2 and not is_one_cell(move)
        way, count = move if is_pair else (move, None)
        way = lattice.coerce(way) if is_one_cell(way) else way
        # The type is in the key, since a direction of the wrong enum equals an allowed offset.
        if (code := code_of.get(key := (type(way), way))) is None:
            code = code_of[key] = _code(
                lattice, way, allowed or (heading and type(heading)), heading
            )
        yield bytes([code]), None if count is None else at_least(0, count, "a move's count")


def _code(lattice: Lattice[C], way: Any, allowed: Any, heading: Compass | None) -> int:
    if heading and isinstance(way, str) and spelling_key(way) in _TURN_WORDS:
        return _TURN_WORDS[spelling_key(way)]
    step = as_offset(lattice, way) if is_one_cell(way) else one_of(lattice, way, allowed)._step
    if step not in (as_offsets(lattice, allowed) if allowed else lattice.steps):
        raise ValueError(f"{tuple(way)} is not one step in an allowed direction")
    return lattice.steps.index(step)


def _check_not_angles(lattice: Lattice[C], moves: Moves, runs: list[_Run]) -> None:
    """Refuse moves such as ``F10 R90``, in which a turn's count could be steps or degrees."""
    counts = {count for run, count in runs if run[-1] in (_LEFT, _RIGHT)} - {None, 0}
    unit = 360 // len(lattice.steps)
    are_angles = all(count and not (count % unit and count % 90) for count in counts)
    if counts and are_angles and any(_FORWARD in run for run, _ in runs):
        message = (
            "the count after a turn could be degrees to turn or steps to go; pass angles=True for "
            "degrees, or angles=False for steps"
        )
        turn = isinstance(moves, str) and _TURN_WITH_COUNT.search(moves)
        raise error_at(turn.string, turn.start(), message) if turn else ValueError(message)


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


def _steered(
    lattice: Lattice[C], runs: list[_Run], heading: Compass, allowed: Any, *, angles: bool
) -> tuple[list[_Run], Compass]:
    """Turns and forward moves as steps, and the heading at the end."""
    steps = []
    for code, count in (
        (code, n if k == len(run) else None) for run, n in runs for k, code in enumerate(run, 1)
    ):
        if code in (_LEFT, _RIGHT):
            degrees = count if angles and count is not None else 360 // len(lattice.sides)
            heading = heading.turn(degrees if code == _RIGHT else -degrees)
            if angles or count is None:
                continue
        if code >= _LEFT and heading not in allowed:
            raise ValueError(f"the walk turns to {heading!r}, which is not among the directions")
        step = code if code < _LEFT else lattice.steps.index(heading._step)
        steps.append((bytes([step]), count))
    return steps, heading


class _Reader:
    """Reads text with one set of names. ``settled`` says that the caller chose the directions."""

    def __init__(
        self, lattice: Lattice[C], members: tuple[Compass, ...], settled: bool, steered: bool
    ) -> None:
        self.members = members
        self.compass = type(members[0])
        self.settled = settled
        self.steered = steered
        code_of = {member: lattice.steps.index(member._step) for member in members}
        # With a heading, L and R are turns, so the family of U, D, L and R is left out.
        self.families = []
        self.names = {}
        for spellings in [*self.compass._alphabets(), self.compass._names()]:
            self.names = {
                name: code_of[member]
                for name, member in spellings.items()
                if member in code_of and not (steered and name[0] in "udlr")
            }
            self.families.append(self.names | (_TURNS if steered else {}))
        self.families.pop()
        self.names |= _TURN_WORDS if steered else {}
        self.known = self.compass._names().keys() | self.names.keys()

    @cached_property
    def short_names(self) -> ShortNames:
        return ShortNames(self.names)

    def read(self, text: str) -> list[_Run]:
        text = self._join_two_word_names(clean(text))
        tokens = tokens_of(text, has_turns=self.steered)
        meaning: dict[Token, Any] = dict.fromkeys(tokens)
        is_list = all(spelling_key(name) in self.known for _, name, _ in meaning if name)
        for token in meaning:
            try:
                meaning[token] = self._runs(token, is_list=is_list)
            except ValueError as fault:
                number = tokens.index(token)
                place = place_of(number, text, has_turns=self.steered)
                raise error_at(text, place, f"move {number + 1}: {fault}") from None
        return list(chain.from_iterable(map(meaning.__getitem__, tokens)))

    def _join_two_word_names(self, text: str) -> str:
        """Make one move of ``north east`` where each field of a list is then a single name."""
        joined, count = _TWO_WORDS.subn(r"\1-\2", text)
        fields = [field.strip('" \t0123456789') for field in re.split("[,;\n]", joined) if count]
        names = [spelling_key(field) for field in fields if field]
        is_list = len(names) > 1 and set(names) <= self.known
        return joined if is_list else text

    def _runs(self, token: Token, *, is_list: bool) -> list[_Run]:
        before, name, after = token
        if not name and not self.steered:
            raise ValueError(
                "a count needs a direction, as in 'N8' or '8N', unless heading= is given"
            )
        codes = self._codes((before, name or "f", after), is_list=is_list)
        if not before:
            return [(codes, _count(after))]
        if len(codes) > 1:
            return [(codes[:1], _count(before)), (codes[1:], _count(after))]
        if after:
            advice = "write each count against its own name, with a space on its other side"
            if self.steered:
                advice += ", and after an L or R, never before it"
            raise ValueError(
                f"{excerpt(name)} has the count {excerpt(before)} before it and {excerpt(after)} "
                f"after it; {advice}"
            )
        return [(codes, _count(before))]

    def _codes(self, token: Token, *, is_list: bool) -> bytes:
        """The moves of a name, or of several that run together."""
        before, name, after = token
        key = spelling_key(name)
        if key in self.names and (before or after or is_list or len(key) != 2):
            return bytes([self.names[key]])
        for family in self.families:
            # Unless the caller settled it, two letters that are both moves are two moves.
            names = [n for n in family if self.settled or len(n) == 1 or not set(n) <= set(family)]
            run = re.findall("|".join(map(re.escape, sorted(names, key=len)[::-1])), key)
            if not run or sum(map(len, run)) != len(key):
                continue
            for count, one, two in [(before, run[0], key[:2]), (after, run[-1], key[-2:])]:
                if count and not self.settled and len(one) == 1 and two != one and two in family:
                    raise ValueError(
                        f"the count in {excerpt(before + name + after)} could be for {two!r} or "
                        f"for {one!r}; separate the moves, or pass directions="
                    )
            return bytes(map(family.__getitem__, run))
        if self.steered:
            valid = ", ".join(self.families[0])
            raise ValueError(f"unknown move {excerpt(name)}; with a heading, use {valid}")
        raise ValueError(self.compass._unknown(name, self.members))


def _count(digits: str) -> int | None:
    if len(digits) > 4000:
        raise ValueError(f"a count of {len(digits)} digits is too long to read")
    return int(digits) if digits else None


@cache
def _readers(lattice: Lattice[Any], steered_by: Any) -> DirectionsCache:
    """The reader for each ``directions=`` argument, given the kind of the heading, if any."""
    lattice.check_plane("a walk from text")
    make = lru_cache(maxsize=64)(_Reader)

    def read(given: Directions) -> tuple[_Reader]:
        members = as_directions(lattice, given, steered_by)
        return (make(lattice, members, given is not None, steered_by is not None),)

    return DirectionsCache(read)
