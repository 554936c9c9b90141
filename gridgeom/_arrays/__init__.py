"""numpy at the door: array types, exact integers and cell values. Nothing here knows a lattice."""
