from gridgeom.search._matches import Match as Match, Matches as Matches
from gridgeom.search._patterns import (
    Pattern as Pattern,
    count_pattern as count_pattern,
    find_pattern as find_pattern,
)
from gridgeom.search._puzzle import Puzzle as Puzzle, read_puzzle as read_puzzle
from gridgeom.search._puzzle_lines import puzzle_word as puzzle_word
from gridgeom.search._report import report as report
from gridgeom.search._words import (
    count_word as count_word,
    find_word as find_word,
    find_words as find_words,
)
