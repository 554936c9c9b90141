"""A grid's operators, each of which hands its work to ``_arithmetic``."""

from __future__ import annotations

import operator
from typing import Self

from gridgeom.grid._arithmetic import Operator


class Operators:
    def __add__(self, other: Self | complex) -> Self:
        return self._combined(operator.add, self, other)

    def __radd__(self, other: complex) -> Self:
        return self._combined(operator.add, other, self)

    def __sub__(self, other: Self | complex) -> Self:
        return self._combined(operator.sub, self, other)

    def __rsub__(self, other: complex) -> Self:
        return self._combined(operator.sub, other, self)

    def __mul__(self, other: Self | complex) -> Self:
        return self._combined(operator.mul, self, other)

    def __rmul__(self, other: complex) -> Self:
        return self._combined(operator.mul, other, self)

    def __truediv__(self, other: Self | complex) -> Self:
        return self._combined(operator.truediv, self, other)

    def __rtruediv__(self, other: complex) -> Self:
        return self._combined(operator.truediv, other, self)

    def __floordiv__(self, other: Self | complex) -> Self:
        return self._combined(operator.floordiv, self, other)

    def __rfloordiv__(self, other: complex) -> Self:
        return self._combined(operator.floordiv, other, self)

    def __mod__(self, other: Self | complex) -> Self:
        return self._combined(operator.mod, self, other)

    def __rmod__(self, other: complex) -> Self:
        return self._combined(operator.mod, other, self)

    def __pow__(self, other: Self | complex) -> Self:
        return self._combined(operator.pow, self, other)

    def __rpow__(self, other: complex) -> Self:
        return self._combined(operator.pow, other, self)

    def __and__(self, other: Self | complex) -> Self:
        return self._combined(operator.and_, self, other)

    def __rand__(self, other: complex) -> Self:
        return self._combined(operator.and_, other, self)

    def __or__(self, other: Self | complex) -> Self:
        return self._combined(operator.or_, self, other)

    def __ror__(self, other: complex) -> Self:
        return self._combined(operator.or_, other, self)

    def __xor__(self, other: Self | complex) -> Self:
        return self._combined(operator.xor, self, other)

    def __rxor__(self, other: complex) -> Self:
        return self._combined(operator.xor, other, self)

    def __lt__(self, other: Self | complex) -> Self:
        return self._combined(operator.lt, self, other)

    def __le__(self, other: Self | complex) -> Self:
        return self._combined(operator.le, self, other)

    def __gt__(self, other: Self | complex) -> Self:
        return self._combined(operator.gt, self, other)

    def __ge__(self, other: Self | complex) -> Self:
        return self._combined(operator.ge, self, other)

    def __invert__(self) -> Self:
        return self._combined(operator.invert, self)

    def __neg__(self) -> Self:
        return self._combined(operator.neg, self)

    def __abs__(self) -> Self:
        return self._combined(operator.abs, self)

    def _combined(self, function: Operator, *sides: object) -> Self:
        raise NotImplementedError
