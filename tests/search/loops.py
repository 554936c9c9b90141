"""The search's loops in numpy, and in C for each set of instructions that this processor has."""

import runpy
from collections import namedtuple
from unittest import mock

import pytest

import gridgeom
from gridgeom import _kernels
from gridgeom.search import _bit_loops

Loops = namedtuple("Loops", "pack shift match")


def in_numpy():
    with mock.patch.object(_kernels, "COMPILED", False):
        defined = runpy.run_path(_bit_loops.__file__)
    return Loops(*(defined[name] for name in Loops._fields))


def in_c(number):
    return Loops(
        lambda *arguments: _simd.pack(*arguments, number),
        lambda *arguments: _simd.shift(*arguments, number),
        lambda *arguments: _simd.match(*arguments, number),
    )


ALL_LOOPS = {"numpy": in_numpy()}
if gridgeom.is_compiled():
    from gridgeom.search import _simd

    ALL_LOOPS |= {name: in_c(number) for number, name in enumerate(_simd.INSTRUCTION_SETS)}

with_every_kind_of_loop = pytest.mark.parametrize("loops", ALL_LOOPS.values(), ids=ALL_LOOPS)
