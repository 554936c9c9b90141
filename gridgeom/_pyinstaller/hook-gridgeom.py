"""Tell PyInstaller of the imports that it cannot see."""

from PyInstaller.utils.hooks import collect_data_files

from gridgeom._kernels import COMPILED
from gridgeom._pyinstaller import loaded_lazily

datas = collect_data_files("gridgeom", includes=["**/__init__.pyi"])
# Every compiled module imports the shared one from C.
hiddenimports = loaded_lazily("gridgeom") + ["gridgeom._kernels._shared"] * COMPILED
# The kernels' sources try to import Cython, but run without it. The schemas are for pydantic alone,
# which brings its core along if the app uses it.
excludedimports = ["cython", "pydantic_core"]
