"""The square lattice: coordinates, eight directions, shapes, boxes, edges, vertices and pixels."""

import sys
from typing import TYPE_CHECKING

from gridgeom import _loading
from gridgeom.square._coord import DIAGONAL, ORTHOGONAL, Direction, SquareCoord

__all__ = [
    "DIAGONAL",
    "ORTHOGONAL",
    "Box",
    "BoxSet",
    "Direction",
    "Edge",
    "Layout",
    "SquareCoord",
    "Vertex",
    "batch",
    "orientations",
    "rectangle",
]

# These names need numpy, so each is imported when it is first asked for. The imports are
# written out so that freezers can follow them.
if TYPE_CHECKING:
    from gridgeom._layouts.square import Layout
    from gridgeom.square import batch
    from gridgeom.square._boxes import Box, BoxSet
    from gridgeom.square._parts import Edge, Vertex
    from gridgeom.square._shapes import orientations, rectangle
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        import gridgeom._prerequisites

        match name:
            case "batch":
                import gridgeom.square.batch  # noqa: F401

                return sys.modules["gridgeom.square.batch"]
            case "Layout":
                import gridgeom._layouts.square as home
            case "Box" | "BoxSet":
                import gridgeom.square._boxes as home
            case "Edge" | "Vertex":
                import gridgeom.square._parts as home
            case "orientations" | "rectangle":
                import gridgeom.square._shapes as home
        return _loading.publish(globals(), name, home)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


# Hypothesis's plugin may be waiting to register this package's classes.
_loading.announce_classes()
