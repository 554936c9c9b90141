cdef dict _UNPACKED

cpdef tuple to_offset(q, r, name)
cpdef tuple from_offset(col, row, name)
cpdef chunk_radius(radius)
cpdef tuple parent(q, r, radius)
cpdef tuple center_child(q, r, radius)
cpdef tuple wrap(q, r, radius)
