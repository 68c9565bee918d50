"""What is left to try: for each level, buckets by score, each last in and first out."""

import cython
from cython.cimports.fcq.solver.kernel.memory import Block
from cython.cimports.fcq.solver.kernel.structs import BUCKETS, MAX_PILES, NO_NODE, Choice, Node


class Frontier:
    links: cython.pointer[Node]
    heads: list[list[Node]]  # item + 1, so that fresh memory is empty
    best: list[int]  # the range of buckets that may be in use
    worst: list[int]

    def __init__(self) -> None:
        self.block = Block()
        self.clear(MAX_PILES)

    def clear(self, levels: cython.int) -> None:
        level: cython.int
        bucket: cython.int
        for level in range(levels):
            for bucket in range(self.best[level], self.worst[level] + 1):
                self.heads[level][bucket] = 0
            self.best[level], self.worst[level] = BUCKETS, -1

    def reserve(self, items: cython.size_t) -> cython.int:
        self.links = cython.cast(cython.pointer[Node], self.block.reserve(items * cython.sizeof(Node)))
        return 0

    def push(self, level: cython.int, score: cython.int, item: Node) -> None:
        bucket: cython.int = bucket_of(score)
        self.links[item] = self.heads[level][bucket]
        self.heads[level][bucket] = item + 1
        self.best[level] = min(self.best[level], bucket)
        self.worst[level] = max(self.worst[level], bucket)

    def push_choices(self, choices: cython.pointer[Choice], start: Node, end: Node) -> None:
        """Push choices by their numbers, all at level 0."""
        item: Node
        for item in range(start, end):
            Frontier.push(self, 0, choices[item].score, item)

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
@cython.inline
def bucket_of(score: cython.int) -> cython.int:
    return max(0, min((score >> 4) + BUCKETS // 4, BUCKETS - 1))
