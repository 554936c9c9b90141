"""How a grid shows itself in a notebook: as labeled cells if it is small, or else as a picture."""

import base64
import math
import struct
import zlib
from html import escape
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Floats
from gridgeom._arrays.numbers import Integers
from gridgeom.grid._frame import Frame
from gridgeom.grid._io.display import texts, title
from gridgeom.grid._stored import Stored

_MOST_LABELED = 24
# A picture reads at most this many cells on each axis, evenly spaced.
_MOST_SAMPLES = 256
_PICTURE_SIZE = 480

# Numbers run from clear to blue, which suits both a light theme and a dark one.
_SHADES = 16
_RAMP = [(49, 130, 219, round(alpha)) for alpha in np.linspace(24, 255, _SHADES)]
_CATEGORIES = "4e79a7 f28e2b 59a14f e15759 76b7b2 edc948 b07aa1 ff9da7 9c755f bab0ac".split()  # noqa: SIM905
_NOT_FINITE = (225, 87, 89, 160)
_CLEAR = (0, 0, 0, 0)


def html(grid: Stored, arguments: dict[str, Any]) -> str:
    picture = _picture(grid) if max(grid._frame.shape) > _MOST_LABELED else None
    heading = title(grid, arguments, None if picture else _MOST_LABELED)
    return f"<div><code>{escape(heading)}</code><br>{picture or _labeled_cells(grid)}</div>"


def _drawn_at(frame: Frame[Any], a: Integers, b: Integers) -> tuple[Any, Any]:
    """Where an offset lies in a drawing in which cells that share an edge are 1 apart."""
    y, x = frame.halves(a, b)
    row_spacing, column_spacing = frame.spacing
    return x * column_spacing / 2, y * row_spacing / 2


def _shares(values: Array, exists: Bools) -> tuple[Floats, str]:
    """Each number on a scale from 0 for the least to 1 for the greatest, and the scale's legend.

    A number that is not finite gets NaN.
    """
    if values.dtype == bool:
        return values.astype(float), "true is blue"
    is_finite = exists & np.isfinite(values)
    finite = values[is_finite]
    low = finite.min() if finite.size else 0
    high = finite.max() if finite.size else 0
    # Halving first keeps the difference of two huge values finite.
    halves = np.where(is_finite, values, low).astype(float) / 2
    half_range = float(high) / 2 - float(low) / 2
    shares = (halves - float(low) / 2) / (half_range or 1)
    return np.where(is_finite, shares, np.nan), f"clear is {low:.4g}, and blue {high:.4g}"


def _labeled_cells(grid: Stored) -> str:
    """The grid's top left corner as SVG, with a shaded polygon and a label for each cell."""
    frame = grid._frame
    rows = texts(grid, _MOST_LABELED)
    values = grid._array[:_MOST_LABELED, :_MOST_LABELED]
    exists = _existing(grid, np.s_[:_MOST_LABELED, :_MOST_LABELED])
    if values.dtype.kind in "biuf":
        shares, _ = _shares(values, exists)
    else:
        shares = np.zeros(values.shape)

    # The unit is the distance between cells in pixels, which leaves room for every label.
    longest_label = max(len(cell) for row in rows for cell in row)
    unit = max(26, 12 + 8 * longest_label)
    corners = np.transpose(frame.lattice.corners) / frame.lattice.corner_scale
    outline = unit * np.transpose(_drawn_at(frame, *corners))
    offsets = frame.to_offset(*np.indices(values.shape))
    centers = unit * np.stack(_drawn_at(frame, *offsets), axis=-1)

    cells = []
    for i, j in np.argwhere(exists).tolist():
        x, y = centers[i, j]
        share = shares[i, j]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in outline + centers[i, j])
        # The text must show through the strongest shade.
        fill = "#e1575966" if np.isnan(share) else f"#3182db{round(10 + 150 * share):02x}"
        cells.append(
            f"<g><title>{tuple(frame.coord(i, j))}</title>"
            f'<polygon points="{path}" fill="{fill}" stroke="#888"/>'
            f'<text x="{x:.1f}" y="{y:.1f}" dy=".35em">{_as_html_text(rows[i][j])}</text></g>'
        )

    left, top = centers.min(axis=(0, 1)) + outline.min(axis=0) - 1
    width, height = np.ptp(centers, axis=(0, 1)) + np.ptp(outline, axis=0) + 2
    return (
        f'<svg width="{width:.0f}" viewBox="{left:.1f} {top:.1f} {width:.1f} {height:.1f}" '
        'style="max-width:100%;font:13px monospace" text-anchor="middle" fill="currentColor" '
        f'class="tex2jax_ignore mathjax_ignore">{"".join(cells)}</svg>'
    )


