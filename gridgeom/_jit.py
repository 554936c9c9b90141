"""Inner loops that run as Python, or compiled by numba once that pays."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import numpy as np

from gridgeom._errors import unknown_option

ENDLESS = sys.maxsize


@cache
def _numba() -> Any:
    try:
        import numba.extending
    except ImportError:
        return None
    return numba


@cache
def _register(helper: Callable[..., Any]) -> None:
    _numba().extending.register_jitable(forceinline=True)(helper)


class Loop:
    """A function written in the part of Python that numba compiles.

    Importing numba and loading compiled code takes about half a second, and the first compile a
    few seconds. So a loop stays in Python until the work given to it, in this call and earlier
    ones, passes ``patience``, which is set to about a second's worth.
    """

    def __init__(
        self, function: Callable[..., Any], patience: int, *helpers: Callable[..., Any]
    ) -> None:
        self._function = function
        self._patience = patience
        self._helpers = helpers
        # Kept by the arguments' types, since each set of types is compiled on its own.
        self._work: Counter[object] = Counter()

    def run(self, work: int, *arguments: Any) -> Any:
        """Run a job whose amount of work is known."""
        return self._call(self._pays(work, arguments), arguments)

    def run_if_compiled(self, work: int, *arguments: Any) -> bool:
        """Run a job that the caller can also do with numpy, and say whether it was run."""
        if pays := self._pays(work, arguments):
            self._compiled(*arguments)
        return pays

    def run_until_done(self, prepare: Callable[[], tuple[Any, ...]]) -> tuple[int, tuple[Any, ...]]:
        """Run a job of unknown length; return the work that it did, and its arguments.

        The loop takes the most work to do as a last argument, and returns the work done. If that
        uses up Python's allowance, the job starts again compiled, with fresh arguments.
        """
        while True:
            arguments = prepare()
            allowance = self._allowance(kind := _kind(arguments))
            work = self._call(allowance == 0, (*arguments, allowance or ENDLESS))
            self._work[kind] += work
            if work < (allowance or ENDLESS):
                return work, arguments

    def _pays(self, work: int, arguments: tuple[Any, ...]) -> bool:
        kind = _kind(arguments)
        self._work[kind] += work
        return self._allowance(kind) == 0

    def _allowance(self, kind: object) -> int:
        """How much more work is left to Python."""
        mode = os.environ.get("GRIDGEOM_JIT") or "auto"
        if mode not in ("auto", "always", "never"):
            raise unknown_option("GRIDGEOM_JIT", mode, ("auto", "always", "never"))
        if mode == "never":
            return ENDLESS
        left = 0 if mode == "always" else self._patience - self._work[kind]
        return left if left > 0 else 0 if self._compiled else ENDLESS

    def _call(self, compiled: bool, arguments: tuple[Any, ...]) -> Any:
        if compiled:
            return self._compiled(*arguments)
        return self._function(*map(_for_python, arguments))

    @cached_property
    def _compiled(self) -> Any:
        numba = _numba()
        if numba is None:
            return None
        for helper in self._helpers:
            _register(helper)
        try:
            return numba.njit(self._function, cache=True, nogil=True, error_model="numpy")
        except RuntimeError:
            # Neither the package's folder nor the user's cache folder can be written.
            return numba.njit(self._function, nogil=True, error_model="numpy")


def _kind(arguments: tuple[Any, ...]) -> object:
    """What varies in a loop's types: its first array's, and the rows' length in nested tuples."""
    rows = [len(each[0]) for each in arguments if type(each) is tuple and type(each[0]) is tuple]
    return arguments[0].dtype, arguments[0].flags.writeable, *rows


def _for_python(argument: Any) -> Any:
    """Python indexes memoryviews and lists several times faster than arrays.

    A loop's 1-D arrays are shared with it. Its arrays of more dimensions are small tables.
    """
    if not isinstance(argument, np.ndarray):
        return argument
    return argument.data if argument.ndim == 1 else argument.tolist()
