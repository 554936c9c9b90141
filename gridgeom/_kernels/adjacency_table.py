"""The table that describes a grid to the kernels. Cells are flat indices."""

import numpy as np

from gridgeom._kernels.uncompiled import Buffer


class Adjacency:
    """Each cell's moves.

    Cells that have the same moves share a class, and a cell's class is the sum of a number for
    its row and one for its column. Class k has the moves from ``first_moves[k]`` up to
    ``first_moves[k + 1]``, the longest first. None leaves the map, and one that crosses a wrapped
    edge has the shift that lands on the far side.
    """

    def __init__(
        self,
        row_classes: Buffer,
        column_classes: Buffer,
        first_moves: Buffer,
        shifts: Buffer,
        steps: Buffer,
        first_guards: Buffer,
        guards: Buffer,
    ) -> None:
        self.row_classes = row_classes
        self.column_classes = column_classes
        self.width = len(column_classes)
        self.size = self.width * len(row_classes)
        self.first_moves = first_moves
        self.most_moves = int(np.diff(first_moves).max())
        # For each move: what it adds to the index, and which of the caller's steps it is.
        self.shifts = shifts
        self.steps = steps
        # A move's guards are the shifts to the cells that must be open for it.
        self.first_guards = first_guards
        self.guards = guards
        self.has_guards = len(guards) > 0
