"""Run the three puzzles on the small inputs that ship with gridgeom."""

from argparse import Namespace
from importlib.resources import as_file, files

from gridgeom.examples import hex_walk, spiral_diagonals, word_search
from gridgeom.examples._cli import Command


def solve(_: Namespace) -> None:
    print("spiral_diagonals 1001")
    spiral_diagonals.main([])
    for example, name in ((word_search, "letters.txt"), (hex_walk, "moves.txt")):
        print(f"\n{example.__name__.rpartition('.')[2]} {name}")
        with as_file(files("gridgeom.examples") / name) as path:
            example.main([str(path)])


if __name__ == "__main__":
    Command("", __doc__).run(solve, None)
