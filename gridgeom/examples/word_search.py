"""Count XMAS and crossed MAS (Advent of Code 2024 day 4), or find a list of words."""

from argparse import Namespace

from gridgeom import search
from gridgeom.examples._cli import Command, save_plot

CROSS = search.Pattern.from_text("M?S\n?A?\nM?S")


def solve(args: Namespace) -> None:
    puzzle = search.read_puzzle(args.file, encoding=args.encoding)
    grid = puzzle.grid
    words = [search.puzzle_word(word) for word in args.word or puzzle.words]
    if words:
        found = search.find_words(grid, words, ignore_case=True)
        # Many grids drop their letters' accents, so look again for the words that were not found.
        missing = [word for word in words if not found[word]]
        found |= search.find_words(grid, missing, ignore_case=True, ignore_accents=True)
        print(search.report(grid, found))
    else:
        found = search.find_words(grid, ["XMAS"], ignore_case=True)
        print("XMAS:", len(found["XMAS"]))
        print("X-MAS:", search.count_pattern(grid, CROSS, rotate=True, ignore_case=True))
    if args.plot:
        save_plot(args.plot, grid, matches=found, cmap="whitesmoke")


def main(argv: list[str] | None = None) -> None:
    command = Command("word_search", __doc__)
    command.add_file("the grid, with or without a word list")
    command.add_argument("--word", action="append", help="find this word instead (repeatable)")
    command.add_plot("the grid and the finds")
    command.run(solve, argv)


if __name__ == "__main__":
    main()
