"""The voxel lattice: cubes in three dimensions."""

import sys
from typing import TYPE_CHECKING

from gridgeom import _loading
from gridgeom.voxel._coord import CORNERS, EDGES, FACES, ROTATIONS, VoxelCoord

__all__ = [
    "CORNERS",
    "EDGES",
    "FACES",
    "ROTATIONS",
    "Box",
    "BoxSet",
    "VoxelCoord",
    "batch",
    "orientations",
]

# These names need numpy, so each is imported when it is first asked for. The imports are
# written out so that freezers can follow them.
if TYPE_CHECKING:
    from gridgeom.voxel import batch
    from gridgeom.voxel._boxes import Box, BoxSet
    from gridgeom.voxel._shapes import orientations
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        import gridgeom._prerequisites

        match name:
            case "batch":
                import gridgeom.voxel.batch  # noqa: F401

                return sys.modules["gridgeom.voxel.batch"]
            case "Box" | "BoxSet":
                import gridgeom.voxel._boxes as home
            case "orientations":
                import gridgeom.voxel._shapes as home
        return _loading.publish(globals(), name, home)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


# Hypothesis's plugin may be waiting to register this package's classes.
_loading.announce_classes()
