"""Where a search keeps its positions: the transposition table, and the frontier."""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Budget, Buffer
from cython.cimports.fcq.solver.kernel.core.cards import Word, bit, highest
from cython.cimports.fcq.solver.kernel.core.codes import BUCKETS, FULL, KNOWN, STORED, USUAL_WORDS, Heads
from cython.cimports.fcq.solver.kernel.core.hashing import prefetch, scramble
from cython.cimports.fcq.solver.kernel.core.moves import NO_NODE, Node, Step
from cython.cimports.fcq.solver.kernel.core.position import MAX_SEGMENTS
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memset

FIRST_SLOTS = cython.declare(uint64_t, 1024)
ROOMY_SLOTS = cython.declare(uint64_t, 1 << 23)  # below this, speed counts for more than memory
FEW_SLOTS = cython.declare(uint64_t, 1 << 20)  # the same for a tight table
MOST_NODES = cython.declare(uint64_t, 3 << 30)  # what 32-bit slot numbers allow
LOOK_AHEAD = cython.declare(uint64_t, 24)
SLOTS_BETWEEN_CHECKS = cython.declare(uint64_t, 1 << 18)


class TranspositionTable:
    """A transposition table: the positions that a search has seen. Keys are compared whole, so none is
    mistaken for another.

    Keys lie in the order of their arrival. A slot of the hash table holds a node's number plus one,
    and in its spare high bits a tag from the hash, which saves reading most keys that differ.
    """

    keys: cython.pointer[Word]
    parents: cython.pointer[Node]
    slots: cython.pointer[uint32_t]
    slot_count: uint64_t
    capacity: uint64_t
    node_mask: uint32_t
    is_tight: cython.bint  # whether it keeps to its bytes a state from early on, to share memory with others
    # Whether a key is KNOWN if its tag is there, which is no basis for a proof. Such a table cannot hash its
    # keys again, so it has all its slots from the start.
    trusts_hashes: cython.bint

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.key_buffer, self.parent_buffer, self.slot_buffer = Buffer(), Buffer(), Buffer()

    def reset(self, words: cython.int, room: uint64_t) -> cython.int:
        """Start again, for at most `room` keys of so many words."""
        self.words, self.room, self.size = words, min(room, MOST_NODES), 0
        return rebuild(self, self.room * 7 // 4 + 1 if self.trusts_hashes else FIRST_SLOTS)

    def limit(self, room: uint64_t) -> None:
        """Lower the room, to no less than the size."""
        self.room, self.capacity = min(self.room, room), min(self.capacity, room)

    def release(self) -> None:
        self.key_buffer.release()
        self.parent_buffer.release()
        self.slot_buffer.release()

    def key_of(self, node: Node) -> cython.pointer[Word]:
        return self.keys + cython.cast(uint64_t, node) * self.words

    def locate(self, key: cython.pointer[Word]) -> Word:
        """Hash a key, and start fetching its slot."""
        hashed: Word = hash_of(key, self.words)
        prefetch(self.slots + slot_of(self, hashed))
        return hashed

    def fetch_slot(self, hashed: Word) -> None:
        prefetch(self.slots + slot_of(self, hashed))

    def fetch_match(self, hashed: Word) -> None:
        """Start fetching the key that `store` is likely to compare with."""
        entry: uint32_t = self.slots[next_match(self, slot_of(self, hashed), hashed)]
        if entry:
            prefetch(key_in(self, entry))

    def find(self, key: cython.pointer[Word], hashed: Word) -> Node:
        """A key's node, or NO_NODE."""
        return (self.slots[slot_for(self, key, hashed)] & self.node_mask) - 1

    def store(self, key: cython.pointer[Word], hashed: Word, parent: Node) -> cython.int:
        """Add a key as node `size - 1`, unless it is KNOWN or the table is FULL."""
        word: cython.int
        slot: uint64_t = slot_for(self, key, hashed)
        if self.slots[slot]:
            return KNOWN
        if self.size == self.capacity:
            if self.size == self.room:
                return FULL
            rebuild(self, more_slots(self))
            slot = free_slot(self, hashed)
        for word in range(self.words):
            self.keys[self.size * self.words + word] = key[word]
        self.parents[self.size] = parent
        self.size += 1
        self.slots[slot] = tag_of(self, hashed) | self.size
        return STORED


@cython.cfunc
@cython.nogil
@cython.inline
def hash_of(key: cython.pointer[Word], words: cython.int) -> Word:
    if words == USUAL_WORDS:
        return scramble(scramble(scramble(key[0]) ^ key[1]))
    word: cython.int
    hashed: Word = 0
    for word in range(words):
        hashed = scramble(hashed ^ key[word])
    return scramble(hashed)


@cython.cfunc
@cython.nogil
@cython.inline
def is_same(known: cython.pointer[Word], key: cython.pointer[Word], words: cython.int) -> cython.bint:
    difference: Word = 0
    word: cython.int
    for word in range(words):
        difference |= known[word] ^ key[word]
    return not difference


@cython.cfunc
@cython.nogil
@cython.inline
def slot_of(table: TranspositionTable, hashed: Word) -> uint64_t:
    return ((hashed >> 32) * table.slot_count) >> 32


@cython.cfunc
@cython.nogil
@cython.inline
def tag_of(table: TranspositionTable, hashed: Word) -> uint32_t:
    return hashed & ~table.node_mask


@cython.cfunc
@cython.nogil
@cython.inline
def key_in(table: TranspositionTable, entry: uint32_t) -> cython.pointer[Word]:
    node: uint64_t = (entry & table.node_mask) - 1
    return table.keys + node * table.words


@cython.cfunc
@cython.nogil
@cython.inline
def after(table: TranspositionTable, slot: uint64_t) -> uint64_t:
    return slot + 1 if slot + 1 < table.slot_count else 0


@cython.cfunc
@cython.nogil
@cython.inline
def next_match(table: TranspositionTable, slot: uint64_t, hashed: Word) -> uint64_t:
    """The first slot from here that is free or has this hash's tag."""
    while table.slots[slot] and tag_of(table, table.slots[slot] ^ hashed):
        slot = after(table, slot)
    return slot


@cython.cfunc
@cython.nogil
@cython.inline
def slot_for(table: TranspositionTable, key: cython.pointer[Word], hashed: Word) -> uint64_t:
    """The slot that holds a key, or else the free one where it belongs."""
    slot: uint64_t = next_match(table, slot_of(table, hashed), hashed)
    while table.slots[slot] and not table.trusts_hashes:
        known: cython.pointer[Word] = key_in(table, table.slots[slot])
        if (
            is_same(known, key, USUAL_WORDS)
            if table.words == USUAL_WORDS
            else is_same(known, key, table.words)
        ):
            break
        slot = next_match(table, after(table, slot), hashed)
    return slot


@cython.cfunc
@cython.nogil
@cython.inline
def free_slot(table: TranspositionTable, hashed: Word) -> uint64_t:
    slot: uint64_t = slot_of(table, hashed)
    while table.slots[slot]:
        slot = after(table, slot)
    return slot


@cython.cfunc
@cython.nogil
@cython.inline
def is_roomy(table: TranspositionTable, slot_count: uint64_t) -> cython.bint:
    return slot_count < (FEW_SLOTS if table.is_tight else ROOMY_SLOTS)


@cython.cfunc
@cython.nogil
def more_slots(table: TranspositionTable) -> uint64_t:
    wanted: uint64_t = table.slot_count * 7 // 5
    if is_roomy(table, table.slot_count):
        wanted = table.slot_count * (2 if table.is_tight and table.slot_count >= FEW_SLOTS // 16 else 4)
    return min(wanted, table.room * 7 // 4 + 1, bit(32))


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def rebuild(table: TranspositionTable, slot_count: uint64_t) -> cython.int:
    """Fill new slots from the keys, so that the old slots need not be kept meanwhile."""
    table.slot_count = slot_count
    table.capacity = min(slot_count // 2 if is_roomy(table, slot_count) else slot_count * 4 // 5, table.room)
    if slot_count > table.room * 7 // 4:
        table.capacity = table.room
    table.node_mask = bit(highest(table.capacity | 1) + 1) - 1
    key_bytes: cython.size_t = (table.capacity + 1) * table.words * cython.sizeof(Word)
    table.keys = cython.cast(cython.pointer[Word], table.key_buffer.reserve(key_bytes))
    parent_bytes: cython.size_t = (table.capacity + 1) * cython.sizeof(Node)
    table.parents = cython.cast(cython.pointer[Node], table.parent_buffer.reserve(parent_bytes))
    slot_bytes: cython.size_t = slot_count * cython.sizeof(uint32_t)
    table.slots = cython.cast(cython.pointer[uint32_t], table.slot_buffer.reserve(slot_bytes))

    cleared: uint64_t = 0
    while cleared < slot_count:
        if cleared:
            table.budget.check()
        memset(
            table.slots + cleared,
            0,
            min(slot_count - cleared, SLOTS_BETWEEN_CHECKS) * cython.sizeof(uint32_t),
        )
        cleared += SLOTS_BETWEEN_CHECKS

    node: uint64_t
    for node in range(table.size):
        if (node + 1) % SLOTS_BETWEEN_CHECKS == 0:
            table.budget.check()
        if node + LOOK_AHEAD < table.size:
            prefetch(
                table.slots
                + slot_of(table, hash_of(table.keys + (node + LOOK_AHEAD) * table.words, table.words))
            )
        hashed: Word = hash_of(table.keys + node * table.words, table.words)
        table.slots[free_slot(table, hashed)] = tag_of(table, hashed) | (node + 1)
    return 0


class Frontier:
    """What is left to try: for each level, buckets by score, each last in and first out."""

    links: cython.pointer[Node]
    heads: Heads  # item + 1, so that fresh memory is empty
    best: list[int]  # the range of buckets that may be in use
    worst: list[int]

    def __cinit__(self) -> None:
        self.buffer = Buffer()
        self.heads = cython.cast(Heads, calloc(MAX_SEGMENTS, BUCKETS * cython.sizeof(Node)))  # seldom touched
        if self.heads == cython.NULL:
            raise MemoryError
        level: cython.int
        for level in range(MAX_SEGMENTS):
            self.best[level], self.worst[level] = BUCKETS, -1

    def __dealloc__(self) -> None:
        free(self.heads)

    def clear(self, levels: cython.int) -> None:
        level: cython.int
        for level in range(levels):
            Frontier.clear_level(self, level)

    def clear_level(self, level: cython.int) -> None:
        bucket: cython.int
        for bucket in range(self.best[level], self.worst[level] + 1):
            self.heads[level][bucket] = 0
        self.best[level], self.worst[level] = BUCKETS, -1

    def best_score(self, level: cython.int) -> cython.int:
        """Roughly the lowest score pushed on a level since it was cleared."""
        return (self.best[level] - BUCKETS // 8) << 4

    def reserve(self, items: cython.size_t) -> cython.int:
        self.links = cython.cast(cython.pointer[Node], self.buffer.reserve(items * cython.sizeof(Node)))
        return 0

    def push(self, level: cython.int, score: cython.int, item: Node) -> None:
        bucket: cython.int = bucket_of(score)
        self.links[item] = self.heads[level][bucket]
        self.heads[level][bucket] = item + 1
        self.best[level] = min(self.best[level], bucket)
        self.worst[level] = max(self.worst[level], bucket)

    def push_steps(
        self, steps: cython.pointer[Step], start: Node, end: Node, parent: Node, so_far: cython.int
    ) -> None:
        """Push a parent's steps by their numbers, all at level 0, adding `so_far` to their scores."""
        best: cython.int = self.best[0]
        worst: cython.int = self.worst[0]
        heads: cython.pointer[Node] = self.heads[0]
        links: cython.pointer[Node] = self.links
        item: cython.size_t
        for item in range(start, end):
            bucket: cython.int = bucket_of(steps[item].score + so_far)
            steps[item].parent = parent
            links[item], heads[bucket] = heads[bucket], item + 1
            best, worst = min(best, bucket), max(worst, bucket)
        self.best[0], self.worst[0] = best, worst

    def pop(self, level: cython.int) -> Node:
        """The item with the lowest score, or NO_NODE."""
        bucket: cython.int = self.best[level]
        while bucket <= self.worst[level]:
            if self.heads[level][bucket]:
                item: Node = self.heads[level][bucket] - 1
                self.heads[level][bucket] = self.links[item]
                self.best[level] = bucket
                return item
            bucket += 1
        self.best[level], self.worst[level] = BUCKETS, -1
        return NO_NODE


@cython.cfunc
@cython.nogil
@cython.inline
def bucket_of(score: cython.int) -> cython.int:
    return max(0, min((score >> 4) + BUCKETS // 8, BUCKETS - 1))