def _picture(grid: Stored) -> str | None:
    """The whole grid as an image with a key; or None if it has too many kinds of text to color."""
    frame = grid._frame
    samples = [np.arange(0, size, math.ceil(size / _MOST_SAMPLES)) for size in frame.shape]
    places = np.ix_(*samples)
    values = grid._array[places]
    exists = _existing(grid, places)

    # A cell's code is the place of its color in the list.
    colors: list[Any]
    codes: Array
    if values.dtype.kind in "biuf":
        shares, key = _shares(values, exists)
        codes = np.nan_to_num(shares * (_SHADES - 1), nan=_SHADES).round()
        colors = [*_RAMP, _NOT_FINITE]
    else:
        names = np.asarray(np.frompyfunc(str, 1, 1)(values))
        kinds = sorted(set(names[exists]))
        if len(kinds) > len(_CATEGORIES):
            return None
        codes = np.searchsorted(np.array(kinds, object), names)
        colors = [bytes.fromhex(f"{color}ff") for color in _CATEGORIES]
        key = " ".join(
            f'<span style="color:#{color}">■</span> {_as_html_text(kind[:20])}'
            for kind, color in zip(kinds, _CATEGORIES, strict=False)
        )

    clear = len(colors)
    pixels = np.where(exists, codes, clear).astype(np.uint8)
    if frame.stagger is not None and values.shape == frame.shape:
        pixels = _staggered(frame, pixels, clear=clear)

    sides = np.multiply(frame.shape, frame.spacing)
    height, width = np.maximum(sides * _PICTURE_SIZE / sides.max(), 8)
    png = _png(pixels, [*colors, _CLEAR])
    data = base64.b64encode(png).decode()
    return (
        f'<img src="data:image/png;base64,{data}" alt="The grid as a picture" width="{width:.0f}" '
        f'style="max-width:100%;aspect-ratio:{width / height:.3f};image-rendering:pixelated"><br>'
        f'<code class="tex2jax_ignore mathjax_ignore">{key}</code>'
    )


def _existing(grid: Stored, key: Any) -> Bools:
    mask = np.broadcast_to(True, grid._frame.shape) if grid._exists is None else grid._exists
    return mask[key]  # type: ignore[no-any-return]


def _staggered(frame: Frame[Any], pixels: Array, *, clear: int) -> Array:
    """Each hex as two pixels, with every other line pushed on by one."""
    lines = (pixels.T if frame.stagger else pixels).repeat(2, axis=1)
    lines = np.pad(lines, ((0, 0), (0, 1)), constant_values=clear)
    pushed = slice(1 - frame.phase, None, 2)
    lines[pushed] = np.roll(lines[pushed], 1, axis=1)
    return lines.T if frame.stagger else lines


def _png(pixels: Array, colors: list[Any]) -> bytes:
    """A PNG whose pixels index a palette of RGBA colors. No library that we require writes one."""
    palette = np.array([list(color) for color in colors], np.uint8)
    height, width = pixels.shape
    # The header says 8 bits to a pixel, color type 3 (a palette), and the defaults for the rest.
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)
    # Each row starts with a 0, which says that it is not filtered.
    rows = np.pad(pixels, ((0, 0), (1, 0)))
    chunks = [
        _png_chunk(b"IHDR", header),
        _png_chunk(b"PLTE", palette[:, :3].tobytes()),
        _png_chunk(b"tRNS", palette[:, 3].tobytes()),
        _png_chunk(b"IDAT", zlib.compress(rows.tobytes())),
        _png_chunk(b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def _png_chunk(name: bytes, data: bytes) -> bytes:
    length = struct.pack(">I", len(data))
    checksum = struct.pack(">I", zlib.crc32(name + data))
    return length + name + data + checksum


def _as_html_text(text: str) -> str:
    return escape("".join(char if char >= " " else "\ufffd" for char in text))
