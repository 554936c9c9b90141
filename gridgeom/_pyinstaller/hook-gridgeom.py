"""Tell PyInstaller of the imports that it cannot see."""

from gridgeom._kernels import COMPILED

# Every compiled module imports this one from C.
hiddenimports = ["gridgeom._kernels._shared"] if COMPILED else []
# The kernels' sources try to import Cython, but run without it. The schemas are for pydantic alone,
# which brings its core along if the app uses it.
excludedimports = ["cython", "pydantic_core"]
