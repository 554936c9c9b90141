"""Every public name has an example, and every example runs."""

import doctest
import importlib
import inspect
import re

import hypothesis
import numpy as np
import pytest
from matplotlib import pyplot

import gridgeom
from benchmarks import page as performance, results
from docs import contents, keywords, signatures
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


# Each grid, and the words that give away an example on its lattice.
LATTICE_WORDS = {
    gridgeom.Grid: r"\bGrid\b|SquareCoord",
    gridgeom.HexGrid: r"HexGrid|CubeCoord",
    gridgeom.VoxelGrid: r"VoxelGrid|VoxelCoord",
}
GRID_MEMBERS = [
    pytest.param(grid, member, id=f"{grid.__name__}.{member}")
    for grid in LATTICE_WORDS
    for member, _ in members(grid)
]


@pytest.fixture
def pages():
    required("sphinx")
    return importlib.import_module("docs.pages")


@pytest.mark.parametrize(("grid", "member"), GRID_MEMBERS)
def test_a_grids_member_is_shown_on_its_own_lattice(pages, grid, member):
    name = f"{grid.__name__}.{member}"
    value = getattr(grid, member)
    assert f":: {name}\n" in pages.name_page("gridgeom", grid.__name__, grid)

    _, examples = pages.text_and_examples(inspect.getdoc(value).splitlines(), f"gridgeom.{name}")
    shown = "\n".join(examples)
    assert re.search(rf">>> .*\.{member}\b", shown)
    assert re.search(rf">>> .*\b{grid.__name__}\b", shown)
    types = " ".join(signatures.signature(value, f"gridgeom.{name}", grid))
    for other, words in LATTICE_WORDS.items():
        if other is not grid:
            assert not re.search(words, shown)
            # A layer of voxels is a grid of squares.
            assert member == "layer" or not re.search(words, types)


@pytest.mark.parametrize("name", DOCUMENTED)
def test_the_reference_shows_examples_that_run_when_copied(pages, name):
    value = DOCUMENTED[name][1]
    entries = {name: value}
    if inspect.isclass(value):
        entries |= {f"{name}.{member}": each for member, each in members(value)}
    for entry, each in entries.items():
        doc = inspect.getdoc(each)
        if ">>>" in doc:
            _, examples = pages.text_and_examples(doc.splitlines(), entry)
            run(entry, "\n".join(examples), {"__name__": "example"})


@pytest.mark.parametrize("grid", LATTICE_WORDS)
def test_a_grid_accepts_the_choices_that_its_signatures_show(grid):
    sides = [2, 2, 2] if grid is gridgeom.VoxelGrid else [2, 2]
    board = grid.full(*sides, fill=0)
    calls = {
        "flip": board.flip,
        "distance": lambda metric: board.distance(board.origin, board.origin, metric=metric),
    }
    for member, call in calls.items():
        name = f"gridgeom.{grid.__name__}.{member}"
        shown, _ = signatures.signature(getattr(grid, member), name, grid)
        every, _ = signatures.signature(getattr(grid, member), member)
        for choice in re.findall("'(.*?)'", every):
            if repr(choice) in shown:
                call(choice)
            else:
                with pytest.raises(ValueError, match="must be one of"):
                    call(choice)


def test_what_a_hex_grid_lacks_is_what_its_docstring_says():
    lacking = dict(members(gridgeom.Grid)).keys() - dict(members(gridgeom.HexGrid)).keys()
    assert {name for name in lacking if "diagonal" not in name} == {"bounding_box"}
    assert "except ``bounding_box`` and the diagonals" in gridgeom.HexGrid.__doc__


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


def test_no_figure_on_the_performance_page_is_typed_by_hand():
    prose = performance.BLOCK.sub("", PAGES["docs/performance.rst"])
    # Code and these names have digits, but are not measurements.
    prose = re.sub(r"``.*?``|Python 3\.\d+|x86-64|AVX2|AVX-512|SSE2", "", prose)
    assert not re.findall(r".*\d.*", prose)
    in_words = r"times\s+(?:as|faster|slower)|twice\s+as|percent|second\b|seconds|minute|hour"
    assert not re.findall(in_words, prose)


def test_the_opening_figures_follow_the_record():
    record = results.Record.load()
    for result in record.results:
        result.times = [[0.123, 45e-6]]
    page = performance.with_figures(PAGES["docs/performance.rst"], record)
    opening = " ".join(page.partition(".. end of figures")[0].split())
    for reader in ("a puzzler", "a game developer", "an analyst"):
        assert f"For **{reader}**, it takes **123 ms** to " in opening
    times = re.findall(r"[\d.]+ [mµn]?s\b", opening)
    assert times == ["123 ms", "45 µs"] * 9


def test_every_benchmark_and_the_steepest_growth_are_on_the_page():
    record = results.Record.load()
    steepest = max(record.growths, key=lambda growth: growth.ratio)
    for each in [*record.results, steepest]:
        assert f"\n{each.name} *" in PAGES["docs/performance.rst"]


def test_figures_are_for_the_fastest_peer_and_the_median_round(monkeypatch):
    slow = results.Result("Games", "path", "slow", times=[[1, 9], [1, 9], [1, 9]], peak_bytes=0)
    fast = results.Result("Games", "path", "fast", times=[[1, 3], [1, 2], [1, 7]], peak_bytes=0)
    jobs = performance.against_the_fastest([slow, fast])
    assert jobs == {"path": fast}
    monkeypatch.setattr(performance, "HEADLINES", {"Route": ["path"]})
    assert performance.headlines(jobs).splitlines()[3].split() == ["Route", "3.0", "fast"]


@pytest.mark.parametrize(("peer_time", "ratio"), [(1e-7, "**0.5 ▼**"), (1.999e-7, "1.0")])
def test_a_benchmark_takes_three_columns_and_a_loss_is_marked(peer_time, ratio):
    result = results.Result("Games", "path", "tcod", times=[[2e-7, peer_time]], peak_bytes=3e6)
    line = performance.contest_line(result)
    assert line == {"Job": "path *against tcod*", "Ratio": ratio, "Ours": "200 ns *3.0 MB*"}


@pytest.mark.parametrize("page", PAGES)
def test_every_picture_has_alt_text(page):
    for options in re.findall(r"^\.\. (?:plot|image)::.*\n((?:   :.*\n)*)", PAGES[page], re.M):
        assert ":alt: " in options or ":nofigs:" in options


def test_keywords_are_for_public_names_and_pages():
    public = {line.partition("(")[0] for line in (ROOT / "tests/public.txt").read_text().split()}
    public |= DOCUMENTED.keys()
    for name in keywords.KEYWORDS:
        assert f"gridgeom.{name}" in public or f"docs/{name}.rst" in PAGES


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
