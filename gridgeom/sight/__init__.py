"""What can be seen: past walls, over uneven ground, and along rays."""

from gridgeom._public import load_lazily

__getattr__, __dir__, __all__ = load_lazily(__name__)
