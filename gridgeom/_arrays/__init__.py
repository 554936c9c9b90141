"""Converting arrays, exact integers and cells' values. Nothing here knows a lattice."""
