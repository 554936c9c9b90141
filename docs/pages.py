"""A Sphinx extension that writes the API reference: a page for each module and for each name.

The pages hold the headings and the tables of contents, and autodoc fills in each entry.
"""

import dataclasses
import importlib
import inspect
import pkgutil
import re
from enum import Enum
from pathlib import Path
from textwrap import indent

from sphinx import addnodes
from sphinx.transforms.post_transforms import SphinxPostTransform

from docs import contents, sources
from docs.imports import imports_for
from docs.signatures import signature
from gridgeom import AnyGrid

# napoleon turns the heading into a rubric, except in a property's docstring.
_EXAMPLES = re.compile(r"^(?:\.\. rubric:: Examples|Examples\n-+)$", re.MULTILINE)
_LATTICE_WORDS = {"hexes": r"hex\.|Hex|Cube", "voxels": "[vV]oxel"}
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
    return {name: getattr(cls, name) for name in sorted(names) if hasattr(cls, name)}


def _related(name):
    prefix, _, short = name.rpartition(".")
    owner = _owner(name)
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


def _owner(name):
    """The class that a name is a member of, or None."""
    owner = pkgutil.resolve_name(name.rpartition(".")[0])
    return owner if inspect.isclass(owner) else None


def _entry(short, value):
    """The directive for a name, which is given within its module."""
    if short in contents.CONSTANTS:
        kind, text = contents.CONSTANTS[short]
        return f".. py:data:: {short}\n   :type: {kind}\n\n   {text}\n\n"
    kind = "method" if "." in short else "class" if inspect.isclass(value) else "function"
    return f".. auto{kind if callable(value) else 'property'}:: {short}\n\n"


def public_signature(app, what, name, value, options, parameters, result):
    # autodoc finds no signature for a property, nor for a class that inherits one from C.
    return None if parameters is None else signature(pkgutil.resolve_name(name), name, _owner(name))


def _own_examples(lines, owner):
    """Of blocks of examples for several lattices, those for the class's own, if it has any."""

    def lattice_of(text):
        return next((name for name, words in _LATTICE_WORDS.items() if re.search(words, text)), "")

    blocks = "\n".join(lines).split("\n\n")
    own = [block for block in blocks if lattice_of(block) == lattice_of(repr(owner))]
    return "\n\n".join(own).split("\n") if any(own) and owner is not AnyGrid else lines


def text_and_examples(lines, name):
    """A docstring's lines before its examples; and those that its entry shows, with imports."""
    owner = _owner(name)
    text, *sections = _EXAMPLES.split("\n".join(lines), maxsplit=1)
    examples = sections[0].split("\n") if sections else []
    if owner:
        examples = _own_examples(examples, owner)
    prompts = [place for place, line in enumerate(examples) if line.startswith(">>>")]
    if prompts:
        module = name.rsplit(".", 2 if owner else 1)[0]
        first = prompts[0]
        examples[first:first] = imports_for("\n".join(examples), module)
    return text.split("\n"), examples


def add_to_docstring(app, what, name, value, options, lines):
    """Put a property's type, an enum's members and any diagram before the examples; links after."""
    owner = _owner(name)
    added = []
    if what == "property":
        # Literals are set as code, so that their quotes stay straight.
        kind = signature(value, name, owner)[1].replace("', '", "' | '")
        added += [":type: " + re.sub(r"Literal\[(.*?)]", r"``\1``", kind), ""]
    if inspect.isclass(value) and issubclass(value, Enum):
        added += ["Its members are " + ", ".join(f"``{each.name}``" for each in value) + ".", ""]
    for figure, names in contents.FIGURES.items():
        if name.endswith(tuple(f".{each}" for each in names.split())):
            added += [f".. panels:: {figure}", ""]
    text, examples = text_and_examples(lines, name)
    lines[:] = [*text, "", *added, *examples, ""]
    if links := _related(name):
        lines += ["", f"See also {', '.join(links)}.", ""]


def name_page(module, short, value):
    name = f"{module}.{short}"
    page = _heading(short, "=") + f"``from {module} import {short}``\n\n"
    page += f".. currentmodule:: {module}\n\n{_entry(short, value)}"
    if not inspect.isclass(value):
        return page
    members = _members(value)
    groups = contents.grouped(members)
    for title, names in groups.items() if len(groups) > 1 else ():
        rows = [(f"{name}.{each}", _summary(each, members[each])) for each in names]
        page += indent(f".. rubric:: {title}\n\n{_table(rows)}", "   ")
    for title, names in groups.items():
        page += _heading(title, "-")
        for each in names:
            page += _entry(f"{short}.{each}", members[each])
    return page


def _pages():
    places = set()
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
                yield listed[-1], name_page(name, short, value)
                members = _members(value) if inspect.isclass(value) else ()
                for each in (short, *(f"{short}.{member}" for member in members)):
                    places.add(sources.place_of(f"{name}.{each}"))
        yield name, page + ".. toctree::\n   :hidden:\n\n" + indent("\n".join(listed), "   ") + "\n"
    for module in {module for module, _ in places - {None}}:
        yield f"source-{module}", sources.page(module)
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
    """Let a short name in a signature or a docstring find its page in another module."""
    if node.get("refdomain") != "py":
        return None
    node["refspecific"] = True
    return env.get_domain("py").resolve_xref(
        env, node.get("refdoc"), app.builder, node["reftype"], node["reftarget"], node, text
    )


class LinkSharedMembers(SphinxPostTransform):
    """Send a link to a shared member to AnyGrid's entry, unless the link tells which grid."""

    # Sphinx resolves links at 10, and would warn that each of the grids has such a member.
    default_priority = 5

    def run(self):
        domain = self.env.get_domain("py")
        shared = _members(AnyGrid)
        for node in self.document.findall(addnodes.pending_xref):
            member = node["reftarget"]
            if node.get("refdomain") != "py" or member not in shared:
                continue
            module = node.get("py:module")
            owner = node.get("py:class")
            found = domain.find_obj(self.env, module, owner, member, node["reftype"], searchmode=1)
            names = {name for name, _ in found}
            entry = f"gridgeom.AnyGrid.{member}"
            # A name such as "neighbors" is as likely to mean a coordinate's, so Sphinx should warn.
            is_on_coords = any(name.endswith(f"Coord.{member}") for name in names)
            if entry in names and not is_on_coords:
                node["reftarget"] = entry


def setup(app):
    app.add_post_transform(LinkSharedMembers)
    app.connect("autodoc-process-signature", public_signature)
    # This runs after napoleon has read the docstring's sections.
    app.connect("autodoc-process-docstring", add_to_docstring, priority=600)
    app.config.linkcode_resolve = sources.link
    app.connect("builder-inited", write_pages)
    app.connect("missing-reference", link_across_modules)
    return {"parallel_read_safe": True}
