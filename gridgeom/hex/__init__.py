"""The hexagonal lattice: cube coordinates, directions, shapes, edges, vertices and pixels."""

import sys
from typing import TYPE_CHECKING

from gridgeom import _loading
from gridgeom.hex._coord import CubeCoord, FlatDirection, PointyDirection

__all__ = [
    "CubeCoord",
    "Edge",
    "FlatDirection",
    "Layout",
    "PointyDirection",
    "Vertex",
    "batch",
    "bounding_hexagon",
    "orientations",
    "parallelogram",
    "rectangle",
    "triangle",
    "wedge",
]

# These names need numpy, so each is imported when it is first asked for. The imports are
# written out so that freezers can follow them.
if TYPE_CHECKING:
    from gridgeom._layouts.hex import Layout
    from gridgeom.hex import batch
    from gridgeom.hex._parts import Edge, Vertex
    from gridgeom.hex._shapes import (
        bounding_hexagon,
        orientations,
        parallelogram,
        rectangle,
        triangle,
        wedge,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        import gridgeom._prerequisites

        match name:
            case "batch":
                import gridgeom.hex.batch  # noqa: F401

                return sys.modules["gridgeom.hex.batch"]
            case "Layout":
                import gridgeom._layouts.hex as home
            case "Edge" | "Vertex":
                import gridgeom.hex._parts as home
            case (
                "bounding_hexagon"
                | "orientations"
                | "parallelogram"
                | "rectangle"
                | "triangle"
                | "wedge"
            ):
                import gridgeom.hex._shapes as home
        return _loading.publish(globals(), name, home)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


# Hypothesis's plugin may be waiting to register this package's classes.
_loading.announce_classes()
