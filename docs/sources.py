"""Where each public name is defined, for the links from the reference to the source.

The ``.py`` files are read, since ``inspect`` cannot find the source of a compiled module.
"""

import importlib
import inspect
import pkgutil
import sys
from functools import cache
from pathlib import Path
from textwrap import indent

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from sphinx.pycode import ModuleAnalyzer


def _file(module):
    built = Path(importlib.import_module(module).__file__)
    return built.with_name(built.name.partition(".")[0] + ".py")


@cache
def _definitions(module):
    """From the qualified name of each class and function to its kind, first line and last line."""
    analyzer = ModuleAnalyzer.for_file(_file(module), module)
    analyzer.analyze()
    return analyzer.tags


@cache
def place_of(name):
    """The module and the line that define a public name; or None for a constant."""
    value, (prefix, _, short) = pkgutil.resolve_name(name), name.rpartition(".")
    tag, owner = short, pkgutil.resolve_name(prefix)
    if inspect.isclass(owner):
        value = next(base for base in owner.__mro__ if short in vars(base))
        tag = f"{value.__name__}.{short}"
    # A public class says that it is in its public module, so every module is asked.
    for module in [each for each in sys.modules if each.startswith("gridgeom")]:
        is_here = vars(sys.modules[module]).get(tag.partition(".")[0]) is value
        if is_here and tag in _definitions(module):
            return module, _definitions(module)[tag][1]
    return None


def link(domain, info):
    """The address of a name's source, from a page of the reference."""
    place = place_of(f"{info['module']}.{info['fullname']}") if info.get("module") else None
    return place and "source-{}.html#line-{}".format(*place)


def page(module):
    code = _file(module).read_text(encoding="utf-8")
    html = highlight(code, PythonLexer(), HtmlFormatter(linespans="line"))
    title = f"{module}\n{'=' * len(module)}"
    return f":orphan:\n:nosearch:\n\n{title}\n\n.. raw:: html\n\n{indent(html, '   ')}"
