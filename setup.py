"""Compile each module that has a .pxd file beside it. Without a C compiler they run as Python."""

import os
from pathlib import Path

import numpy as np
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Cython's support code for buffers, compiled once and not into every module.
SHARED = "gridgeom._kernels._shared"
CHECKED = bool(os.environ.get("GRIDGEOM_CHECK_BOUNDS"))


class BuildKernels(build_ext):
    def finalize_options(self):
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()
        # Each build starts afresh, so that no module is left over from other sources or settings.
        self.force = True

    def run(self):
        # An earlier build's modules would hide the sources if this one finds no compiler.
        for extension in self.extensions:
            name = self.get_ext_filename(extension.name)
            for path in (Path(self.build_lib, name), Path(self.get_ext_fullpath(extension.name))):
                path.unlink(missing_ok=True)
        super().run()

    def build_extensions(self):
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                # Fused multiply-adds would round differently from the uncompiled loops.
                extension.extra_compile_args = ["-O3", "-g0", "-ffp-contract=off"]
                # A function that the headers lack must fail the build, and not later the import.
                extension.extra_compile_args.append("-Werror=implicit-function-declaration")
        super().build_extensions()
        # The modules call each other in C, so it must be all of them or none.
        built = [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]
        if not all(path.exists() for path in built):
            for path in built:
                path.unlink(missing_ok=True)


sources = [path.with_suffix(".py") for path in sorted(Path("gridgeom").rglob("*.pxd"))]
extensions = cythonize(
    [Extension(SHARED, [])]
    + [
        Extension(".".join(path.with_suffix("").parts), [path.as_posix()])
        for path in sources
        if path.exists()
    ],
    build_dir="build/cython",
    force=True,
    quiet=True,
    shared_utility_qualified_name=SHARED,
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,
        "auto_pickle": False,
        "boundscheck": CHECKED,
        "initializedcheck": CHECKED,
        "wraparound": False,
        "cdivision": True,
        "freethreading_compatible": True,
    },
)
for extension in extensions:
    extension.optional = True
    extension.include_dirs.append(np.get_include())

setup(ext_modules=extensions, cmdclass={"build_ext": BuildKernels})
