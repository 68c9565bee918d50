"""The service's speed and memory over loopback: python benchmarks/service.py"""

import http.client
import json
import re
import statistics
import subprocess
import threading
import time
from collections.abc import Iterable
from typing import Any

import click
import psutil
from measuring import FCQ, print_head, print_row

from fcq.solver import deal

FIRST_DEAL = 70_000_001
HARD = {"deal": 21430019, "rules": {"cells": 0}}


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

    def report(self, work: str, server: psutil.Process) -> None:
        times, self.times = self.times, []
        memory = sum(each.memory_info().rss for each in server.children()) >> 20
        spread = (
            f"{1000 * each:.1f}"
            for each in (statistics.median(times), statistics.quantiles(times, n=100)[-1])
        )
        print_row([work, f"{len(times):,}", *spread, f"{len(times) / sum(times):,.0f}", memory])


@click.command()
@click.option("--requests", default=100_000, show_default=True)
@click.option("--games", default=10, show_default=True, help="For the hints.")
def main(requests: int, games: int) -> None:
    """The server is held to one core. The rate counts only the time spent waiting for it."""
    command = [FCQ, "serve", "--port", "0", "--concurrency", "1"]
    *others, core = psutil.Process().cpu_affinity()
    psutil.Process().cpu_affinity([core])
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            psutil.Process().cpu_affinity(others or [core])
            port = int(re.findall(r":(\d+)/", process.stderr.readline())[0])
            client, server = Client(port), psutil.Process(process.pid)
            print_head("Work", "Requests", "Median, ms", "99 in 100 within, ms", "A second", "MiB afterwards")
            client.solve(range(100))
            client.times.clear()
            for name, deals in (("first", range(requests // 10)), ("next", range(requests // 10, requests))):
                client.solve(deals)
                client.report(f"`solve`, the {name}", server)
            hard = threading.Thread(target=Client(port).ask, args=("solve", HARD))
            hard.start()
            while hard.is_alive():
                client.solve([len(client.times)])
            client.report("`solve`, beside a hard board", server)
            client.follow_hints(games)
            client.report("`hint`, over whole games", server)
        finally:
            process.terminate()


if __name__ == "__main__":
    main()
