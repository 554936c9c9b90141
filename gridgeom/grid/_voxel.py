"""VoxelGrid: a 3-D array addressed by voxel coordinates."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, Self, SupportsIndex

from numpy.typing import ArrayLike

from gridgeom._lattice.aliases import Cells, CoordLike
from gridgeom.grid._building import as_storage, from_cells, full_array
from gridgeom.grid._core import VoxelWrap
from gridgeom.grid._frame import Frame, wrap_name, wrapped_axes
from gridgeom.grid._square import Grid
from gridgeom.grid._tracing import line_index
from gridgeom.grid._typing import TypedGrid, V
from gridgeom.voxel._boxes import Box
from gridgeom.voxel._coord import LATTICE, VoxelAxis, VoxelCoord


class VoxelGrid(TypedGrid[VoxelCoord, V], Generic[V]):
    """A thin view of a 3-D numpy array, addressed by ``(x, y, z)``.

    ``grid[coord]`` gets and sets a cell. :class:`AnyGrid` describes indexing and the operators.

    Parameters
    ----------
    array
        The cells, indexed ``[z, y, x]``. An array is not copied.
    origin
        The coordinate of ``array[0, 0, 0]``.
    wrap
        The axes whose ends are joined: any of ``"xyz"``, in that order.
    mask
        Which cells exist, as a boolean array of the same shape. By default, all.

    Examples
    --------
    >>> grid = VoxelGrid([[[1, 2, 3]], [[4, 5, 6]]])
    >>> grid[2, 0, 1], grid.width, grid.height, grid.depth
    (6, 3, 1, 2)
    >>> grid.origin, grid.wrap, grid.array.shape, grid.mask.shape
    (VoxelCoord(x=0, y=0, z=0), None, (2, 1, 3), (2, 1, 3))
    >>> grid.bounding_box
    Box((0, 0, 0), (2, 0, 1))
    """

    def __init__(
        self,
        array: ArrayLike,
        *,
        origin: CoordLike = (0, 0, 0),
        wrap: VoxelWrap | None = None,
        mask: ArrayLike | None = None,
    ) -> None:
        cells, mask = as_storage(array, axes=3, mask=mask)
        corner = LATTICE.coerce(origin)
        wraps = wrapped_axes(wrap, axes=3)
        frame = Frame(LATTICE, compass=None, shape=cells.shape, origin=corner, wraps=wraps)
        super().__init__(cells, frame, mask)

    if TYPE_CHECKING:

        def _untyped_class(self) -> VoxelGrid: ...

    @property
    def depth(self) -> int:
        """The number of layers.

        Examples
        --------
        >>> VoxelGrid.full(4, 3, 2, 0).depth
        2
        """
        return self._frame.shape[0]

    @property
    def bounding_box(self) -> Box:
        """The box that the array covers, missing cells included.

        Examples
        --------
        >>> VoxelGrid.full(4, 3, 2, 0).bounding_box
        Box((0, 0, 0), (3, 2, 1))
        """
        return Box(self.origin, self._frame.last)

    @classmethod
    def full(
        cls,
        width: SupportsIndex,
        height: SupportsIndex,
        depth: SupportsIndex,
        fill: object,
        *,
        origin: CoordLike = (0, 0, 0),
        wrap: VoxelWrap | None = None,
    ) -> Self:
        """Make a grid in which every cell holds ``fill``.

        Examples
        --------
        >>> VoxelGrid.full(4, 3, 2, 0).array.shape
        (2, 3, 4)
        """
        array = full_array(fill, width=width, height=height, depth=depth)
        return cls(array, origin=origin, wrap=wrap)

    @classmethod
    def from_cells(
        cls,
        mapping: Mapping[Any, object] | Cells,
        *,
        values: ArrayLike | None = None,
        fill: object = None,
    ) -> Self:
        """Make the smallest grid that holds some cells and their values.

        Pass a mapping, or an array of cells and one of ``values``. Gaps hold ``fill``, or else are
        missing cells. Cells with no values give a boolean grid.

        Examples
        --------
        >>> VoxelGrid.from_cells({(0, 0, 5), (1, 0, 6)})
        VoxelGrid(2x1x2, bool, origin=(0, 0, 5))
        z=5
        10
        <BLANKLINE>
        z=6
        01
        """
        frame = Frame(
            LATTICE, compass=None, shape=(1, 1, 1), origin=LATTICE.zero, wraps=(False,) * 3
        )
        array, mask, origin = from_cells(frame, mapping, values, fill)
        return cls(array, origin=origin, mask=mask)

    def layer(self, z: SupportsIndex) -> Grid:
        """Return the cells at one z as a view, keeping their x and y.

        Examples
        --------
        >>> print(VoxelGrid([[[1, 2]], [[3, 4]]]).layer(1))
        34
        """
        wraps = self._frame.wraps
        k = line_index("layer", z, self.origin.z, self.depth, wraps=wraps[0])
        mask = None if self._exists is None else self._exists[k]
        return Grid(self._array[k], origin=self.origin[:2], wrap=wrap_name(wraps[1:]), mask=mask)

    def rotate(self, degrees: float, axis: VoxelAxis, *, center: CoordLike | None = None) -> Self:
        """Return a view turned about an axis by a multiple of 90 degrees.

        The origin stays, unless ``center`` is given: then each cell moves as its coordinate does
        under :meth:`.VoxelCoord.rotate`.

        Examples
        --------
        >>> VoxelGrid([[[1, 2, 3]]]).rotate(90, "y")[0, 0, 0]
        3
        """
        return self._turned(LATTICE.rotation(degrees, axis).rows, center)
