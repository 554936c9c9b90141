"""Putting the C of ``_speedups.c`` in front of a coordinate's Python methods, if it was built."""

from typing import Any

from gridgeom._kernels import COMPILED
from gridgeom._lattice.compass import spellings
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.directions import offset_cache
from gridgeom._lattice.symmetry import generated_by


def speed_up(lattice: Lattice[Any]) -> None:
    """Make the most frequent calls on the lattice's coordinates quicker. No result changes."""
    if COMPILED:
        from gridgeom._lattice._speedups import install

        directions = tuple(member for compass in lattice.compasses for member in compass)
        rotations = [generated_by([turn]) for turn in lattice.turns.values()]
        install(
            coord=lattice.coord,
            size=lattice.size,
            axes=lattice.axes,
            directions=directions,
            direction_steps=tuple(member._step for member in directions),
            directions_by_name=spellings(lattice.compasses[0]) if directions else {},
            steps=lattice.steps,
            offsets_of=offset_cache(lattice, None).of,
            axis_names=tuple(lattice.turns),
            rotations=tuple(tuple(each.rows for each in about) for about in rotations),
            mirror_names=tuple(lattice.mirrors),
            mirrors=tuple(mirror.rows for mirror in lattice.mirrors.values()),
        )
