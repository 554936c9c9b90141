"""Sum both diagonals of a square of numbers that wind out from 1 (Project Euler 28)."""

from argparse import Namespace

from gridgeom.examples._cli import Command, save_plot
from gridgeom.spiral import SquareSpiral


def solve(args: Namespace) -> None:
    spiral = SquareSpiral()
    print("diagonal sum:", spiral.diagonal_sum(args.size))
    if args.plot:
        grid = spiral.grid(args.size)
        diagonals = grid.diagonal_coords() + grid.antidiagonal_coords()
        save_plot(args.plot, grid, cells=diagonals)


def main(argv: list[str] | None = None) -> None:
    command = Command("spiral_diagonals", __doc__)
    command.add_argument(
        "size", metavar="SIZE", type=int, nargs="?", default=1001, help="its side (default: 1001)"
    )
    command.add_plot("the spiral and its diagonals")
    command.run(solve, argv)


if __name__ == "__main__":
    main()
