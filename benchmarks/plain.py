"""The small functions on plain tuples that a user would write. They check nothing.

Each name ends in its lattice, and gives exactly what gridgeom gives for the benchmark's cells.
"""

from math import atan2, floor, hypot, isqrt, pi, sqrt

ROOT_3 = sqrt(3)
SIZE = 10.0
NAMES_SQUARES = ["n", "ne", "e", "se", "s", "sw", "w", "nw"]
STEPS_SQUARES = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
NAMES_HEXES = ["n", "ne", "se", "s", "sw", "nw"]
STEPS_HEXES = [(0, -1, 1), (1, -1, 0), (1, 0, -1), (0, 1, -1), (-1, 1, 0), (-1, 0, 1)]
NAMED_SQUARES = dict(zip(NAMES_SQUARES, STEPS_SQUARES, strict=True))
NAMED_HEXES = dict(zip(NAMES_HEXES, STEPS_HEXES, strict=True))
DIAGONALS = [(1, -2, 1), (2, -1, -1), (1, 1, -2), (-1, 2, -1), (-2, 1, 1), (-1, -1, 2)]
HEX_CORNERS = [(SIZE * q / 2, SIZE * ROOT_3 * (r + q / 2) / 3) for q, r, _ in DIAGONALS]


def walk_squares(cell, text):
    x, y = cell
    for name in text.split(","):
        dx, dy = NAMED_SQUARES[name]
        x, y = x + dx, y + dy
    return x, y


def walk_hexes(cell, text):
    q, r, _ = cell
    for name in text.split(","):
        dq, dr, _ = NAMED_HEXES[name]
        q, r = q + dq, r + dr
    return q, r, -q - r


def spiral_ring_squares(n):
    return (isqrt(n - 1) + 1) // 2


def spiral_ring_hexes(n):
    return (isqrt(12 * n - 15) + 3) // 6 if n > 1 else 0


def spiral_coord_squares(n):
    k = (isqrt(n - 1) + 1) // 2
    if not k:
        return 0, 0
    side, along = divmod(n - (2 * k - 1) ** 2 - 1, 2 * k)
    along -= k - 1
    if side < 2:
        return (-along, k) if side else (k, along)
    return (-k, -along) if side == 2 else (along, -k)


def spiral_coord_hexes(n):
    if n == 1:
        return 0, 0, 0
    k = (isqrt(12 * n - 15) + 3) // 6
    side, along = divmod(n - 3 * k * (k - 1) - 2, k)
    (q, r, s), (dq, dr, ds) = STEPS_HEXES[side], STEPS_HEXES[side - 4]
    return k * q + along * dq, k * r + along * dr, k * s + along * ds


def spiral_index_squares(cell):
    x, y = cell
    k = max(abs(x), abs(y))
    last = (2 * k + 1) ** 2
    if y == -k:
        return last - k + x
    if x == -k:
        return last - 3 * k - y
    return last - 5 * k - x if y == k else last - 7 * k + y


def spiral_index_hexes(cell):
    q, r, s = cell
    k = max(abs(q), abs(r), abs(s))
    first = 3 * k * (k - 1) + 2 if k else 1
    if r == -k:
        return first + q
    if q == k or s == -k:
        return first + 2 * k + r
    return first + 3 * k - q if r == k else first + 5 * k - r


def ring_squares(cell, k):
    x, y = cell
    y, cells = y - k, []
    for dx, dy, count in (1, 0, k), (0, 1, 2 * k), (-1, 0, 2 * k), (0, -1, 2 * k), (1, 0, k):
        for _ in range(count):
            cells.append((x, y))
            x, y = x + dx, y + dy
    return cells


def ring_hexes(cell, k):
    q, r, _ = cell
    r, cells = r - k, []
    for dq, dr in (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1):
        for _ in range(k):
            cells.append((q, r, -q - r))
            q, r = q + dq, r + dr
    return cells


def ring_voxels(cell, k):
    x, y, z = cell
    span = range(-k, k + 1)
    return [
        (x + a, y + b, z + c)
        for c in span
        for b in span
        for a in (span if abs(b) == k or abs(c) == k else (-k, k))
    ]


def disk_squares(cell, k):
    x, y = cell
    return [(a, b) for b in range(y - k, y + k + 1) for a in range(x - k, x + k + 1)]


