"""The routes, over HTTP."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jsonschema
import psutil
import pytest
from positions import HARD_DEAL
from serving import Service

from fcq.solver import Rules, deal, solve, solve_deals

HARD = {"deal": HARD_DEAL, "rules": {"cells": 0}}
ROWS = (Path(__file__).parents[3] / "boards/screen-rows.txt").read_text()


@pytest.mark.parametrize(
    ("request_", "flags"),
    [
        ({"deal": 24}, "--deals 24"),
        ({"deal": 11982, "certify": True}, "--deals 11982 --certify"),
        (
            {"deal": 3, "game": "seahaven", "short": True, "grade": True},
            "--deals 3 -g seahaven --short --grade",
        ),
        ({"deal": 5, "rules": {"cells": 3, "take_back": True}}, "--deals 5 --freecells-num 3 --take-back"),
        ({"deal": 5, "auto_play": True, "single_card": True}, "--deals 5 --auto-play --single-card"),
        ({"deal": 5, "max_states": 9}, "--deals 5 --max-states 9"),
        ({"deal": 5, "limits": {"max_memory": "3000B"}}, "--deals 5 --max-memory 3000B"),
        ({"deal": 5, "fewest_cells": True}, "--deals 5 --fewest-cells"),
        ({"deal": 10**19 * 5, "numbering": "pysolfc"}, f"--deals {10**19 * 5} --numbering pysolfc"),
        ({"deal": "617"}, "--deals 617"),
        ({"board": ROWS}, "-"),
    ],
)
def test_a_solution_is_the_record_that_the_command_prints(service, fcq, request_, flags):
    printed = json.loads(fcq("solve", *flags.split(), "--format", "jsonl", stdin=ROWS).stdout)
    record = service.ask("/api/solve", request_).json
    assert record == printed | {"seconds": record["seconds"], "source": None}


@pytest.mark.parametrize("cells", [0, 2, 4])
def test_easy_and_harder_deals_alike_get_the_librarys_answer(service, cells):
    for expected in solve_deals(range(1, 80), Rules(cells=cells)):
        record = service.ask("/api/solve", {"deal": expected.deal, "rules": {"cells": cells}}).json
        assert record == expected.to_json() | {"seconds": record["seconds"]}


@pytest.mark.parametrize("played", ["7a 7b 7c 7d", "", [], [{"from": "column 7", "to": "cell 1"}, "7b"]])
def test_a_hint_is_what_the_command_prints(service, fcq, played):
    typed = played if isinstance(played, str) else json.dumps(played)
    printed = fcq("hint", "--deal", 617, "--played", "-", "--all", "--format", "json", stdin=typed).stdout
    assert service.ask("/api/hint", {"deal": 617, "played": played, "all": True}).text == printed


def test_moves_win_or_have_a_first_illegal_one(service):
    moves = solve(deal(24)).to_json()["moves"]
    assert service.ask("/api/verify", {"deal": 24, "moves": moves}).json["wins"] is True
    slip = service.ask("/api/verify", {"deal": 24, "moves": "4h 7a 7a"}).json
    assert (slip["wins"], slip["illegal_move"]) == (False, 3) and "cell 1 already holds JD" in slip["fault"]


def test_how_a_board_was_read_is_in_a_header(service):
    assert "rows" in json.loads(service.ask("/api/solve", {"board": ROWS}).headers["Fcq-Notes"])


def test_requests_and_replies_fit_the_description(service):
    described = service.ask("/openapi.json").json
    for route, request in [("solve", {}), ("hint", {"played": "7a"}), ("verify", {"moves": ["4h", "1h"]})]:
        for number in (24, 11982):
            operation, body = described["paths"][f"/api/{route}"]["post"], {"deal": number} | request
            reply = service.ask(f"/api/{route}", body).json
            for value, part in ((body, operation["requestBody"]), (reply, operation["responses"]["200"])):
                schema = part["content"]["application/json"]["schema"]
                jsonschema.validate(value, schema | {"components": described["components"]})
    assert service.ask("/health").json["status"] == "ok"


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("solve", {}, 400, '"board"'),
        ("solve", {"deal": 1, "board": str(deal(1))}, 400, "either"),
        ("solve", {"deal": 0}, 400, "no deal 0"),
        ("solve", {"deal": "1-5"}, 400, "one deal"),
        ("solve", {"deal": 1.5}, 400, "$.deal"),
        ("solve", {"deal": 1, "colour": "red"}, 400, "colour"),
        ("solve", {"deal": 1, "game": "frecell"}, 400, "did you mean 'freecell'"),
        ("solve", {"deal": 1, "rules": {"cells": 99}}, 400, "$.rules.cells"),
        ("solve", {"deal": 1, "max_memory": -1}, 400, "max_memory"),
        ("solve", {"deal": 1, "optimal": True, "single_card": True}, 400, "does not combine"),
        ("solve", {"board": str(deal(1)).replace("JD", "JH")}, 400, "JD"),
        ("solve", {"board": __file__}, 400, ""),
        ("solve", {"deal": "@" + __file__}, 400, ""),
        ("solve", "deal=24", 400, "JSON"),
        ("solve", b"\xff\xfe{}", 400, "UTF-8"),
        pytest.param("solve", "[" * 100_000, 400, "request", id="nested"),
        pytest.param("solve", " " * 300_000, 413, "256 KiB", id="large"),
        pytest.param("solve", [b" " * 100_000] * 3, 413, "256 KiB", id="large in pieces"),
        ("hint", {"deal": 24, "played": "1a 2a"}, 400, "move 2"),
        ("hint", {"deal": 24, "played": "some words"}, 400, "no moves"),
        ("verify", {"deal": 24}, 400, "moves"),
        ("verify", {"deal": 24, "moves": [{"from": "here", "to": "there"}]}, 400, "item 1"),
        ("solve", None, 405, "Method"),
        ("jobs", {}, 405, "Method"),
        ("../README.md", None, 404, "Not Found"),
    ],
)
def test_bad_input_gets_its_cause(service, route, body, status, cause):
    reply = service.ask(f"/api/{route}", body)
    assert reply.status == status and cause in reply.json["error"]


def test_other_sites_are_refused_unless_a_flag_allows_them(service, serve):
    site = "https://cards.example"
    allowing = serve("--allow-host", "Cards.example", "--allow-origin", site + "/")
    for headers in ({"Host": "cards.example:80"}, {"Origin": site}):
        refused = service.ask("/api/solve", {"deal": 1}, **headers)
        assert refused.status == 403 and "--allow-" in refused.json["error"]
        assert allowing.ask("/api/solve", {"deal": 1}, **headers).status == 200
    asking = {
        "Origin": site,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    assert (
        allowing.ask("/api/hint", method="OPTIONS", **asking).headers["Access-Control-Allow-Origin"] == site
    )
    for headers in ({"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}, {"Host": "["}):
        assert allowing.ask("/", **headers).status == 403
    assert (
        service.ask("/", Host=f"localhost:{service.port}", Origin=f"http://localhost:{service.port}").status
        == 200
    )


def test_it_listens_on_loopback_and_warns_of_any_other_address(service, serve, run_fcq):
    assert service.said.startswith("Serving at http://127.0.0.1:")
    assert "no password" in serve("--bind", "0.0.0.0").said
    assert "cannot serve on 127.0.0.1" in run_fcq("serve", "--port", service.port, status=1).stderr


def test_hard_boards_hold_up_nothing_until_the_backlog_is_full(serve, wait_until):
    service = serve("--backlog", 2, "--max-seconds", 60)
    with ThreadPoolExecutor() as clients:
        hard = clients.submit(service.ask, "/api/solve", HARD | {"optimal": True})
        for number in range(1, 50):
            assert service.ask("/api/solve", {"deal": number, "grade": True}).json["verdict"] == "solved"

        def is_full():
            clients.submit(service.ask, "/api/solve", HARD)
            return service.ask("/api/verify", {"deal": 1, "moves": []}).status == 503

        wait_until(is_full)
        assert service.ask("/api/solve", {"deal": 24}).status == 200 and not hard.done()
        for child in psutil.Process(service.process.pid).children():
            child.kill()
    assert service.ask("/api/solve", {"deal": 1}).status == 200  # its process has been replaced


def test_no_request_can_raise_a_cap(serve):
    service = serve("--max-seconds", 0.2)
    more = HARD | {"max_seconds": 1e9}
    assert service.ask("/api/solve", more).json["limit"] == "seconds"
    assert service.ask("/api/hint", more | {"all": True}).json["limit"] == "seconds"
    assert service.ask("/api/verify", {"deal": 1, "moves": "1a " + "ab ba " * 24_000}).status == 413
    assert (
        serve("--max-memory", "1MiB").ask("/api/solve", HARD | {"max_memory": "9GiB"}).json["limit"]
        == "memory"
    )


def test_it_has_a_process_for_each_core_and_ends_them_all(start_fcq, wait_until):
    service = Service(start_fcq("serve", "--port", 0, "--concurrency", 2))
    assert service.ask("/health").status == 200
    children = psutil.Process(service.process.pid).children()
    assert sum("spawn_main" in " ".join(child.cmdline()) for child in children) == 2
    service.process.send_signal(signal.SIGINT)
    assert "Traceback" not in service.process.communicate(timeout=60)[1]
    wait_until(lambda: not any(child.is_running() and child.status() != "zombie" for child in children))


def test_jobs_are_read_and_no_address_of_redis_is_shown(shared, queue, serve, fcq):
    service = serve()
    queue.submit(deals="1-5", name="grid/<b>&a")
    found, printed = service.ask("/api/jobs").json, json.loads(fcq("status", "--format", "json").stdout)
    assert shared.url in printed["warning"]
    assert found == printed | {"warning": printed["warning"].replace(shared.url, "the Redis server")}
    assert "grid/&lt;b&gt;&amp;a" in service.ask("/report?job=grid/%3Cb%3E%26a").text
    assert service.ask("/report?job=none").status == 404
    shared.kill()
    away = service.ask("/api/jobs")
    assert away.status == 503 and "redis.sock" not in away.text
    assert service.ask("/api/solve", {"deal": 1}).status == 200


def test_with_no_redis_it_solves_and_shows_the_saved_jobs(no_redis, serve, run_fcq):
    run_fcq("submit", "--deals", "1-3", "--name", "saved")
    service = serve()
    assert service.ask("/api/hint", {"deal": 1, "max_states": 1000}).json["verdict"] == "solved"
    assert [job["solved"] for job in service.ask("/api/jobs").json["jobs"]] == [3]
    assert "deal 2" in service.ask("/report?job=saved").text
