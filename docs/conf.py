"""Sphinx settings. The manual builds offline."""

import os

import gridgeom

project = "gridgeom"
release = gridgeom.__version__
extensions = [
    "matplotlib.sphinxext.plot_directive",
    "sphinx.ext.autodoc",
    "sphinx.ext.intersphinx",
    "sphinx.ext.napoleon",
]
exclude_patterns = ["_build"]

html_theme = "furo"
html_title = f"gridgeom {release}"
html_show_copyright = False
html_static_path = ["_static"]
html_css_files = ["fit.css"]

autodoc_default_options = {"members": True, "inherited-members": "tuple, Sequence, BaseException"}
autodoc_member_order = "groupwise"
autodoc_typehints = "none"
napoleon_use_ivar = True

plot_formats = [("png", 110)]
plot_html_show_formats = plot_html_show_source_link = False
plot_include_source = True
plot_rcparams = {"savefig.bbox": "tight"}

if os.environ.get("GRIDGEOM_DOCS_ONLINE"):
    intersphinx_mapping = {
        "matplotlib": ("https://matplotlib.org/stable", None),
        "numpy": ("https://numpy.org/doc/stable", None),
        "python": ("https://docs.python.org/3", None),
    }


def hide_private_constructors(app, what, name, *_):
    return ("", None) if name.split(".")[-1] in ("Matches", "Pattern", "Region", "Walk") else None


def setup(app):
    app.connect("autodoc-process-signature", hide_private_constructors)
