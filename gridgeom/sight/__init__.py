"""Symmetric field of view and line of sight, in exact arithmetic, on any grid."""

from gridgeom.sight._view import field_of_view, line_of_sight

__all__ = ["field_of_view", "line_of_sight"]
