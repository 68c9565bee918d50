# C types for checker.py, which runs the same without them. Indexes are checked as in Python.

cimport cython

cdef int RANK, SUIT, COLOUR, FORGOTTEN, KING, CELL, FOUNDATION, LOST, WINNABLE
cdef bytes GAP

@cython.final
cdef class Game:
    cdef int cells, least_filler
    cdef bint is_simon, by_suit, by_colour, is_unlimited, takes_back
    cdef bytes forgetting

    cdef int blank(self, int card) noexcept
    cdef bint builds(self, int card, int onto) noexcept
    cdef bint moves_with(self, int card, int below) noexcept

    @cython.locals(fixed=Py_ssize_t)
    cdef bytes forget_in(self, bytes column)

    @cython.locals(wanted=bytes, cells=bytes, columns=list)
    cpdef bytes forget(self, bytes position)

    @cython.locals(
        wanted=bytes, cells=bytes, columns=list, column=bytes, run=bytes, lifts=list, found=list, names=list,
        at=Py_ssize_t, depth=Py_ssize_t, source=Py_ssize_t, card=int,
    )
    cpdef list successors(self, bytes position)

    @cython.locals(column=bytes, at=Py_ssize_t, fits=bint)
    cdef put_down(self, bytes run, Py_ssize_t source, bytes wanted, bytes cells, list columns, list found)

    @cython.locals(card=int, twin=int, suit=int, other=int)
    cdef list names(self, bytes run, bytes wanted, bytes position)

    @cython.locals(suit=int, child=int, may_come=bint)
    cdef bint is_safe(self, int card, bytes wanted) except -1

    @cython.locals(
        wanted=bytes, cells=bytes, columns=list, column=bytes, total=int, depth=Py_ssize_t, card=int,
    )
    cdef int disorder(self, bytes position) except? -1

cdef int rank_of(int card) noexcept

@cython.locals(copies=int, next_card=int)
cdef int copies_in_play(int card, bytes wanted) except -1
cdef bytes pack(bytes wanted, bytes cells, list columns)
cdef bytes in_order(bytes cards)
cdef list changed(list columns, Py_ssize_t at, bytes column)
cdef bytes changed_byte(bytes cards, Py_ssize_t at, int card)

@cython.final
cdef class Budget:
    cdef double polled, end
    cdef object most_held, poll
    cdef Py_ssize_t entered, waiting

    cdef enter(self)

@cython.final
cdef class Layer:
    cdef Game game
    cdef Layer above
    cdef Budget budget
    cdef dict marks

    @cython.locals(opened=list, roots=list, path=list, waiting=list, position=bytes, place=Py_ssize_t, budget=Budget)
    cdef bint is_lost(self, bytes start) except -1

    @cython.locals(known=list, new=list)
    cdef list to_try(self, bytes position)

@cython.locals(budget=Budget, layer=Layer)
cpdef check(claim, max_seconds=*, max_memory=*, poll=*)
