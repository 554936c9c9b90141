"""Sphinx settings. The manual builds offline."""

import logging
import os
import sys
from pathlib import Path

import gridgeom

# Appended, so that an installed gridgeom is not hidden by the clone.
sys.path.append(str(Path(__file__).parent.parent))

# The theme's highlighter turns on every library's informational messages.
logging.getLogger("matplotlib").setLevel(logging.WARNING)

project = "gridgeom"
release = gridgeom.__version__
extensions = [
    "matplotlib.sphinxext.plot_directive",
    "sphinx.ext.autodoc",
    "sphinx.ext.linkcode",
    "sphinx.ext.napoleon",
    "docs.diagrams",
    "docs.pages",
    "docs.panels",
    "docs.search",
    "sphinx.ext.intersphinx",
    "sphinx_copybutton",
]
exclude_patterns = ["_build"]

html_theme = "furo"
html_title = f"gridgeom {release}"
html_show_copyright = False
html_static_path = ["_static"]
html_css_files = ["fit.css"]

# A block that has prompts is copied without them, and without its output.
copybutton_prompt_text = r">>> |\.\.\. |\$ "
copybutton_prompt_is_regexp = True

# The types come from signatures.py, which gives them their public names.
autodoc_typehints = "none"
napoleon_use_ivar = True
# Otherwise parameters that share a description would each repeat it.
napoleon_use_param = False
add_module_names = False
python_maximum_signature_line_length = 80
python_display_short_literal_types = True
toc_object_entries_show_parents = "hide"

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
