"""Reading move lists."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from itertools import islice

import numpy as np

from gridgeom._core.compass import Compass, spelling_key
from gridgeom._core.exact import Array
from gridgeom._errors import error_at, excerpt
from gridgeom._text.files import clean

_SEPARATORS = ',;" \t\r\n'
# A name or a run of names with its count, if any; or else a count that follows no name.
_TOKEN = re.compile(rf'([^{_SEPARATORS}0-9]+)(?:[ \t"]*+[,;]?[ \t"]*+([0-9]+))?|[0-9]+')
_TWO_WORDS = re.compile(r"\b(north|south|up|down) (east|west|left|right)\b", re.IGNORECASE)

# Shorter text is read sooner by the general reader than by setting up arrays.
_SHORT_TEXT = 200
_CHUNK = 1 << 16
_OTHER, _UNKNOWN = 15, 255


class _BadToken(Exception):
    """Why a token cannot be read. The caller knows where it stands."""


def parse_moves(
    text: str, code_of: Mapping[Compass, int], settled: bool
) -> tuple[Array, list[int] | None]:
    """Each move's code, and each move's count unless all are 1.

    ``code_of`` holds the directions allowed; ``settled`` says that the caller chose them.
    """
    if len(text) > _SHORT_TEXT and (codes := _read_short_names(text, code_of)) is not None:
        return codes, None
    text = _join_two_word_names(clean(text), type(next(iter(code_of))))
    tokens = _TOKEN.findall(text)
    distinct = dict.fromkeys(tokens)
    reader = _TokenReader(code_of, settled, [name for name, _ in distinct])
    for token in distinct:
        try:
            distinct[token] = reader.read(*token)
        except _BadToken as fault:
            place = tokens.index(token)
            found = next(islice(_TOKEN.finditer(text), place, None))
            raise error_at(text, found.start(), f"move {place + 1}: {fault}") from None
    moves: list[tuple[bytes, int]] = list(map(distinct.__getitem__, tokens))  # type: ignore[arg-type]
    codes = np.frombuffer(b"".join([run for run, _ in moves]), dtype=np.uint8)
    if not any(digits for _, digits in distinct):
        return codes, None
    counts = []
    for run, count in moves:
        counts += [1] * (len(run) - 1)
        counts.append(count)
    return codes, counts


def _join_two_word_names(text: str, compass: type[Compass]) -> str:
    """Make one move of ``north east`` where each field of a list is then a single name."""
    if not _TWO_WORDS.search(text):
        return text
    joined = _TWO_WORDS.sub(r"\1-\2", text)
    fields = [
        name for field in re.split("[,;\n]", joined) if (name := field.strip('" \t0123456789'))
    ]
    is_list = len(fields) > 1 and all(spelling_key(name) in compass._names() for name in fields)
    return joined if is_list else text


class _TokenReader:
    def __init__(self, code_of: Mapping[Compass, int], settled: bool, names: list[str]) -> None:
        self.code_of = code_of
        self.settled = settled
        self.compass = type(next(iter(code_of)))
        self.names = self.compass._names()
        self.all_are_names = all(spelling_key(name) in self.names for name in names)

    def read(self, name: str, digits: str) -> tuple[bytes, int]:
        """The codes of the token's moves, and the count of the last one."""
        if not name:
            raise _BadToken("a count must follow a direction, as in 'N8' or 'N 8'")
        try:
            count = int(digits or 1)
        except ValueError:
            raise _BadToken(f"a count of {len(digits)} digits is too long to read") from None
        key = spelling_key(name)
        member = self.names.get(key)
        if member and member in self.code_of and (digits or self.all_are_names or len(key) != 2):
            return bytes([self.code_of[member]]), count
        for pattern, family in _run_patterns(tuple(self.code_of), self.settled):
            run = pattern.findall(key)
            if sum(map(len, run)) != len(key):
                continue
            if digits and not self.settled and len(run[-1]) == 1 and key[-2:] in family:
                raise _BadToken(
                    f"the count in {excerpt(name + digits)} could be for {key[-2:]!r} or for "
                    f"{key[-1]!r}; separate the moves, or pass directions="
                )
            return bytes([self.code_of[family[move]] for move in run]), count
        raise _BadToken(self.compass._unknown(name, tuple(self.code_of)))


@cache
def _run_patterns(
    allowed: tuple[Compass, ...], settled: bool
) -> list[tuple[re.Pattern[str], dict[str, Compass]]]:
    """For each family of short names, the pattern that splits a run of them."""
    patterns = []
    for alphabet in type(allowed[0])._alphabets():
        family = {name: member for name, member in alphabet.items() if member in allowed}
        # Unless the caller settled it, two letters that are both moves are two moves.
        names = [n for n in family if settled or len(n) == 1 or not set(n) <= set(family)]
        longest_first = sorted(names, key=len, reverse=True)
        patterns.append((re.compile("|".join(map(re.escape, longest_first))), family))
    return patterns


def _read_short_names(text: str, code_of: Mapping[Compass, int]) -> Array | None:
    """Decode a list of one- and two-letter names by table; None if it holds anything else."""
    if not text.isascii():
        return None
    class_of, code_of_pair = _tables(tuple(code_of.items()))
    classes = np.frombuffer(f" {text}  ".encode().translate(class_of), dtype=np.uint8)
    parts = []
    for first in range(0, len(text), _CHUNK):
        chunk = classes[first : first + _CHUNK + 3]
        is_letter = chunk != 0
        starts = is_letter[1:-2] > is_letter[:-3]
        if (starts & is_letter[2:-1] & is_letter[3:]).any():
            return None
        pairs = chunk[1:-2] * np.uint8(16) + chunk[2:-1]
        parts.append(pairs.take(np.flatnonzero(starts)).tobytes().translate(code_of_pair))
    codes = b"".join(parts)
    return None if _UNKNOWN in codes else np.frombuffer(codes, dtype=np.uint8)


@cache
def _tables(codes: tuple[tuple[Compass, int], ...]) -> tuple[bytes, bytes]:
    """A 4-bit class for each byte (0 for separators), and a code for each pair of classes."""
    code_of = dict(codes)
    names = {
        name: code_of[member]
        for name, member in type(codes[0][0])._names().items()
        if len(name) <= 2 and name.isascii() and member in code_of
    }
    class_of, code_of_pair = bytearray([_OTHER] * 256), bytearray([_UNKNOWN] * 256)
    for separator in _SEPARATORS:
        class_of[ord(separator)] = 0
    for number, letter in enumerate(sorted(set("".join(names))), start=1):
        class_of[ord(letter)] = class_of[ord(letter.upper())] = number
    for name, code in names.items():
        first, second = name.ljust(2).encode()
        code_of_pair[class_of[first] * 16 + class_of[second]] = code
    return bytes(class_of), bytes(code_of_pair)
