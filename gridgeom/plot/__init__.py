"""Pictures of grids, walks and cells, with matplotlib (the ``plot`` extra)."""

from gridgeom._errors import missing_extra
from gridgeom._public import load_lazily

try:
    import matplotlib  # noqa: F401
except ImportError as _error:
    raise missing_extra(__name__, "matplotlib", "plot") from _error

__getattr__, __dir__, __all__ = load_lazily(__name__)
