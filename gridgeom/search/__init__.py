"""Finding words and patterns in any grid."""

import gridgeom._prerequisites  # noqa: F401
from gridgeom import _loading
from gridgeom.search._matches import Match, Matches
from gridgeom.search._patterns import Pattern, count_pattern, find_pattern
from gridgeom.search._puzzle import Puzzle, read_puzzle
from gridgeom.search._puzzle_lines import puzzle_word
from gridgeom.search._report import report
from gridgeom.search._words import count_word, find_word, find_words

__all__ = [
    "Match",
    "Matches",
    "Pattern",
    "Puzzle",
    "count_pattern",
    "count_word",
    "find_pattern",
    "find_word",
    "find_words",
    "puzzle_word",
    "read_puzzle",
    "report",
]

# Hypothesis's plugin may be waiting to register this package's classes.
_loading.announce_classes()
