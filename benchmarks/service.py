"""The service's speed and memory over loopback: python benchmarks/service.py"""

import http.client
import json
import re
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile
from typing import Any

import click
import psutil
from measuring import FCQ, print_head, print_row

from fcq.solver import deal

FIRST_DEAL = 70_000_001
CLIENTS = 4
HARD = {"deal": 5750111804, "rules": {"cells": 0}}


class Client:
    """One kept connection, with one request at a time."""

    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port)
        self.times: list[float] = []

    def ask(self, route: str, request: object) -> Any:
        body, began = json.dumps(request).encode(), time.perf_counter()
        self._connection.request("POST", f"/api/{route}", body)
        reply = self._connection.getresponse()
        text = reply.read()
        self.times.append(time.perf_counter() - began)
        if reply.status != 200:
            raise click.ClickException(text.decode())
        return json.loads(text)

    def solve(self, deals: Iterable[int]) -> None:
        for number in deals:
            self.ask("solve", {"board": str(deal(FIRST_DEAL + number))})

    def follow_hints(self, games: int) -> None:
        for number in range(FIRST_DEAL, FIRST_DEAL + games):
            played: list[object] = []
            while move := self.ask("hint", {"deal": number, "played": played})["move"]:
                played.append(move)


def measure(work: str, server: psutil.Process, *runs: tuple[Client, Callable[[Client], object]]) -> None:
    """Each client does its run, all at once."""
    began = time.perf_counter()
    with ThreadPoolExecutor(len(runs)) as threads:
        list(threads.map(lambda run: run[1](run[0]), runs))
    seconds, times = time.perf_counter() - began, [each for client, _ in runs for each in client.times]
    memory = sum(each.memory_info().rss for each in server.children()) >> 20
    spread = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print_row(
        [
            work,
            f"{len(times):,}",
            *(f"{1000 * each:.1f}" for each in spread),
            f"{len(times) / seconds:,.0f}",
            memory,
        ]
    )


@click.command()
@click.option("--requests", default=100_000, show_default=True)
@click.option("--games", default=10, show_default=True, help="For the hints.")
def main(requests: int, games: int) -> None:
    """The server is held to one core, and the clients to the others."""
    command = [FCQ, "serve", "--port", "0", "--concurrency", "1"]
    *others, core = psutil.Process().cpu_affinity()
    psutil.Process().cpu_affinity([core])
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            psutil.Process().cpu_affinity(others or [core])
            port, server = (
                int(re.findall(r":(\d+)/", process.stderr.readline())[0]),
                psutil.Process(process.pid),
            )

            def solving(deals: Iterable[int]) -> tuple[Client, Callable[[Client], object]]:
                return Client(port), lambda client: client.solve(deals)

            print_head("Work", "Requests", "Median, ms", "99 in 100 within, ms", "A second", "MiB afterwards")
            Client(port).solve(range(100))
            first = requests // 10
            measure("`solve`, one client", server, solving(range(first)))
            for name, start, stop in (("", first, 2 * first), (", going on", 2 * first, requests)):
                runs = (solving(range(start + each, stop, CLIENTS)) for each in range(CLIENTS))
                measure(f"`solve`, {CLIENTS} clients{name}", server, *runs)
            hard = threading.Thread(target=Client(port).ask, args=("solve", HARD))
            hard.start()
            measure(
                "`solve`, beside a hard board", server, solving(takewhile(lambda _: hard.is_alive(), count()))
            )
            measure(
                "`hint`, over whole games", server, (Client(port), lambda client: client.follow_hints(games))
            )
        finally:
            process.terminate()


if __name__ == "__main__":
    main()
