from fcq.solver.kernel.search.base cimport Search
from fcq.solver.kernel.search.layer cimport Layer

cdef class PathFinder(Search):
    cdef Layer layer
    cdef int follow_search(self) except -1
    cdef int find_shortest(self) except -1
