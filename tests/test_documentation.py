"""Every public name has an example, and every example runs."""

import doctest
import inspect
import re

import hypothesis
import numpy as np
import pytest
from matplotlib import pyplot

import gridgeom
from benchmarks import page as performance, results
from docs import contents, signatures
from gridgeom import hex, paths, spiral, square, voxel
from tests.public import attributes, members, top_level
from tests.support import ROOT, required

SHARED = {"np": np, "find": hypothesis.find, "hex": hex, "square": square, "voxel": voxel}
for each in (gridgeom, voxel, square, hex, spiral, paths):
    SHARED |= {name: getattr(each, name) for name in each.__all__}
STANDARD_TYPES = set(
    "None object bool int float complex str bytes tuple list dict set frozenset Counter Iterable "  # noqa: SIM905
    "Iterator Mapping Sequence Callable Literal PathLike ndarray dtype int64 float64 Axes Colormap "
    "KeysView Normalize SearchStrategy Vector2".split()
)
DOCUMENTED = {name: (module, value) for name, module, value in top_level() if callable(value)}


def run(name, text, namespace):
    test = doctest.DocTestParser().get_doctest(text, namespace, name, name, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    pyplot.close("all")
    assert attempted, f"{name} has no example"
    assert not failed


@pytest.mark.parametrize("name", DOCUMENTED)
def test_examples(name):
    module, value = DOCUMENTED[name]
    namespace = SHARED | {each: getattr(module, each) for each in module.__all__}
    namespace |= {"batch": module} if name.split(".")[-2] == "batch" else {}
    run(name, inspect.getdoc(value), dict(namespace))
    docs = {m: inspect.getdoc(each) for m, each in members(value)} if inspect.isclass(value) else {}
    # A small member may share the example of its class or of its twin.
    examples = [
        line
        for doc in [value.__doc__, *docs.values()]
        for line in re.findall(r"(?:>>>|\.\.\.) .*", doc)
    ]
    docs |= dict.fromkeys(attributes(value) if inspect.isclass(value) else (), "")
    for member, doc in docs.items():
        if ">>>" in doc:
            run(f"{name}.{member}", doc, dict(namespace))
        else:
            assert re.search(rf"\.{member}\b", "\n".join(examples)), (
                f"{name}.{member} has no example"
            )


PAGES = [ROOT / "README.rst", *sorted((ROOT / "docs").rglob("*.rst"))]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in PAGES
    if page.parent.name != "reference"
}


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if ">>>" in text])
def test_the_manual_and_the_readme(page, tmp_path, monkeypatch):
    for name in re.findall(r">>> (?:import|from) (\w+)", PAGES[page]):
        required(name)
    monkeypatch.chdir(tmp_path)
    run(page, PAGES[page], {})


@pytest.mark.parametrize("path", performance.PAGES, ids=["performance", "README"])
def test_the_figures_are_those_that_were_recorded(path):
    text = path.read_text(encoding="utf-8")
    assert ".. figures:" in text
    assert performance.with_figures(text, results.Record.load()) == text


def test_the_page_shows_the_fastest_rival_and_the_readme_the_median_run(monkeypatch):
    rows = [
        results.Result("Paths", "path", "9²", peer, differs, [[1, t] for t in times], 0)
        for peer, differs, times in [
            ("slow", "", [9, 9, 9]),
            ("fast", "", [3, 2.49, 4]),
            ("other", "does less", [1, 1, 1]),
        ]
    ]
    (shown,) = performance.against_the_fastest(rows)
    assert [shown.cells()[name] for name in ("Peer", "Ratio", "Range")] == [
        "fast",
        "3.0",
        "2.5–4.0",
    ]
    monkeypatch.setattr(performance, "HEADLINES", {"Route": "path"})
    assert performance.headlines([shown]).splitlines()[3].split() == ["Route", "3.0", "fast"]


def test_a_loss_is_marked_and_stands_beside_its_work():
    def row(work, seconds):
        return results.Result("Paths", work, "9²", "peer", "", [[1, seconds]], 0)

    rows = [row("slow", 0.5), row("level", 0.999)]
    assert [performance.marked(each) for each in rows] == ["**0.5 ▼**", "1.0"]
    assert list(rows[0].cells())[:2] == ["Work", "Ratio"]
    assert performance.summary(rows).splitlines()[3].split() == ["`Paths`_", "0.75", "1", "1"]


@pytest.mark.parametrize("page", PAGES)
def test_every_picture_has_alt_text(page):
    for options in re.findall(r"^\.\. (?:plot|image)::.*\n((?:   :.*\n)*)", PAGES[page], re.M):
        assert ":alt: " in options or ":nofigs:" in options


def test_search_terms_are_for_public_names():
    public = {line.partition("(")[0] for line in (ROOT / "tests/public.txt").read_text().split()}
    assert {f"gridgeom.{name}" for name in contents.SEARCH_TERMS} <= public


def test_no_summary_of_a_property_has_a_colon():
    """Sphinx would show what stands before it as the property's type."""
    classes = [value for _, value in DOCUMENTED.values() if inspect.isclass(value)]
    docs = [
        inspect.getdoc(each) for cls in classes for _, each in members(cls) if not callable(each)
    ]
    assert docs
    assert [doc for doc in docs if ": " in doc.splitlines()[0]] == []


def test_the_reference_lists_every_public_name_once():
    listed = [
        f"{module}.{name}"
        for module, topics in contents.MODULES.items()
        for names in topics.values()
        for name in names.split()
    ]
    assert sorted(listed) == sorted(name for name, _, _ in top_level())


@pytest.mark.parametrize("name", DOCUMENTED)
def test_the_reference_shows_only_public_types(name):
    value = DOCUMENTED[name][1]
    shown = [signatures.signature(value, name)]
    if inspect.isclass(value):
        grouped = contents.grouped(dict(members(value)))
        assert sorted(each for names in grouped.values() for each in names) == list(
            dict(members(value))
        )
        for member, each in members(value):
            shown.append(signatures.signature(each, f"{name}.{member}", value))
    shown = [f"{parameters} -> {result}" for parameters, result in shown]
    public = {each.rpartition(".")[2] for each in DOCUMENTED}
    types = " ".join(
        re.findall(r"(?:: |-> )([^=:]*?)(?=, \*|, \w+:| =|\)|$)", "\n".join(shown), re.M)
    )
    words = set(re.findall(r"[A-Za-z_]\w*", re.sub("'.*?'", "", types)))
    assert words <= public | set(contents.KINDS) | STANDARD_TYPES | {
        "square",
        "hex",
        "voxel",
    }
