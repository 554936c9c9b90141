"""Splitting a move list into names, and telling which name each count belongs to.

A count usually follows its name, as in ``R8``. It *leads* the next name in three cases: if it
touches only that name; if it starts a field that has the name in it; or if the list starts with a
count, unless it touches only the name before it. Where L and R are turns, it never leads them.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise
from typing import TypeAlias

from gridgeom._text.short_moves import SEPARATORS

# The count before a name, the name, and the count after it. Any of them may be empty. The name may
# be several that run together.
Token: TypeAlias = tuple[str, str, str]

_LETTER = f"[^{SEPARATORS}0-9]"
_SEPARATOR = f"[{SEPARATORS}]"
_TOKEN = re.compile(
    # A token does not start with a separator.
    f"(?=[^{SEPARATORS}])"
    # This empty group stands for the leading count, so that findall returns whole tokens.
    "()"
    # The name is empty if a count stands alone.
    f"({_LETTER}*+)"
    # The count after the name may be in the next field, but not on the next line.
    r'(?:[ \t"]*+[,;]?[ \t"]*+([0-9]+))?'
)


def tokens_of(text: str, *, has_turns: bool) -> list[Token]:
    leading_counts = _leading_counts(text, has_turns=has_turns)
    if not leading_counts:
        return _TOKEN.findall(text)
    return [token for _, token in _placed_tokens(text, leading_counts)]


def place_of(number: int, text: str, *, has_turns: bool) -> int:
    """Where a token starts in the text, given its index among the tokens."""
    leading_counts = _leading_counts(text, has_turns=has_turns)
    tokens = _placed_tokens(text, leading_counts)
    place, _ = next(islice(tokens, number, None))
    return place


def _placed_tokens(text: str, leading_counts: list[tuple[int, int]]) -> Iterator[tuple[int, Token]]:
    """Each token with its place in the text.

    The leading counts cut the text into pieces, and each belongs to the first token after it.
    """
    spans = [(0, 0), *leading_counts, (len(text), len(text))]
    for (count_start, count_end), (next_count_start, _) in pairwise(spans):
        before = text[count_start:count_end]
        for found in _TOKEN.finditer(text, count_end, next_count_start):
            _, name, after = found.groups(default="")
            place = count_start if before else found.start()
            yield place, (before, name, after)
            before = ""


def _leading_counts(text: str, *, has_turns: bool) -> list[tuple[int, int]]:
    """Where each count that leads a name starts and ends."""
    starts_with_count = bool(re.match(f"{_SEPARATOR}*+[0-9]", text))
    patterns = _leading_patterns(starts_with_count=starts_with_count, has_turns=has_turns)
    return sorted(found.span(1) for pattern in patterns for found in pattern.finditer(text))


@cache
def _leading_patterns(*, starts_with_count: bool, has_turns: bool) -> list[re.Pattern[str]]:
    """A pattern for the counts that touch the next name, and one for those that do not."""
    # In "10R5L" each count is a distance to go forward, and not a number of turns.
    name = f"(?![lrLR]){_LETTER}" if has_turns else _LETTER
    if starts_with_count:
        # These find the 3 in "2s3e", and the 3 in "2 s 3 e" or in "2,s,3,e".
        touching = f"(?<![0-9])([0-9]++)(?={name})"
        apart = f"(?<![^{SEPARATORS}])([0-9]++){_SEPARATOR}++(?={name})"
    else:
        # These find the 3 in "n 3e", and the 3 in "n, 3 e".
        touching = f"{_SEPARATOR}([0-9]++)(?={name})"
        apart = rf'[,;\t\n][ "]*+([0-9]++)[ "]++(?={name})'
    return [re.compile(touching), re.compile(apart)]
