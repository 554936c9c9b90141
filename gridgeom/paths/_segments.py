"""How far a cell is from the straight line between two others, as the map is drawn."""

from gridgeom._kernels.uncompiled import Buffer


class Centers:
    """Where a map's cells are drawn, with neighbors 1 apart."""

    def __init__(self, rows: Buffer, columns: Buffer, periods: list[float]) -> None:
        # A center is the sum of a triple (x, y, z) for its row and one for its column.
        self.rows = rows
        self.columns = columns
        self.width = len(columns) // 3
        # How far it is round each axis: infinite unless it wraps.
        self.x_period, self.y_period, self.z_period = periods

    def way_to(self, cell: int, x: float, y: float, z: float) -> tuple[float, float, float]:
        """The vector from a point to a cell's center, the shorter way round."""
        row = 3 * (cell // self.width)
        column = 3 * (cell % self.width)
        across = self.rows[row] + self.columns[column] - x
        down = self.rows[row + 1] + self.columns[column + 1] - y
        away = self.rows[row + 2] - z
        return (
            _shorter(across, self.x_period),
            _shorter(down, self.y_period),
            _shorter(away, self.z_period),
        )


def _shorter(length: float, period: float) -> float:
    """A signed length along an axis, or the way round in the other direction if that is shorter."""
    if 2 * abs(length) <= period:
        return length
    return length - period if length > 0 else length + period


class Segment:
    """The straight line between two cells, as its middle and the vector from there to an end."""

    def join(self, centers: Centers, one: int, other: int) -> None:
        """Become the line between these two cells."""
        self.centers = centers
        x, y, z = centers.way_to(one, 0.0, 0.0, 0.0)
        across, down, away = centers.way_to(other, x, y, z)

        # Measuring from the middle keeps all of the line within half a lap of a wrapped map.
        self.half_x = across / 2
        self.half_y = down / 2
        self.half_z = away / 2
        self.x = x + self.half_x
        self.y = y + self.half_y
        self.z = z + self.half_z

        squared_length = across * across + down * down + away * away
        # One over the square of half the line's length, which saves a division for each cell.
        self.inverse_square = 4 / squared_length if squared_length else 0.0

    def squared_distance(self, cell: int) -> float:
        x, y, z = self.centers.way_to(cell, self.x, self.y, self.z)
        # The nearest point of the line is this many halves of its length from the middle.
        along = (x * self.half_x + y * self.half_y + z * self.half_z) * self.inverse_square
        along = max(-1.0, min(along, 1.0))
        x -= along * self.half_x
        y -= along * self.half_y
        z -= along * self.half_z
        return x * x + y * y + z * z
