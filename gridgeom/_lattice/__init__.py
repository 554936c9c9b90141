"""What every lattice is built on. Nothing here knows which one it serves."""
