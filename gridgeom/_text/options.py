"""What the reader of a grid has been told, by its caller and by the text's header."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from gridgeom._text.paragraphs import Line
from gridgeom._text.rows import Missing, Table


class Arrange(Protocol):
    """How a lattice places cells that do not stand in columns."""

    def as_drawn(self, lines: list[Line]) -> Table | None:
        """Place cells by where they stand among spaces, or leave that to the usual rules."""

    def centered(self, table: Table) -> Table:
        """Move rows that have no indents to where their lengths show that they belong."""


@dataclass(frozen=True)
class Options:
    sep: str | None
    dtype: np.dtype[Any]
    missing: Missing
    # Whether there is a fill, so that rows may be short and cells empty.
    has_fill: bool
    # How many columns are passed over.
    left: int
    arrange: Arrange | None
    # How many columns the header names.
    named_columns: int = 0
