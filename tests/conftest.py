import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

import gridgeom

os.environ.update(MPLBACKEND="Agg", PYGAME_HIDE_SUPPORT_PROMPT="1")

COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=15, **COMMON)
settings.register_profile("full", derandomize=True, max_examples=60, **COMMON)
settings.register_profile("thorough", max_examples=1500, **COMMON)
settings.load_profile("quick")


def pytest_collection_finish():
    # Otherwise every full collection walks the objects of all the libraries that tests import.
    # From Python 3.14 on, Hypothesis cannot tell that a frozen object is still in use.
    if sys.version_info < (3, 14):
        gc.freeze()


@pytest.fixture
def size_limit():
    """Set the size limit for one test."""
    before = gridgeom.get_size_limit()
    yield gridgeom.set_size_limit
    gridgeom.set_size_limit(before)
