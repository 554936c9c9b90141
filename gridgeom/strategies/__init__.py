"""Hypothesis strategies for code that uses gridgeom. Everything shrinks toward the origin."""

from gridgeom._errors import missing_extra
from gridgeom._public import load_lazily
from gridgeom.strategies._plugin import register_types

try:
    import hypothesis  # noqa: F401
except ImportError as _error:
    raise missing_extra(__name__, "hypothesis", "strategies") from _error

__getattr__, __dir__, __all__ = load_lazily(__name__)

# Hypothesis has done this already, unless its plugins are turned off.
register_types()
