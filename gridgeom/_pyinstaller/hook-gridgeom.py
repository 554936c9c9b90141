"""Keep out of a frozen app what gridgeom imports but does not need."""

# The kernels' sources try to import Cython, but run without it. The schemas are for pydantic alone,
# which brings its core along if the app uses it.
excludedimports = ["cython", "pydantic_core"]
