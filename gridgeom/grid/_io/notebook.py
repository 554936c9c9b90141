"""How a grid shows itself in a notebook: as labeled cells if it is small, or else as a picture."""

import base64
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
    """How far each number is from the least to the greatest, or NaN if it is not finite; a key."""
    if values.dtype == bool:
        return values.astype(float), "true is blue"
    is_finite = exists & np.isfinite(values)
    low, high = (values[is_finite].min(), values[is_finite].max()) if is_finite.any() else (0, 0)
    # Halving first keeps the difference of two huge values finite.
    halves = np.where(is_finite, values, low).astype(float) / 2
    shares = (halves - float(low) / 2) / (float(high) / 2 - float(low) / 2 or 1)
    return np.where(is_finite, shares, np.nan), f"clear is {low:.4g}, and blue {high:.4g}"


def _labeled_cells(grid: Stored) -> str:
    frame = grid._frame
    rows = texts(grid, _MOST_LABELED)
    values = grid._array[:_MOST_LABELED, :_MOST_LABELED]
    exists = _existing(grid, np.s_[:_MOST_LABELED, :_MOST_LABELED])
    shares = _shares(values, exists)[0] if values.dtype.kind in "biuf" else np.zeros(values.shape)
    unit = max(26, 12 + 8 * max(len(cell) for row in rows for cell in row))
    corners = np.transpose(frame.lattice.corners) / frame.lattice.corner_scale
    outline = unit * np.transpose(_drawn_at(frame, *corners))
    centers = unit * np.stack(_drawn_at(frame, *frame.to_offset(*np.indices(values.shape))), -1)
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
    places = np.ix_(*(np.arange(0, size, -(-size // _MOST_SAMPLES)) for size in frame.shape))
    values = grid._array[places]
    exists = _existing(grid, places)
    colors: list[Any]
    codes: Array
    if values.dtype.kind in "biuf":
        shares, key = _shares(values, exists)
        codes = np.nan_to_num(shares * (_SHADES - 1), nan=_SHADES).round()
        colors = [*_RAMP, _NOT_FINITE]
    else:
        names = np.asarray(np.frompyfunc(str, 1, 1)(values))
        if len(kinds := sorted(set(names[exists]))) > len(_CATEGORIES):
            return None
        codes = np.searchsorted(np.array(kinds, object), names)
        colors = [bytes.fromhex(f"{color}ff") for color in _CATEGORIES]
        key = " ".join(
            f'<span style="color:#{color}">■</span> {_as_html_text(kind[:20])}'
            for kind, color in zip(kinds, _CATEGORIES, strict=False)
        )
    pixels = np.where(exists, codes, len(colors)).astype(np.uint8)
    if frame.stagger is not None and values.shape == frame.shape:
        pixels = _staggered(frame, pixels, clear=len(colors))
    sides = np.multiply(frame.shape, frame.spacing)
    height, width = np.maximum(sides * _PICTURE_SIZE / sides.max(), 8)
    data = base64.b64encode(_png(pixels, [*colors, _CLEAR])).decode()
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
    lines[1 - frame.phase :: 2] = np.roll(lines[1 - frame.phase :: 2], 1, axis=1)
    return lines.T if frame.stagger else lines


def _png(pixels: Array, colors: list[Any]) -> bytes:
    """An image of places in a palette of RGBA colors. No library that we require writes one."""
    palette = np.array(list(map(list, colors)), np.uint8)
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", *pixels.shape[::-1], 8, 3, 0, 0, 0),
        b"PLTE" + palette[:, :3].tobytes(),
        b"tRNS" + palette[:, 3].tobytes(),
        # Each row starts with a 0, which says that it is not filtered.
        b"IDAT" + zlib.compress(np.pad(pixels, ((0, 0), (1, 0))).tobytes()),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _as_html_text(text: str) -> str:
    return escape("".join(char if char >= " " else "\ufffd" for char in text))