def disk_hexes(cell, k):
    q, r, s = cell
    return [
        (q + a, r + b, s - a - b)
        for b in range(-k, k + 1)
        for a in range(max(-k, -k - b), min(k, k - b) + 1)
    ]


def disk_voxels(cell, k):
    x, y, z = cell
    xs, ys = range(x - k, x + k + 1), range(y - k, y + k + 1)
    return [(a, b, c) for c in range(z - k, z + k + 1) for b in ys for a in xs]


def children_hexes(cell, k):
    q, r, _ = cell
    q, r = (2 * k + 1) * q + k * r, (k + 1) * r - k * q
    return disk_hexes((q, r, -q - r), k)


def diagonal_neighbors_hexes(cell):
    q, r, s = cell
    return [(q + a, r + b, s + c) for a, b, c in DIAGONALS]


def direction_to_squares(cell, other):
    angle = atan2(other[0] - cell[0], cell[1] - other[1])
    return NAMES_SQUARES[round(angle * 4 / pi) % 8]


def direction_to_hexes(cell, other):
    q, r = other[0] - cell[0], other[1] - cell[1]
    return NAMES_HEXES[round(atan2(q * ROOT_3, -2 * r - q) * 3 / pi) % 6]


def euclidean_squares(cell, other):
    return hypot(cell[0] - other[0], cell[1] - other[1])


def euclidean_hexes(cell, other):
    q, r = cell[0] - other[0], cell[1] - other[1]
    return sqrt(q * q + q * r + r * r)


def euclidean_voxels(cell, other):
    return hypot(cell[0] - other[0], cell[1] - other[1], cell[2] - other[2])


def negate_squares(cell):
    x, y = cell
    return -x, -y


def negate_hexes(cell):
    q, r, s = cell
    return -q, -r, -s


negate_voxels = negate_hexes


def divide_squares(cell, n):
    x, y = cell
    return x // n, y // n


def divide_voxels(cell, n):
    x, y, z = cell
    return x // n, y // n, z // n


def remainder_squares(cell, n):
    x, y = cell
    return x % n, y % n


def remainders_squares(cell, size):
    return cell[0] % size[0], cell[1] % size[1]


def seam_squares(cell, other, width=101, height=103):
    dx, dy = abs(cell[0] - other[0]), abs(cell[1] - other[1])
    return max(min(dx, width - dx), min(dy, height - dy))


def remainder_voxels(cell, n):
    x, y, z = cell
    return x % n, y % n, z % n


def parent_hexes(cell, k):
    q, r, s = cell
    area, slope = 3 * k * (k + 1) + 1, 3 * k + 2
    a, b, c = (r + slope * q) // area, (s + slope * r) // area, (q + slope * s) // area
    q, r = (1 + a - b) // 3, (1 + b - c) // 3
    return q, r, -q - r


def wrap_hexes(cell, k):
    a, b, _ = parent_hexes(cell, k)
    q, r = cell[0] - (2 * k + 1) * a - k * b, cell[1] - (k + 1) * b + k * a
    return q, r, -q - r


def reflect_squares(cell):
    x, y = cell
    return x, -y


def reflect_hexes(cell):
    q, r, s = cell
    return q, s, r


def reflect_voxels(cell):
    x, y, z = cell
    return x, y, -z


def from_offset_hexes(col, row):
    q = col - (row >> 1)
    return q, row, -q - row


def to_offset_hexes(cell):
    q, r, _ = cell
    return q + (r >> 1), r


def parse_squares(name):
    return NAMED_SQUARES[name.lower()]


def parse_hexes(name):
    return NAMED_HEXES[name.lower()]


def to_pixel_squares(cell):
    x, y = cell
    return x * SIZE + 5.0, y * SIZE + 7.0


def to_pixel_hexes(cell):
    q, r, _ = cell
    return 1.5 * q * SIZE + 5.0, (r + q / 2) * ROOT_3 * SIZE + 7.0


def from_pixel_squares(point):
    x, y = point
    return floor((x - 5.0) / SIZE + 0.5), floor((y - 7.0) / SIZE + 0.5)


def from_pixel_hexes(point):
    x, y = point
    a = (x - 5.0) / SIZE / 1.5
    b = (y - 7.0) / SIZE / ROOT_3 - a / 2
    q, r, s = round(a), round(b), round(-a - b)
    dq, dr, ds = abs(q - a), abs(r - b), abs(s + a + b)
    if dq > dr and dq > ds:
        return -r - s, r, s
    return (q, -q - s, s) if dr > ds else (q, r, -q - r)


