"""Follow moves n, ne, se, s, sw, nw over hexes, and measure (Advent of Code 2017 day 11)."""

from argparse import Namespace

from gridgeom import read_text
from gridgeom.examples._cli import Command, save_plot
from gridgeom.hex import CubeCoord


def solve(args: Namespace) -> None:
    moves = read_text(args.file, encoding=args.encoding)
    if not any(character.isalnum() for character in moves):
        raise ValueError("found no moves; expected a list such as ne,ne,s")
    walk = CubeCoord(0, 0, 0).walk(moves)
    print("distance:", walk.distance())
    print("furthest:", walk.max_distance())
    if args.plot:
        save_plot(args.plot, walk)


def main(argv: list[str] | None = None) -> None:
    command = Command("hex_walk", __doc__)
    command.add_file("the moves")
    command.add_plot("the walk")
    command.run(solve, argv)


if __name__ == "__main__":
    main()
