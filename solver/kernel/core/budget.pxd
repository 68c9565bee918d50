from libc.stdint cimport uint64_t

cdef double now() noexcept

cdef class Budget:
    cdef uint64_t max_states, max_memory, states, turn_end, bytes_held
    cdef double max_seconds, started, next_poll
    cdef object poll
    cdef void start(self, double moment) noexcept
    cdef int check(self) except -1
    cdef uint64_t spare(self) noexcept
    cdef uint64_t room(self, uint64_t bytes_a_state) noexcept
    cdef object limit_reached(self)
