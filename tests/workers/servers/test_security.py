"""Passwords, ACL users, TLS and messages, each against a real server."""

import base64
import json
import pickle
import socket
import subprocess
from pathlib import Path

import psutil
import pytest

from fcq.solver.model.settings import Limits, Settings
from fcq.workers import ServerError, connect
from fcq.workers.store import keys
from fcq.workers.store.address import Address

DEPLOY = Path(__file__).parents[3] / "deploy"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def fleet(start_redis, certificate, monkeypatch):
    """The Redis of docs/fleet.md, with its own port and certificate, and one more user to inspect it."""
    (key, crt), port = certificate("fcq"), free_port()
    config = (DEPLOY / "redis.conf").read_text() + (DEPLOY / "redis-fleet.conf").read_text()
    config = config.replace("ADDRESS", "127.0.0.1").replace("PASSWORD", "hunter/2")
    flags = ["--tls-port", str(port), "--tls-cert-file", crt, "--tls-key-file", key]
    monkeypatch.setenv("FCQ_REDIS_URL", f"rediss://fcq:hunter%2F2@127.0.0.1:{port}?ssl_ca_certs={crt}")
    return start_redis(*flags, config=config + "user admin on >admin ~* +@all\n")


def test_the_guides_redis_keeps_its_jobs_through_a_restart_and_refuses_strangers(fleet, fcq, run_fcq):
    fcq("submit", "--deals", "1-200")
    run_fcq("worker", "--concurrency", 1, "--burst")
    before = fcq("results", "--format", "jsonl").stdout
    fleet.restart()
    assert fcq("results", "--format", "jsonl").stdout == before
    assert before.count('"solved"') == 200
    for url in (fleet.url, f"unix://default:any@{fleet.socket}"):
        with pytest.raises(ServerError, match="password"), connect(url):
            pass


def test_the_guides_user_is_confined_to_the_prefix_and_can_do_everything(fleet, run_fcq, tmp_path):
    with connect() as queue:
        job = queue.submit(deals="1-9", settings=Settings(limits=Limits(max_states=1)))
        assert (queue.pause(job), queue.resume(job), queue.trouble()) == (True, True, None)
        assert "hunter" not in run_fcq("worker", "--concurrency", 1, "--burst").stderr
        assert queue.retry(job)
        queue.export(job, tmp_path / "job.fcq")
        assert queue.cancel(job)
        queue.delete(queue.import_job(tmp_path / "job.fcq", "copy"))
        assert (len(list(queue.results(job))), len(queue.hardest(job)), queue.workers()) == (9, 9, [])
    with Address(f"unix://admin:admin@{fleet.socket}").client() as admin:
        assert {entry["object"] for entry in admin.acl_log()} <= {"client"}  # redis-py naming itself, on 6.2
        assert {key[:4] for key in admin.scan_iter()} == {b"fcq:"}


def test_a_password_shows_in_no_process_list_and_no_log(start_redis, start_fcq, wait_until):
    port = free_port()
    server = start_redis("--port", str(port), "--bind", "127.0.0.1", "--requirepass", "hunter/2")
    url = f"redis://:hunter%2F2@127.0.0.1:{port}"
    worker = start_fcq("worker", "--concurrency", 1, "--redis-url", url)
    with connect(url) as queue:
        job = queue.submit(deals="1")
        wait_until(lambda: queue.status(job).state == "done")
    processes = [main := psutil.Process(worker.pid), *main.children()]
    assert "hunter" not in str([process.cmdline() for process in processes])

    server.kill()
    log = ""
    while "Waiting for Redis" not in log:
        log += worker.stderr.readline() or pytest.fail(log)
    worker.terminate()  # it stops even though Redis is away
    assert "hunter" not in log + worker.stderr.read()
    assert worker.wait() == 0


@pytest.fixture
def certificate(tmp_path):
    def make(name):
        key, crt = tmp_path / f"{name}.key", tmp_path / f"{name}.crt"
        command = ["openssl", "req", "-x509", "-nodes", "-days", "2"]
        command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
        command += ["-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run([*command, "-keyout", key, "-out", crt], check=True, capture_output=True)
        return key, crt

    return make


def test_tls_checks_the_certificate_and_the_host_name(start_redis, certificate, run_fcq):
    from celery import Celery
    from kombu.exceptions import OperationalError

    (key, crt), (_, strangers), port = certificate("server"), certificate("stranger"), free_port()
    tls = ["--tls-port", str(port), "--tls-cert-file", crt, "--tls-key-file", key, "--tls-auth-clients", "no"]
    start_redis("--bind", "127.0.0.1", *tls)
    good = f"rediss://127.0.0.1:{port}?ssl_ca_certs={crt}"
    with connect(good) as queue:
        job = queue.submit(deals="1-9")
        run_fcq("worker", "--concurrency", 1, "--burst", "--redis-url", good)
        assert queue.status(job).summary.count("solved") == 9

    for url in (
        good.partition("?")[0],
        good.replace(str(crt), str(strangers)),
        good.replace("127.0.0.1", "localhost"),
    ):
        with pytest.raises(ServerError, match="certificate verify failed"), connect(url):
            pass
        app = Celery(set_as_current=False)
        app.conf.update(Address(url).celery_settings())
        with pytest.raises(OperationalError, match="certificate verify failed"), app.connection() as broker:
            broker.ensure_connection(max_retries=0)


def test_a_message_that_is_not_json_is_never_run(queue, client, worker, tmp_path, wait_until):
    class Touch:
        def __reduce__(self):
            return open, (str(tmp_path / "touched"), "w")

    message = {
        "body": base64.b64encode(pickle.dumps(Touch())).decode(),
        "content-type": "application/x-python-serialize",
        "content-encoding": "binary",
        "headers": {"task": "fcq.shift", "id": "1"},
        "properties": {"body_encoding": "base64", "delivery_tag": "1", "delivery_info": {}},
    }
    client.lpush(keys.TOKENS, json.dumps(message))
    job = queue.submit(deals="1-9")
    wait_until(lambda: worker.poll() is not None or queue.status(job).state == "done")
    assert (worker.poll(), list(tmp_path.iterdir())) == (None, [])
