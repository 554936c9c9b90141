"""GDAL's viewshed. rasterio's wheel holds GDAL but does not wrap it, so it is called by ctypes."""

import ctypes
from collections.abc import Callable
from ctypes import c_double, c_void_p
from pathlib import Path

import numpy as np
import rasterio

from benchmarks.harness import Unavailable
from benchmarks.inputs import Array

# The values of GDAL's enumerations.
BYTES = 1
DOUBLES = 7
READ = 0
WRITE = 1
EDGE_MODE = 2
NORMAL_OUTPUT = 1


def load_gdal() -> ctypes.CDLL:
    site_packages = Path(rasterio.__file__).parent.parent
    libraries = list(site_packages.glob("rasterio.libs/libgdal*"))
    if not libraries:
        raise Unavailable("GDAL comes from rasterio's wheel for Linux")
    gdal = ctypes.CDLL(str(libraries[0]))
    for name in ("GetDriverByName", "Create", "GetRasterBand", "ViewshedGenerate"):
        getattr(gdal, f"GDAL{name}").restype = c_void_p
    gdal.GDALAllRegister()
    return gdal


def gdal_viewshed(heights: Array, x: int, y: int, *, eye: float) -> Callable[[], Array]:
    """Put the heights in a dataset, which spares the peer a copy, and return the call to time."""
    gdal = load_gdal()
    height, width = heights.shape

    def band_of(dataset: c_void_p) -> c_void_p:
        return c_void_p(gdal.GDALGetRasterBand(dataset, 1))

    def transfer(band: c_void_p, direction: int, array: Array, kind: int) -> None:
        data = c_void_p(array.ctypes.data)
        gdal.GDALRasterIO(band, direction, 0, 0, width, height, data, width, height, kind, 0, 0)

    driver = c_void_p(gdal.GDALGetDriverByName(b"MEM"))
    source = c_void_p(gdal.GDALCreate(driver, b"", width, height, 1, DOUBLES, None))
    gdal.GDALSetGeoTransform(source, (c_double * 6)(-0.5, 1, 0, -0.5, 0, 1))
    source_band = band_of(source)
    transfer(source_band, WRITE, np.ascontiguousarray(heights, float), DOUBLES)

    # After the place and the eye come the target's height; the values for seen, hidden, out of
    # range and no data; and the earth's curvature.
    numbers = [c_double(number) for number in (x, y, eye, 0, 1, 0, 0, -1, 0)]
    no_limit = c_double(0)
    arguments = [b"MEM", b"", None, *numbers, EDGE_MODE, no_limit, None, None, NORMAL_OUTPUT, None]

    def run() -> Array:
        result = c_void_p(gdal.GDALViewshedGenerate(source_band, *arguments))
        seen = np.empty(heights.shape, np.uint8)
        transfer(band_of(result), READ, seen, BYTES)
        gdal.GDALClose(result)
        return seen

    return run
