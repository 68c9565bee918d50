"""The service is bounded in size, in time and in whom it tells of jobs, and ends with its command."""

import json
import select
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from fcq.cli.web.guard import host_name, origin_of
from fcq.solver import InputError
from fcq.workers.servers.private.lifecycle import is_alive

SITE = "https://cards.example"
HEAD = b"GET /health HTTP/1.1\r\nHost: localhost\r\n"
POST = b"POST /api/solve HTTP/1.1\r\nHost: localhost\r\n"


def connected(service, data=b""):
    connection = socket.create_connection(("127.0.0.1", service.port), 60)
    connection.sendall(data)
    return connection


def test_another_origin_may_solve_and_learns_nothing_of_jobs(queue, serve):
    queue.submit(deals="1", name="secret")
    service = serve("--allow-origin", SITE + ":443/game", "--allow-host", "http://Cards.example:8052/")
    reply = service.ask("/api/hint", {"deal": 24}, Origin=SITE, Host="cards.example:8052")
    assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (200, SITE)
    assert "Retry-After" in reply.headers["Access-Control-Expose-Headers"]
    embedded = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}
    for path in ("/api/jobs", "/api/jobs/", "/report?job=secret", "/"):
        for reply in (service.ask(path, Origin=SITE), service.ask(path, **embedded)):
            assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (403, None)
    assert service.ask("/report?job=secret", **embedded | {"Sec-Fetch-Dest": "document"}).status == 200


@pytest.mark.parametrize(
    ("read", "typed", "meant"),
    [
        (origin_of, "HTTP://Cards.example:80/a?b", "http://cards.example"),
        (origin_of, "https://me@bücher.example:8443", "https://xn--bcher-kva.example:8443"),
        (origin_of, "http://[0::1]:3000/", "http://[::1]:3000"),
        (origin_of, "capacitor://localhost", "capacitor://localhost"),
        *(
            (origin_of, typed, None)
            for typed in ("*", "null", "cards.example", "https://*.a.b", "file:///a", "http://a:b")
        ),
        *((host_name, typed, "cards.example") for typed in ("cards.example:8052", "cards.example/", SITE)),
        *((host_name, typed, "fe80::1") for typed in ("fe80::1", "[FE80::1]:80")),
        *((host_name, typed, None) for typed in ("", "*", "*.example", "a,b", "a b")),
    ],
)
def test_an_origin_or_host_is_mended_or_refused(read, typed, meant):
    if meant:
        assert read(typed) == meant
    else:
        with pytest.raises(InputError):
            read(typed)


@pytest.mark.parametrize(
    "start", [HEAD, POST + b"Transfer-Encoding: chunked\r\n\r\n0\r\n"], ids=["headers", "trailers"]
)
def test_large_headers_are_refused_early(service, start):
    with connected(service, start + b"X: " + b"a" * 66_000) as connection:
        assert connection.recv(99).startswith(b"HTTP/1.1 431")


def test_a_request_that_does_not_arrive_is_ended(service):
    starts = [b"", HEAD, POST + b"Content-Length: 9\r\n\r\n{", HEAD + b"\r\n" + HEAD]
    waiting = {connected(service, start): b"" for start in starts}
    replies = []
    while waiting:
        for connection in select.select(waiting, [], [], 60)[0]:
            waiting[connection] += (data := connection.recv(9999))
            if not data:
                replies.append(waiting.pop(connection))
                connection.close()
    assert sum(b"HTTP/1.1 408" in reply for reply in replies) >= 3


@pytest.mark.parametrize(
    ("path", "body"),
    [("/api/verify", {"deal": 24, "moves": "1a\n" * 49000}), ("/api/solve", {"board": "x\n" * 30000})],
    ids=["moves", "board"],
)
def test_reading_counts_against_the_time(serve, path, body):
    service = serve("--max-seconds", 0.01)
    with ThreadPoolExecutor(4) as pool:
        assert {reply.status for reply in pool.map(lambda _: service.ask(path, body), range(4))} == {413}


@pytest.mark.parametrize(
    "work",
    [
        {"deal": 1, "game": "der_katz", "optimal": True},
        {"deal": 384243, "rules": {"cells": 2}, "certify": True},
    ],
)
def test_work_stops_when_its_client_has_gone(serve, wait_until, work):
    service, body = serve("--backlog", 1, "--max-seconds", 3000), json.dumps(work).encode()

    def hint():
        return service.ask("/api/hint", {"deal": 24, "max_states": 1}).status

    assert hint() == 200
    with connected(service, POST + b"Content-Length: %d\r\n\r\n%s" % (len(body), body)) as connection:
        assert not select.select([connection], [], [], 0.3)[0] and hint() == 503
    (child,) = [
        each for each in psutil.Process(service.process.pid).children() if "spawn_main" in str(each.cmdline())
    ]
    before = child.cpu_times().user
    wait_until(lambda: hint() == 200)
    assert child.cpu_times().user - before < 5


def test_whole_numbers_may_be_written_in_any_way(service):
    body = '{"deal": 24.0, "max_states": 1e3, "max_memory": 1E8, "max_seconds": 9.0, "rules": {"cells": 0.0}}'
    record = service.ask("/api/solve", body).json
    assert (record["deal"], record["rules"]["cells"]) == (24, 0)
    for number in ("24.5", "1e999", "1e-999", "1.2345678901234567e19"):
        assert service.ask("/api/solve", f'{{"numbering": "pysolfc", "deal": {number}}}').status == 400


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGKILL])
def test_the_service_ends_with_its_command_or_its_terminal(serve, wait_until, ending):
    service = serve()
    assert service.ask("/health").status == 200
    family = psutil.Process(service.process.pid).children()
    service.process.send_signal(ending)
    assert service.process.wait() == (0 if ending == signal.SIGHUP else -9)
    wait_until(lambda: not any(map(is_alive, family)))
    assert serve("--port", service.port).ask("/health").status == 200
