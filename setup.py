"""Compile each .c file, and each module that has a .pxd file. If that fails, all runs as Python.

Compiled modules are kept in ``build/kernels``, each under a digest of everything that went into
it. A later build in the same clone compiles only those whose digest has changed.
"""

import gc
import hashlib
import os
import re
import shutil
import sys
import threading
from importlib.metadata import version
from pathlib import Path

import numpy as np
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

# Cython's support code for buffers, compiled once and not into every module.
SHARED = "gridgeom._kernels._shared"
# The modules that are written in C. Each has its source, and then its own headers.
C_MODULES = {
    "gridgeom._lattice._speedups": ["gridgeom/_lattice/_speedups.c"],
    "gridgeom.search._simd": ["gridgeom/search/_simd.c", "gridgeom/search/_simd_loops.h"],
}
CACHE = Path("build", "kernels")
HEADERS = Path("gridgeom", "_kernels")
CHECKED = bool(os.environ.get("GRIDGEOM_CHECK_BOUNDS"))
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "auto_pickle": False,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "freethreading_compatible": True,
}
FLAGS = [
    "-g0",
    # Fused multiply-adds would round differently from the uncompiled loops.
    "-ffp-contract=off",
    # A function that the headers lack must fail the build, and not later the import.
    "-Werror=implicit-function-declaration",
]
# These mostly handle Python's objects. -O1 compiles them in half the time, and they run as fast.
OBJECT_MODULES = {
    SHARED,
    "gridgeom._kernels.adjacency_table",
    "gridgeom._lattice.directions_cache",
    "gridgeom._lattice.partition",
    "gridgeom._lattice.parts",
    "gridgeom._layouts.embedding",
    "gridgeom._layouts.points",
    "gridgeom.paths._state_search",
}
# Several threads build modules at once, but Cython can serve only one at a time.
CYTHON_LOCK = threading.Lock()


def declarations(module):
    """Yield a module's .pxd file, and every one of ours that it cimports, however indirectly."""
    path = Path(*module.split(".")).with_suffix(".pxd")
    if path.exists():
        yield path
        for home, name in re.findall(r"from (gridgeom\S+) cimport (\S+)", path.read_text("utf-8")):
            # The name may be a module of its own.
            yield from (*declarations(home), *declarations(f"{home}.{name}"))


def translated(extension):
    """Run Cython, and return the C files."""
    try:
        with CYTHON_LOCK:
            from Cython.Build import cythonize

            (in_c,) = cythonize(
                [extension],
                build_dir="build/cython",
                force=True,
                quiet=True,
                shared_utility_qualified_name=SHARED,
                compiler_directives=DIRECTIVES,
            )
    except Exception as error:
        # setuptools passes over an optional extension only if its failure is of this kind.
        raise CompileError(f"Cython failed: {error!r}") from error
    return in_c.sources


class BuildKernels(build_ext):
    def finalize_options(self):
        super().finalize_options()
        # The spare thread keeps the processors busy while another waits for Cython.
        self.parallel = self.parallel or (os.cpu_count() or 1) + 1
        # The digests decide what is out of date. File dates cannot see a change of settings.
        self.force = True

    def run(self):
        # An earlier build's module would hide its source if this build finds no compiler, or if
        # the module is no longer a kernel.
        earlier = "*" + self.get_ext_filename("x").removeprefix("x")
        for root in [self.build_lib, "."] if self.inplace else [self.build_lib]:
            for path in Path(root, "gridgeom").rglob(earlier):
                path.unlink()
                path.with_name(path.name.partition(".")[0] + ".pyi").unlink(missing_ok=True)
        super().run()
        # Editors cannot read a compiled module, so its source is installed as its stub.
        for extension in [] if self.inplace else self.extensions:
            source = Path(*extension.name.split(".")).with_suffix(".py")
            if source.exists() and Path(self.get_ext_fullpath(extension.name)).exists():
                shutil.copy(source, Path(self.build_lib, source).with_suffix(".pyi"))

    def build_extensions(self):
        super().build_extensions()
        # The modules call each other in C, so it must be all of them or none.
        built = [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]
        if not all(path.exists() for path in built):
            for path in built:
                path.unlink(missing_ok=True)
            self.warn("gridgeom could not be compiled, so it will run as Python, which is slower")

    def build_extension(self, extension):
        built = Path(self.get_ext_fullpath(extension.name))
        folder = CACHE / self.get_ext_filename(extension.name)
        cached = folder / self.digest(extension)
        if cached.exists():
            built.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(cached, built)
            return
        self.compile(extension)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        # Renaming is atomic, so an interrupted build cannot leave half a module in the cache.
        Path(shutil.copy(built, folder)).replace(cached)

    def compile(self, extension):
        level = "-O1" if extension.name in OBJECT_MODULES else "-O3"
        if extension.name not in C_MODULES:
            extension.sources = translated(extension)
        extension.include_dirs = [str(HEADERS), np.get_include()]
        if self.compiler.compiler_type != "msvc":
            extension.extra_compile_args = [level, *FLAGS]
        super().build_extension(extension)

    def digest(self, extension):
        """Hash the module's sources, this file, and the versions and settings of the tools."""
        headers = sorted(HEADERS.glob("*.h"))
        sources = [*extension.sources, *extension.depends, *declarations(extension.name)]
        paths = ["setup.py", *sources, *headers]
        commands = [getattr(self.compiler, name, None) for name in ("compiler_so", "linker_so")]
        tools = sys.version, version("cython"), np.__version__, commands, DIRECTIVES
        inputs = tools, [Path(path).read_bytes() for path in paths]
        return hashlib.sha256(repr(inputs).encode()).hexdigest()[:32]


# Cython makes millions of objects, and collecting them would take a third of its time.
gc.disable()
sources = [path.with_suffix(".py") for path in sorted(Path("gridgeom").rglob("*.pxd"))]
extensions = [Extension(SHARED, [], optional=True)]
extensions += [
    Extension(name, [source], depends=headers, optional=True)
    for name, (source, *headers) in C_MODULES.items()
]
extensions += [
    Extension(".".join(path.with_suffix("").parts), [path.as_posix()], optional=True)
    for path in sources
    if path.exists()
]
setup(ext_modules=extensions, cmdclass={"build_ext": BuildKernels})
