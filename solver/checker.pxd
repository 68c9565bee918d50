# C types for checker.py, which runs the same without them. Indexes are checked as in Python.

cimport cython

cdef int RANK, SUIT, COLOUR, FORGOTTEN, KING, FOUNDATIONS, REDEALS, CELL, COLUMN, PACKET
cdef int BYTES_A_POSITION, BYTES_WAITING, BYTES_A_PILE, BYTES_A_MOVE
cdef long long ANY_ONE_CARD

@cython.final
cdef class Budget:
    cdef double polled, end
    cdef object poll
    cdef long long entered, memory

    cdef enter(self)

@cython.final
cdef class Rules:
    cdef int cells, least_filler
    cdef bint is_simon, by_suit, by_colour, is_unlimited, takes_back
    cdef bint has_laps, has_reserve, builds_up, has_redeals, has_endless_redeals, has_safe_moves

    cdef inline int blank(self, int card) noexcept
    cdef object bit_of_kind(self, card)
    cdef inline bint builds(self, int card, int onto) noexcept
    cdef inline bint fills(self, int card) noexcept
    cdef bint moves_with(self, int card, int below) noexcept

    @cython.locals(size=Py_ssize_t)
    cdef bytes fixed_in(self, bytes column)

    @cython.locals(suit=int, child=int, may_come=bint)
    cdef bint is_safe(self, int card, bytes wanted) except -1
    cdef bytes wanted_now(self, bytes wanted)
    cdef bytes on_top_now(self, bytes wanted)

cdef inline int rank_of(int card) noexcept

@cython.locals(copies=int, next_card=int)
cdef int copies_in_play(int card, bytes wanted) except -1

@cython.final
cdef class Pile:
    cdef int place
    cdef bytes cards, fixed
    cdef object prime
    cdef long long takes
    cdef list lifts

@cython.final
cdef class Lift:
    cdef readonly Pile pile, rest
    cdef bytes cards
    cdef long long fits
    cdef dict moves

@cython.final
cdef class Move:
    cdef Pile source, rest, target, grown
    cdef object before, after, cost
    cdef bint is_exit

@cython.final
@cython.no_gc
@cython.freelist(64)
cdef class Position:
    cdef list piles
    cdef object number

    cdef inline number_after(self, Move move)

    @cython.locals(piles=list)
    cdef Position after(self, Move move, number)

    @cython.locals(home=Pile)
    cdef inline bint is_won(self) except -1

@cython.locals(place=Py_ssize_t)
cdef inline Py_ssize_t place_of(Pile pile, list piles) except -1

@cython.final
cdef class Game:
    cdef Rules rules
    cdef Budget budget
    cdef long long last_prime
    cdef bytes forgetting
    cdef list piles

    @cython.locals(pile=Pile, cards=bytes)
    cdef Position position(self, piles)

    @cython.locals(known=dict)
    cdef Pile pile(self, int place, bytes cards)

    @cython.locals(card=int, is_taken=bint)
    cdef taken_by(self, int place, bytes cards)
    cdef inline list lifts(self, Pile pile)
    cdef list partings(self, int place, bytes cards)

    @cython.locals(
        piles=list, found=list, home=Pile, pile=Pile, lift=Lift, source=Py_ssize_t, target=Py_ssize_t,
        takes=cython.longlong, may_go_home=bint,
    )
    cdef list moves(self, Position position)

    @cython.locals(home=Pile, names=list, card=int)
    cdef bint add_moves_home(self, list found, Lift lift, list piles) except -1

    @cython.locals(last=Pile, pile=Pile, target=Py_ssize_t)
    cdef inline add_other_moves(self, list found, Lift lift, list piles, Py_ssize_t source)

    @cython.locals(move=Move)
    cdef inline Move move_onto(self, Lift lift, Pile pile)

    @cython.locals(move=Move)
    cdef Move move_home(self, Lift lift, Pile home, int card)

    @cython.locals(redeals=Pile, pile=Pile)
    cdef Position redealt(self, Position position)

    @cython.locals(top=int, twin=int, card=int, unseen=int, names=list, home=Pile, pile=Pile)
    cdef list names(self, bytes cards, list piles)

@cython.locals(divisor=cython.longlong)
cdef long long prime_after(long long number) except -1

@cython.final
cdef class Counting:
    cdef Rules rules
    cdef Budget budget
    cdef dict known
    cdef bytes order

    @cython.locals(after=list, is_lost=bint)
    cdef bint is_lost(self, list columns) except -1

    @cython.locals(
        rules=Rules, is_fixed=bytearray, is_blocked=bytearray, tops=bytearray, hosts=bytearray, guests=bytearray,
        column=bytes, card=int, kind=int, rank=int, empty=int, found=list,
    )
    cdef list steps(self, list columns)
    cdef bint is_harmless(self, int card, bytearray is_fixed, bytearray is_blocked) except -1

    @cython.locals(child=int, below=int)
    cdef bint may_all_go(self, int card, bytearray is_blocked, int generations) except -1

    @cython.locals(index=Py_ssize_t, kind=int, wants_column=bint, may_have_one=bint)
    cdef bint has_room(
        self, bytearray tops, bytearray hosts, bytearray guests, int start, int places, int cells, int empty
    ) except -1

@cython.final
cdef class Layer:
    cdef Game game
    cdef Layer above
    cdef Counting counting
    cdef Budget budget
    cdef set lost, winnable

    @cython.locals(plateau=set)
    cdef bint is_lost(self, Position position) except -1

    @cython.locals(pile=Pile)
    cdef bint is_ruled_out(self, Position position) except -1

    @cython.locals(position=Position, after=Position, moves=list, move=Move)
    cdef bint is_closed(self, set plateau, Position start) except -1

    cdef inline put_off(self, waiting, Position position, Move move)

    @cython.locals(exits=list, move=Move)
    cdef bint are_exits_lost(self, Position position, list moves) except -1

@cython.locals(budget=Budget, rules=Rules, layer=Layer)
cpdef check(claim, max_seconds=*, max_memory=*, poll=*)
