"""Putting the C of ``_speedups.c`` in front of a coordinate's Python methods, if it was built."""

from collections.abc import Iterable
from typing import Any

from gridgeom._kernels import COMPILED
from gridgeom._lattice.compass import spellings
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.directions import offset_cache
from gridgeom._lattice.symmetry import Symmetry, generated_by


def speed_up(lattice: Lattice[Any]) -> None:
    """Make the most frequent calls on the lattice's coordinates quicker. No result changes."""
    if COMPILED:
        from gridgeom._lattice._speedups import install

        directions = tuple(member for compass in lattice.compasses for member in compass)
        names = spellings(lattice.compasses[0]) if lattice.compasses else {}
        rotations = [_matrices(generated_by([turn])) for turn in lattice.turns.values()]
        install(
            coord=lattice.coord,
            size=lattice.size,
            axes=lattice.axes,
            directions=directions,
            direction_steps=tuple(member._step for member in directions),
            directions_by_name=names,
            steps=lattice.steps,
            offsets_of=offset_cache(lattice, None).of,
            axis_names=tuple(lattice.turns),
            rotations=tuple(rotations),
            mirror_names=tuple(lattice.mirrors),
            mirrors=_matrices(lattice.mirrors.values()),
        )


def _matrices(symmetries: Iterable[Symmetry]) -> tuple[Any, ...]:
    return tuple(each.rows for each in symmetries)
