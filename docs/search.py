"""A Sphinx extension that lists the manual's sections and API entries for ``_static/search.js``.

Sphinx's own index says which pages hold a word, but cannot lead to one method among a class's many.
"""

import json
import re
from pathlib import Path

from docutils import nodes
from sphinx import addnodes

from docs.keywords import KEYWORDS

_GRIDS = "Grid", "HexGrid", "VoxelGrid"


def _summary(container):
    """The first sentence of a section or an entry."""
    for child in container.children:
        if isinstance(child, nodes.paragraph):
            text = " ".join(child.astext().split())
            sentence, stop, _ = text.partition(". ")
            return sentence + stop.strip()
    return ""


def _prose(container):
    """The distinct words of its own paragraphs, lists and tables, and none of its subsections'."""
    words = set()
    for child in container.children:
        is_summary_table = "summary" in child.get("classes", ())
        if not is_summary_table and not isinstance(child, (nodes.section, addnodes.desc)):
            for paragraph in child.findall(nodes.paragraph):
                words.update(re.findall(r"\w+", paragraph.astext()))
    return " ".join(sorted(words))


def _keywords(name):
    """A grid's member has the keywords of the one that all grids share, too."""
    owner, _, member = name.rpartition(".")
    shared = KEYWORDS.get(f"AnyGrid.{member}", "") if owner in _GRIDS else ""
    return f"{KEYWORDS.get(name, '')} {shared}".strip()


def _api_entries(doctree):
    for description in doctree.findall(addnodes.desc):
        signature, content = description[0], description[-1]
        for anchor in signature["ids"][:1]:
            name = anchor.removeprefix("gridgeom.").removeprefix("type-")
            owner, _, short = name.rpartition(".")
            yield {
                "anchor": anchor,
                "label": name,
                "title": short,
                "context": owner,
                "summary": _summary(content),
                "prose": _prose(content),
                "keywords": _keywords(name),
            }


def _sections(page, doctree):
    """The first section is the page itself."""
    sections = list(doctree.findall(nodes.section))
    page_title = sections[0][0].astext()
    yield {
        "anchor": "",
        "label": page_title,
        "title": page_title,
        "context": "",
        "summary": _summary(sections[0]),
        "prose": _prose(sections[0]),
        "keywords": KEYWORDS.get(page, ""),
    }
    # The changelog's headings would crowd out the pages that they are named after.
    for section in sections[1:] if page != "changelog" else ():
        title = section[0].astext()
        yield {
            "anchor": section["ids"][0],
            "label": f"{page_title} › {title}",
            "title": title,
            "context": page_title,
            "summary": _summary(section),
            "prose": _prose(section),
            "keywords": "",
        }


def write_entries(app, exception):
    if exception or app.builder.name != "html":
        return
    entries = []
    for page in sorted(app.env.found_docs):
        if page.startswith("reference/source-"):
            continue
        doctree = app.env.get_doctree(page)
        found = list(_api_entries(doctree)) or list(_sections(page, doctree))
        if page.startswith("reference/") and not found[0]["anchor"]:
            # A module's page only lists names, each of which has an entry of its own.
            found = found[:1]
        for number, entry in enumerate(found):
            entries.append({"page": page, "isPage": number == 0, **entry})
    script = f"const SEARCH_ENTRIES = {json.dumps(entries)};\n"
    Path(app.outdir, "_static", "search_entries.js").write_text(script, encoding="utf-8")


def add_scripts(app, page, template, context, doctree):
    if page == "search":
        app.add_js_file("search_entries.js", loading_method="defer")
        app.add_js_file("search.js", loading_method="defer")


def setup(app):
    app.connect("html-page-context", add_scripts)
    app.connect("build-finished", write_entries)
    return {"parallel_read_safe": True}
