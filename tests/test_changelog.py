"""Every upgrade step in the changelog shows the old line, and new code that runs."""

import doctest
import re

import pytest

from tests.support import ROOT, required

CHANGELOG = (ROOT / "CHANGELOG.rst").read_text(encoding="utf-8")
BLOCK = re.compile(r"^ *>>> .*\n(?:.+\n)*", re.M)
OLD_LINE = re.compile(r">>> # Was: .+\n(?:>>> #  .+\n)*")
# A longer line of code would have to be scrolled on a phone.
WIDEST = 46


def blocks():
    """Each block of examples, by the number of its first line."""
    found = {}
    for match in BLOCK.finditer(CHANGELOG):
        line = CHANGELOG.count("\n", 0, match.start()) + 1
        found[line] = match[0]
    return found


STEPS = blocks()
IMPORTS = STEPS.pop(min(STEPS))
on_every_step = pytest.mark.parametrize("line", STEPS, ids="line {}".format)


def run(text, line, namespace):
    """Run a block, and return the names that it leaves."""
    parser = doctest.DocTestParser()
    test = parser.get_doctest(text, namespace, "changelog", "CHANGELOG.rst", line - 1)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    failed, attempted = runner.run(test, clear_globs=False)
    assert attempted
    assert not failed
    return test.globs


# Some steps change the size limit, which the fixture puts back.
@pytest.mark.usefixtures("size_limit")
@on_every_step
def test_a_step_runs_with_only_the_opening_imports(line, tmp_path, monkeypatch):
    for name in re.findall(r">>> (?:import|from) (\w+)", STEPS[line]):
        required(name)
    monkeypatch.chdir(tmp_path)
    namespace = run(IMPORTS, 1, {"__name__": "changelog"})
    run(STEPS[line], line, namespace)


@on_every_step
def test_every_old_line_is_followed_by_a_new_line_that_is_run(line):
    _, *replacements = OLD_LINE.split(STEPS[line])
    assert replacements, "the step shows no old line"
    for replacement in replacements:
        examples = doctest.DocTestParser().get_examples(replacement)
        assert examples, "an old line has no new line"
        assert not any(example.options.get(doctest.SKIP) for example in examples)


def test_every_old_line_is_in_a_step():
    in_steps = OLD_LINE.findall("".join(STEPS.values()))
    _, _, releases = CHANGELOG.partition(IMPORTS)
    assert in_steps
    assert len(in_steps) == releases.count("Was:")


def test_the_steps_fit_a_phone():
    lines = "".join([IMPORTS, *STEPS.values()]).splitlines()
    assert [line for line in lines if len(line) > WIDEST] == []


def test_there_is_no_role_that_only_sphinx_knows():
    assert re.findall(r":\w+:`", CHANGELOG) == []
