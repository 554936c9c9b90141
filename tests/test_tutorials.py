"""The tutorials and the first example, copied as a reader would, and run in an empty folder."""

import doctest
import re
import subprocess
import sys
from textwrap import dedent

import pytest
from matplotlib import image

from tests.support import ROOT, python

DOCS = ROOT / "docs"
TUTORIALS = sorted(f"tutorials/{page.name}" for page in (DOCS / "tutorials").glob("*.rst"))


def read(page):
    return (DOCS / page).read_text(encoding="utf-8")


def examples_of(page):
    return doctest.DocTestParser().get_examples(read(page))


def code_of(page):
    return "".join(example.source for example in examples_of(page))


def blocks_of(page, language):
    pattern = rf"^\.\. code-block:: {language}\n((?:\n|   .*\n)+)"
    blocks = re.findall(pattern, read(page), flags=re.MULTILINE)
    return [dedent(block).strip() + "\n" for block in blocks]


def commands_of(page):
    """Each command at a shell's prompt, with the output that is shown under it."""
    session = "".join(blocks_of(page, "console"))
    return re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, flags=re.MULTILINE)


def run_script(code, folder):
    (folder / "copied.py").write_text(code, encoding="utf-8")
    status, output, errors = python("copied.py", cwd=folder)
    assert status == 0, errors
    return output


def run_command(command, folder):
    command = command.replace("python ", f'"{sys.executable}" ')
    done = subprocess.run(
        command, shell=True, cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_has_one_picture(folder):
    (file,) = folder.glob("*.png")
    colors = image.imread(file)[..., :3]
    assert colors.min() < colors.max(), "the picture is blank"


@pytest.mark.parametrize("page", ["index.rst", *TUTORIALS])
def test_the_code_prints_its_answers_and_saves_its_picture(page, tmp_path):
    output = run_script(code_of(page), tmp_path)
    shown = "".join(example.want for example in examples_of(page))
    assert output == shown.replace("<BLANKLINE>", "")
    assert_has_one_picture(tmp_path)


@pytest.mark.parametrize("page", TUTORIALS)
def test_the_page_shows_the_picture_that_its_code_saves(page):
    """The page draws by a hidden call, so that building the manual writes no stray file."""
    (saved,) = re.findall(r'plot\.save\(".*?", (.*)\)', read(page))
    assert re.findall(r"plot\.draw\((.*)\)", read(page)) == [saved]


@pytest.mark.parametrize("page", TUTORIALS)
def test_the_commands_work_in_any_folder(page, tmp_path):
    commands = commands_of(page)
    for command, shown in commands:
        assert run_command(command, tmp_path) == shown

    last_command, _ = commands[-1]
    (plot_option,) = re.findall(r"``(--plot .*?)``", read(page))
    run_command(f"{last_command} {plot_option}", tmp_path)
    assert_has_one_picture(tmp_path)


def test_the_lines_that_show_a_picture_work_after_a_how_to(tmp_path):
    (ending,) = blocks_of("index.rst", "python")
    run_script(code_of("howto/maze.rst") + ending, tmp_path)
    assert_has_one_picture(tmp_path)
