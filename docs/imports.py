"""The imports that a docstring's example leaves out, and that the manual puts before it."""

import ast
import doctest
import importlib

_OTHERS = {
    "np": "import numpy as np",
    "find": "from hypothesis import find",
    "hex": "from gridgeom import hex",
    "square": "from gridgeom import square",
    "voxel": "from gridgeom import voxel",
}
# A name that is in several of these, such as Layout, is taken from the first.
_MODULES = [f"gridgeom.{name}" for name in ("paths", "spiral", "hex", "square", "voxel")]


def _undefined_names(example):
    """The names that an example reads, but never sets or imports."""
    source = "".join(each.source for each in doctest.DocTestParser().get_examples(example))
    read, bound = set(), set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Name):
            names = read if isinstance(node.ctx, ast.Load) else bound
            names.add(node.id)
        elif isinstance(node, ast.alias):
            bound.add(node.asname or node.name)
    return read - bound


def imports_for(example, module):
    """The lines to put before an example of some public module."""
    needed = _undefined_names(example)
    statements = []
    if module.endswith(".batch") and "batch" in needed:
        statements.append(f"from {module.removesuffix('.batch')} import batch")
    for home in (module, *_MODULES, "gridgeom"):
        found = needed.intersection(importlib.import_module(home).__all__) - _OTHERS.keys()
        if found:
            statements.append(f"from {home} import {', '.join(sorted(found))}")
        needed -= found
    statements += [_OTHERS[name] for name in needed & _OTHERS.keys()]
    # Plain imports come first, as they usually do.
    statements.sort(key=lambda statement: (statement.startswith("from"), statement))
    return [f">>> {statement}" for statement in statements]
