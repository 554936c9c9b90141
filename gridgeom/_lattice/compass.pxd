cdef dict _SPELLINGS

cpdef dict spellings(compass)
