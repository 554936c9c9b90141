"""This is a hook of its own, so that only an app that uses the package gets Hypothesis."""

from gridgeom._pyinstaller import loaded_lazily

hiddenimports = loaded_lazily("gridgeom.strategies")
