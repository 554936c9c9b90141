"""Three classic puzzles. Run all with ``python -m gridgeom.examples``."""
