"""Tell ``st.from_type`` of the library's classes. Hypothesis calls this when it is imported.

Importing the classes here would load numpy into every program that uses Hypothesis. So each class
is registered only once something else has loaded it, and its strategy is made on first use.
"""

import sys
from typing import Any, get_origin

from gridgeom import _loading

# Each module, and those of its classes that Hypothesis cannot work out by itself.
_CLASSES = {
    "square._coord": "SquareCoord",
    "hex._coord": "CubeCoord",
    "voxel._coord": "VoxelCoord",
    "square._parts": "Edge Vertex",
    "hex._parts": "Edge Vertex",
    "square._boxes": "Box BoxSet",
    "voxel._boxes": "Box BoxSet",
    "_lattice.walk": "Walk",
    "grid._base": "AnyGrid",
    "grid._square": "Grid",
    "grid._hex": "HexGrid",
    "grid._voxel": "VoxelGrid",
    "_layouts.square": "Layout",
    "_layouts.hex": "Layout",
    "spiral._square": "SquareSpiral",
    "spiral._hex": "HexSpiral",
    "search._patterns": "Pattern",
}
# A class is registered once, so that a strategy that the user registers later is not replaced.
_registered: set[type] = set()


def register_types() -> None:
    """Register the classes that are loaded now, and from now on each as it is loaded."""
    from hypothesis.strategies import register_type_strategy

    _loading.listeners.add(register_types)
    for module_name, names in _CLASSES.items():
        module = sys.modules.get(f"gridgeom.{module_name}")
        for name in names.split():
            # The class is absent if its module is not loaded, or is only part of the way through.
            kind = getattr(module, name, None)
            if kind is not None and kind not in _registered:
                _registered.add(kind)
                register_type_strategy(kind, _strategy_for)


def _strategy_for(annotation: Any) -> Any:
    # Hypothesis also asks a class's factory about that class's bases, such as Sequence[int].
    if (get_origin(annotation) or annotation) not in _registered:
        return NotImplemented
    from gridgeom.strategies._types import strategy_for

    return strategy_for(annotation)
