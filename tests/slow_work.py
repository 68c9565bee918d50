"""Work for a pool, in a module that its processes can import."""

import time


def slow_at_first(tell):
    def work(items):
        for item in items:
            for _ in range(0 if item else 15):
                time.sleep(0.1)
                tell("")
            yield 1, bytes(1000)

    return work