def corners_squares(cell):
    x, y = to_pixel_squares(cell)
    half = SIZE / 2
    return [(x + half, y - half), (x + half, y + half), (x - half, y + half), (x - half, y - half)]


def corners_hexes(cell):
    x, y = to_pixel_hexes(cell)
    return [(x + dx, y + dy) for dx, dy in HEX_CORNERS]


def edges_squares(cell):
    x, y = cell
    others = [(x + dx, y + dy) for dx, dy in STEPS_SQUARES[::2]]
    return [(cell, other) if cell < other else (other, cell) for other in others]


def edges_hexes(cell):
    q, r, s = cell
    others = [(q + a, r + b, s + c) for a, b, c in STEPS_HEXES]
    return [(cell, other) if cell < other else (other, cell) for other in others]


def vertices_squares(cell):
    x, y = cell
    firsts = (x, y - 1), cell, (x - 1, y), (x - 1, y - 1)
    return [((a, b), (a, b + 1), (a + 1, b), (a + 1, b + 1)) for a, b in firsts]


def vertices_hexes(cell):
    q, r, s = cell
    others = [(q + a, r + b, s + c) for a, b, c in STEPS_HEXES]
    return [tuple(sorted((cell, others[k], others[k - 5]))) for k in range(6)]


def ends_squares(edge):
    (x, y), other = edge
    firsts = ((x, y), (x - 1, y)) if other[0] == x else ((x, y - 1), (x, y))
    return [((a, b), (a, b + 1), (a + 1, b), (a + 1, b + 1)) for a, b in firsts]


def ends_hexes(edge):
    one, other = edge
    q, r, s = one
    a, b, c = other[0] - q, other[1] - r, other[2] - s
    thirds = (q - c, r - a, s - b), (q - b, r - c, s - a)
    return [tuple(sorted((one, other, third))) for third in thirds]


def edges_at_squares(vertex):
    a, b, c, d = vertex
    return [(a, b), (a, c), (b, d), (c, d)]


def edges_at_hexes(vertex):
    a, b, c = vertex
    return [(a, b), (a, c), (b, c)]


def beside_squares(vertex):
    x, y = vertex[0]
    firsts = (x - 1, y), (x, y - 1), (x, y + 1), (x + 1, y)
    return [((a, b), (a, b + 1), (a + 1, b), (a + 1, b + 1)) for a, b in firsts]


def beside_hexes(vertex):
    a, b, c = vertex
    return [
        tuple(sorted((u, v, (u[0] + v[0] - w[0], u[1] + v[1] - w[1], u[2] + v[2] - w[2]))))
        for u, v, w in ((a, b, c), (a, c, b), (b, c, a))
    ]


def overlap_squares(box, other):
    ((a, b), (c, d)), ((e, f), (g, h)) = box, other
    x, y, right, bottom = max(a, e), max(b, f), min(c, g), min(d, h)
    return ((x, y), (right, bottom)) if x <= right and y <= bottom else None


def overlap_voxels(box, other):
    ((a, b, c), (d, e, f)), ((g, h, i), (j, k, m)) = box, other
    low, high = (max(a, g), max(b, h), max(c, i)), (min(d, j), min(e, k), min(f, m))
    return (low, high) if low[0] <= high[0] and low[1] <= high[1] and low[2] <= high[2] else None


def holds_squares(box, cell):
    ((a, b), (c, d)), (x, y) = box, cell
    return a <= x <= c and b <= y <= d


def holds_voxels(box, cell):
    ((a, b, c), (d, e, f)), (x, y, z) = box, cell
    return a <= x <= d and b <= y <= e and c <= z <= f


def area_squares(box):
    (a, b), (c, d) = box
    return (c - a + 1) * (d - b + 1)


def area_voxels(box):
    (a, b, c), (d, e, f) = box
    return (d - a + 1) * (e - b + 1) * (f - c + 1)


def within_squares(box, other):
    ((a, b), (c, d)), ((e, f), (g, h)) = box, other
    return e <= a and f <= b and c <= g and d <= h


def within_voxels(box, other):
    ((a, b, c), (d, e, f)), ((g, h, i), (j, k, m)) = box, other
    return g <= a and h <= b and i <= c and d <= j and e <= k and f <= m
