"""A Sphinx extension for diagrams that answer when a cell is pointed at, tapped or focused.

::

    .. pointable:: board
       :call: home.line_to({cell})
       :start: (2, -3, 1)
       :caption: The line from the middle is blue.

The argument is a grid, in which a false cell is a wall. It and the options are expressions over the
names that the page's examples have made so far, and ``cell`` is the cell pointed at. Every answer
is worked out here, and the page's script only shows the one that belongs to a cell.

call
    The call to show and to run, once the parts in braces have been filled in.
start
    The cell whose answer is shown at first, and without scripts.
marks
    The cells to color. By default, the call's result.
fixed
    Cells that always have another color.
label
    What is written in each cell.
caption
    What the colors and the labels mean. It is read out as the picture's description too.
"""

import doctest
import re
from html import escape

import numpy as np

from gridgeom import AnyGrid, HexGrid, hex, square

_SIZE = 40
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def names_in(text):
    """What the examples in some text have defined. Those that draw are not run."""
    names = {}
    for example in doctest.DocTestParser().get_examples(text):
        if "plot.draw" not in example.source:
            exec(example.source, names)
    return names


def _shown(value):
    if isinstance(value, AnyGrid):
        return f"a grid with {value.count(True)} true cells"
    if isinstance(value, list) and isinstance(value[0], tuple):
        return f"a list of {len(value)} cell{'s' * (len(value) != 1)}"
    return repr(tuple(value) if isinstance(value, tuple) else value)


def diagram(names, board, *, call, start, caption, marks="result", fixed="[]", label='""'):
    """The diagram as HTML."""
    grid = eval(board, names)
    layout = square.Layout(size=_SIZE)
    if isinstance(grid, HexGrid):
        layout = hex.Layout("pointy" if grid.scheme.endswith("r") else "flat", size=_SIZE / 3**0.5)
    numbers = {cell: number for number, cell in enumerate(grid.keys())}
    by_place = {grid.ij(cell)[::-1]: number for cell, number in numbers.items()}
    answers = {cell: _answer(grid, names | {"cell": cell}, call, marks) for cell in grid.keys()}
    first, always = grid.normalize(eval(start, names)), grid.intersection(eval(fixed, names))
    shapes = []
    for cell, (text, marked) in answers.items():
        flags = {"wall": grid[cell] is False, "fixed": cell in always, "pointed": cell == first}
        flags["marked"] = cell in answers[first][1]
        # The arrow keys go along the rows and the columns of the grid's array.
        moves = "".join(
            f' data-{key.lower()}="{by_place[place]}"'
            for key, step in _ARROWS.items()
            if (place := tuple(np.add(grid.ij(cell)[::-1], step))) in by_place
        )
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in layout.corners(cell))
        x, y = layout.to_pixel(cell)
        shapes.append(
            f'<g class="{" ".join(name for name in flags if flags[name])}"{moves} '
            f'aria-label="{tuple(cell)}" data-answer="{escape(text)}" '
            f'data-marks="{" ".join(str(numbers[each]) for each in marked)}">'
            f'<polygon points="{points}"/><text x="{x:.1f}" y="{y:.1f}">'
            f"{escape(str(eval(label, names | {'cell': cell})))}</text></g>"
        )
    corners = layout.corners(grid.keys()).reshape(-1, 2)
    (left, top), (width, height) = corners.min(axis=0) - 3, np.ptp(corners, axis=0) + 6
    return (
        f'<figure class="pointable"><svg viewBox="{left:.0f} {top:.0f} {width:.0f} {height:.0f}" '
        f'width="{1.2 * width:.0f}" role="group" aria-label="{escape(caption)}">'
        f'{"".join(shapes)}</svg><pre aria-live="polite">{escape(answers[first][0])}</pre>'
        f"<figcaption>{escape(caption)}</figcaption></figure>"
    )


def _answer(grid, names, call, marks):
    """The call with its result, as at a prompt; and the cells to color."""
    code = re.sub(r"\{(.*?)\}", lambda found: _shown(eval(found[1], names)), call)
    result = eval(code, names)
    marked = eval(marks, names | {"result": result})
    shown = repr(result) if isinstance(result, tuple) else _shown(result)
    return f">>> {code}\n{shown}", grid.intersection(marked)


def setup(app):
    # The tests use the rest of this module without Sphinx.
    from docutils import nodes
    from sphinx.util.docutils import SphinxDirective

    class Pointable(SphinxDirective):
        required_arguments, final_argument_whitespace = 1, True
        option_spec = dict.fromkeys(["call", "start", "marks", "fixed", "label", "caption"], str)

        def run(self):
            lines = self.env.doc2path(self.env.docname).read_text("utf-8").splitlines()
            names = names_in("\n".join(lines[: self.lineno]))
            return [nodes.raw("", diagram(names, *self.arguments, **self.options), format="html")]

    app.add_directive("pointable", Pointable)
    app.add_css_file("diagrams.css")
    app.add_js_file("diagrams.js", loading_method="defer")
    return {"parallel_read_safe": True}
