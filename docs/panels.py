"""A Sphinx extension for the diagrams of ``figures.py``.

``.. panels:: NAME`` shows each panel that the function of that name draws as a picture of its own,
so that they stand in a row on a wide screen and are stacked on a phone. The function's docstring is
the caption.
"""

import inspect
from os.path import relpath
from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from docs import figures


class Panels(SphinxDirective):
    required_arguments = 1

    def run(self):
        name = self.arguments[0]
        draw, row = getattr(figures, name), nodes.container(classes=["panels"])
        caption = " ".join(inspect.getdoc(draw).split())
        self.env.note_dependency(figures.__file__)
        for number, ax in enumerate(draw()):
            path = Path(self.env.doctreedir, "panels", f"{name}-{number}.png")
            path.parent.mkdir(parents=True, exist_ok=True)
            ax.figure.savefig(path, dpi=200)
            # Sphinx takes a path that starts with a slash to be within the manual's folder.
            address = "/" + Path(relpath(path, self.env.srcdir)).as_posix()
            row += nodes.image(uri=address, alt=f"{ax.get_title()}. {caption}")
        return [row, nodes.paragraph(text=caption, classes=["panels-caption"])]


def setup(app):
    app.add_directive("panels", Panels)
    return {"parallel_read_safe": True}
