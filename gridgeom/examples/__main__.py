"""Run the three puzzles on the small inputs that ship with gridgeom."""

from argparse import Namespace
from importlib.resources import as_file, files

from gridgeom.examples import hex_walk, spiral_diagonals, word_search
from gridgeom.examples._cli import Command


def solve(_: Namespace) -> None:
    print("spiral_diagonals 1001")
    spiral_diagonals.main([])

    inputs = files("gridgeom.examples")
    print("\nword_search letters.txt")
    with as_file(inputs / "letters.txt") as path:
        word_search.main([str(path)])

    print("\nhex_walk moves.txt")
    with as_file(inputs / "moves.txt") as path:
        hex_walk.main([str(path)])


if __name__ == "__main__":
    Command(name="", description=__doc__).run(solve, argv=None)
