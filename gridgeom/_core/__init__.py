"""Shared ground: what both lattices are built on. Nothing here knows which one it serves."""
