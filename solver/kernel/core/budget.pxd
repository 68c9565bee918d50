from libc.stdint cimport uint64_t

cdef class Buffer:
    cdef void* start
    cdef size_t size
    cdef void* reserve(self, size_t size) except NULL nogil
    cdef void release(self) noexcept

cdef double now() noexcept nogil

cdef class Budget:
    cdef uint64_t max_states, max_memory, states, turn_end, bytes_held
    cdef double max_seconds, started, next_poll
    cdef uint64_t states_so_far, states_at_room, bytes_a_state
    cdef object poll, phase
    cdef bint is_polling
    cdef void start(self, double moment) noexcept
    cdef int check(self) except -1 nogil
    cdef int check_with(self, uint64_t uncounted) except -1 nogil
    cdef uint64_t bytes_so_far(self) noexcept
    cdef uint64_t spare(self) noexcept nogil
    cdef uint64_t room(self, uint64_t bytes_a_state) noexcept
    cdef object limit_reached(self)
