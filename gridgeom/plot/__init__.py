"""Pictures of grids, walks and cells, with matplotlib (the ``plot`` extra)."""

from typing import TYPE_CHECKING

from gridgeom._errors import missing_extra
from gridgeom._public import load_lazily

try:
    import matplotlib  # noqa: F401
except ImportError as _error:
    raise missing_extra(__name__, "matplotlib", "plot") from _error

if TYPE_CHECKING:
    from gridgeom.plot._draw import draw, save
else:
    __getattr__, __dir__ = load_lazily(__name__, "._draw")

__all__ = ["draw", "save"]
