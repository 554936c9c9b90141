"""A Sphinx extension that writes the API reference: a page for each module and for each name."""

import dataclasses
import importlib
import inspect
from enum import Enum
from pathlib import Path
from textwrap import indent

from sphinx.ext.napoleon import Config, NumpyDocstring

from docs import contents
from docs.signatures import signatures

_STYLE = Config(napoleon_use_ivar=True, napoleon_use_param=True)
_COORDS = {"square": "SquareCoord", "hex": "CubeCoord", "voxel": "VoxelCoord"}


def _heading(text, rule):
    return f"{text}\n{rule * len(text)}\n\n"


def _table(rows):
    cells = "".join(f"   * - :py:obj:`~{name}`\n     - {text}\n" for name, text in rows)
    return f".. list-table::\n   :class: summary\n   :widths: 28 72\n\n{cells}\n"


def _doc(name, value):
    constant = contents.CONSTANTS.get(name.rpartition(".")[2])
    return constant[1] if constant else inspect.getdoc(value)


def _summary(name, value):
    return " ".join(_doc(name, value).split("\n\n")[0].split())


def _members(cls):
    own = [base for base in cls.__mro__ if base.__module__.startswith("gridgeom")]
    names = {name for base in own for name in vars(base) if not name.startswith("_")}
    names -= {*getattr(cls, "_fields", ()), *getattr(cls, "__members__", ())}
    names -= (
        {field.name for field in dataclasses.fields(cls)}
        if dataclasses.is_dataclass(cls)
        else set()
    )
    return {name: getattr(cls, name) for name in sorted(names)}


def _related(name, owner):
    prefix, _, short = name.rpartition(".")
    found = []
    for group in map(str.split, contents.RELATED):
        if name.removeprefix("gridgeom.") in group:
            found += [f"gridgeom.{each}" for each in group]
        elif owner and short in group:
            found += [f"{prefix}.{each}" for each in group if hasattr(owner, each)]
    links = [f":py:obj:`~{each}`" for each in dict.fromkeys(found) if each != name]
    for lattice, coord in _COORDS.items():
        batch, scalar = f"gridgeom.{lattice}.batch", f"gridgeom.{lattice}.{coord}"
        if prefix == scalar and short in importlib.import_module(batch).__all__:
            links.append(f"the batch form :py:obj:`~{batch}.{short}`")
        elif prefix == batch:
            has_method = hasattr(
                getattr(importlib.import_module(f"gridgeom.{lattice}"), coord), short
            )
            twin = f"{coord}.{short} <{scalar}.{short}>" if has_method else f"{coord} <{scalar}>"
            links.append(f"the scalar form :py:obj:`{twin}`")
    return links


def _entry(name, value, owner=None):
    """One name's directive: its signature, its docstring, any diagram, and related calls."""
    short = ".".join(name.split(".")[-2 if owner else -1 :])
    if short in contents.CONSTANTS:
        head = f".. py:data:: {short}\n   :type: {contents.CONSTANTS[short][0]}\n"
    elif (forms := signatures(value, name, owner))[0].startswith(":"):
        head = f".. py:property:: {short}\n   :type{forms[0]}\n"
    else:
        kind = "class" if inspect.isclass(value) else "method" if owner else "function"
        head = f".. py:{kind}:: " + "   ".join(f"{short}{form}\n" for form in forms)
        head += "   :classmethod:\n" * inspect.ismethod(value)
    prose, _, examples = str(NumpyDocstring(_doc(name, value), _STYLE)).partition(
        ".. rubric:: Examples"
    )
    body = prose + "\n"
    if inspect.isclass(value) and issubclass(value, Enum):
        body += "Its members are " + ", ".join(f"``{each.name}``" for each in value) + ".\n\n"
    for figure, names in contents.FIGURES.items():
        if name.endswith(tuple(f".{each}" for each in names.split())):
            body += f".. plot:: figures.py {figure}\n   :include-source: false\n"
            body += f"   :alt: A diagram of {figure.replace('_', ' ')}\n\n"
    body += f"{examples}\n\n"
    if links := _related(name, owner):
        body += f"See also {', '.join(links)}.\n\n"
    return f"{head}\n{indent(body, '   ')}\n"


def _name_page(module, short, value):
    name = f"{module}.{short}"
    page = _heading(short, "=") + f"``from {module} import {short}``\n\n"
    page += f".. currentmodule:: {module}\n\n{_entry(name, value)}"
    if not inspect.isclass(value):
        return page
    members = _members(value)
    groups = contents.grouped(members)
    for title, names in groups.items() if len(groups) > 1 else ():
        rows = [(f"{name}.{each}", _summary(each, members[each])) for each in names]
        page += indent(f".. rubric:: {title}\n\n{_table(rows)}", "   ")
    for title, names in groups.items():
        page += _heading(title, "-")
        page += "".join(_entry(f"{name}.{each}", members[each], value) for each in names)
    return page


def _pages():
    for name, topics in contents.MODULES.items():
        module, listed = importlib.import_module(name), []
        page = _heading(name, "=") + f".. py:module:: {name}\n\n{inspect.getdoc(module)}\n\n"
        for title, names in topics.items():
            values = {short: getattr(module, short) for short in names.split()}
            rows = [(f"{name}.{short}", _summary(short, value)) for short, value in values.items()]
            page += _heading(title, "-") + _table(rows)
            for short, value in values.items():
                # Two names may differ only in case, which some file systems ignore.
                listed.append(f"{name}.{short}{'-class' * inspect.isclass(value)}")
                yield listed[-1], _name_page(name, short, value)
        yield name, page + ".. toctree::\n   :hidden:\n\n" + indent("\n".join(listed), "   ") + "\n"
    kinds = (f".. py:type:: {kind}\n\n   {text}\n\n" for kind, text in contents.KINDS.items())
    yield (
        "kinds",
        _heading("Kinds of argument", "=") + "Signatures use these words.\n\n" + "".join(kinds),
    )


def write_pages(app):
    folder, pages = Path(app.srcdir, "reference"), dict(_pages())
    folder.mkdir(exist_ok=True)
    for path in folder.iterdir():
        if path.stem not in pages:
            path.unlink()
    for name, text in pages.items():
        path = folder / f"{name}.rst"
        # An unchanged page keeps its date, so that Sphinx does not build it again.
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


def link_across_modules(app, env, node, text):
    """Let a bare name in a signature or a docstring find its page in another module."""
    if node.get("refdomain") != "py":
        return None
    node["refspecific"] = True
    return env.get_domain("py").resolve_xref(
        env, node.get("refdoc"), app.builder, node["reftype"], node["reftarget"], node, text
    )


def setup(app):
    app.connect("builder-inited", write_pages)
    app.connect("missing-reference", link_across_modules)
    return {"parallel_read_safe": True}
