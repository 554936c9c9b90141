"""Connected areas, neighbor counts and statistics by zone, on any grid."""

from gridgeom._public import load_lazily

__getattr__, __dir__, __all__ = load_lazily(__name__)
