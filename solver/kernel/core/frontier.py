"""What is left to try: for each level, buckets by score, each last in and first out."""

import cython
from cython.cimports.fcq.solver.kernel.core.buffer import Buffer
from cython.cimports.fcq.solver.kernel.core.codes import BUCKETS, Heads
from cython.cimports.fcq.solver.kernel.core.moves import NO_NODE, Node, Step
from cython.cimports.fcq.solver.kernel.core.position import MAX_SEGMENTS
from cython.cimports.libc.stdlib import calloc, free


class Frontier:
    links: cython.pointer[Node]
    heads: Heads  # item + 1, so that fresh memory is empty
    best: list[int]  # the range of buckets that may be in use
    worst: list[int]

    def __cinit__(self) -> None:
        self.buffer = Buffer()
        self.heads = cython.cast(
            Heads, calloc(MAX_SEGMENTS, BUCKETS * cython.sizeof(Node))
        )  # mostly never touched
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
