import errno
import io
import os
import pickle
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import pytest

from gridgeom import Grid, HexGrid, TooLargeError, VoxelGrid, load
from tests.support import ROOT, needs_posix, on_every_grid_kind, peak_bytes, random_grid

TEXT = np.dtypes.StringDType()
# What the files of format 1 in stored/ hold. They are never written again.
STORED = {
    "square": Grid([["a", "é"]], origin=(3, -(10**30)), wrap="x"),
    "hex": HexGrid(
        [[1.5, 2], [3, 4]], "even-r", origin=(1, 2, -3), wrap="y", mask=[[True, False], [True] * 2]
    ),
    "voxel": VoxelGrid(np.array([[["sea"]], [[""]]], TEXT), origin=(1, 2, 3), wrap="xz"),
}


def saved(grid):
    grid.save(file := io.BytesIO())
    return file.getvalue()


def altered(**changes):
    entries = dict(np.load(io.BytesIO(saved(Grid([[1, 2]]))))) | changes
    np.savez(file := io.BytesIO(), **{k: v for k, v in entries.items() if v is not None})
    return file.getvalue()


def details(grid):
    scheme = getattr(grid, "scheme", None)
    return type(grid), grid.array.dtype, grid.origin, grid.wrap, scheme, grid.mask.tolist()


@pytest.mark.parametrize("name", STORED)
def test_stored_files_still_open(name):
    grid = load(ROOT / "tests" / "stored" / f"format-1-{name}.npz")
    assert (grid, details(grid)) == (STORED[name], details(STORED[name]))


@on_every_grid_kind
def test_a_grid_comes_back_whole(kind):
    random = np.random.default_rng(0)
    dates, words = np.array(["2020-01-01"], "M8[D]"), np.array(["", "a long word " * 9], TEXT)
    for choices in (
        [True, False],
        [np.nan, 1],
        np.array([1, 2], ">u2"),
        ["a", "क्षी"],
        dates,
        words,
    ):
        grid = random_grid(kind, random, choices).flip("up-down")
        again = load(io.BytesIO(saved(grid)))
        assert (again, details(again)) == (grid, details(grid))
        assert again.array.flags.writeable
        assert np.load(io.BytesIO(saved(grid)))["values"].shape == grid.array.shape


@needs_posix
def test_a_path_is_used_as_it_is_and_keeps_its_links_and_permissions(tmp_path):
    path, link = tmp_path / "level.grid", tmp_path / "link"
    Grid([[1]]).save(str(path))
    path.chmod(0o600)
    link.symlink_to(path)
    Grid([[2]]).save(link)
    assert (load(path), path.stat().st_mode & 0o777) == (Grid([[2]]), 0o600)
    assert sorted(tmp_path.iterdir()) == [path, link]
    with pytest.raises(ValueError, match="not a plain file"):
        Grid([[1]]).save(tmp_path)


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "level.npz"
    Grid([[1]]).save(path)
    for array in (np.array([[None]]), np.array([["a\0"]], TEXT), np.zeros((1, 1), [("a", "O")])):
        with pytest.raises(TypeError, match="without pickle"):
            Grid(array).save(path)

    def fill_the_disk(descriptor):
        raise OSError(errno.ENOSPC, "no space left")

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(OSError, match="no space"):
        Grid([[2]]).save(path)
    assert (list(tmp_path.iterdir()), load(path)) == ([path], Grid([[1]]))


@needs_posix
def test_a_read_only_file_is_kept():
    with tempfile.TemporaryDirectory() as folder:
        path, user = Path(folder, "level.npz"), os.geteuid()
        Grid([[1]]).save(path)
        path.chmod(0o444)
        path.parent.chmod(0o777)
        # Root may write to any file, so it acts as the user "nobody".
        os.seteuid(user or 65534)
        try:
            with pytest.raises(PermissionError, match="level"):
                Grid([[2]]).save(path)
        finally:
            os.seteuid(user)
        assert load(path) == Grid([[1]])


def test_an_error_names_the_callers_path(tmp_path):
    path = tmp_path / "no folder" / "level.npz"
    with pytest.raises(FileNotFoundError) as caught:
        Grid([[1]]).save(path)
    assert caught.value.filename == str(path)


def test_files_that_cannot_go_back(tmp_path):
    with open(tmp_path / "level", "ab") as file:
        Grid([[1]]).save(file)
    assert load(tmp_path / "level") == Grid([[1]])
    ends = os.pipe()
    with open(ends[0], "rb") as pipe:
        with open(ends[1], "wb") as file:
            Grid([[2]]).save(file)
        with pytest.raises(ValueError, match="BytesIO"):
            load(pipe)
        assert load(io.BytesIO(pipe.read())) == Grid([[2]])


def test_a_file_that_is_cut_or_changed_is_never_misread():
    grid = STORED["hex"]
    whole = saved(grid)
    for place in range(4, len(whole), 3):
        with pytest.raises(ValueError, match="damaged"):
            load(io.BytesIO(whole[:place]))
        try:
            found = load(io.BytesIO(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :]))
        except ValueError as error:
            found = str(error)
        assert (
            "damaged" in found or "grid.save" in found if isinstance(found, str) else found == grid
        )


class Trap:
    def __reduce__(self):
        return pytest.fail, ("code from a file was run",)


@pytest.mark.parametrize(
    ("message", "content"),
    [
        ("not a file from", b""),
        ("not a file from", b"abc\ndef\n"),
        ("not a file from", pickle.dumps(Trap())),
        ("not a file from", altered(kind=None)),
        ("format 2, from a later", altered(format=2, values=None)),
        ("damaged", altered(format="one")),
        ("damaged", altered(values=np.array([[Trap(), Trap()]]))),
        ("damaged", altered(mask=None)),
        ("damaged", altered(mask=[[True]])),
        ("damaged", altered(origin=[0.5, 0])),
        ("damaged", altered(kind="Triangles")),
    ],
    ids=range(11),
)
def test_what_cannot_be_opened_is_named(message, content):
    with pytest.raises(ValueError, match=message):
        load(io.BytesIO(content))


def test_the_size_limit_is_checked_before_unpacking(size_limit):
    large, lying = saved(Grid.full(2000, 2000, 0)), io.BytesIO(altered(values=None))
    with zipfile.ZipFile(lying, "a") as archive, archive.open("values.npy", "w") as entry:
        header = {"descr": "<i8", "fortran_order": False, "shape": (10**6, 10**6)}
        np.lib.format.write_array_header_1_0(entry, header)
    size_limit(10**6)

    def attempts():
        with pytest.raises(TooLargeError):
            load(io.BytesIO(large))
        with pytest.raises(ValueError, match="damaged"):
            load(io.BytesIO(lying.getvalue()))

    assert peak_bytes(attempts) < 10**6


def test_a_grid_too_large_to_load_is_not_saved(size_limit, tmp_path):
    grid = Grid.full(100, 100, 1.5)
    size_limit(79_999)
    with pytest.raises(TooLargeError):
        grid.save(tmp_path / "large.npz")
    assert not list(tmp_path.iterdir())
    size_limit(80_000)
    grid.save(tmp_path / "large.npz")
    assert load(tmp_path / "large.npz").array.tolist() == grid.array.tolist()
