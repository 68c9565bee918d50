import pytest

from fcq.workers import Queue, ServerError, connect, private
from fcq.workers.home import Home

pytestmark = pytest.mark.usefixtures("redis_program")


def test_the_server_retires_when_idle_and_comes_back_with_the_results(home, wait_until):
    home.make()
    server = private.PrivateServer(home, print, idle_seconds=0.1)
    with server.opened() as store:
        queue = Queue(server, store)
        assert store.client.config_get("port") == {"port": "0"}
        queue.wait(queue.submit(deals="1-5"))
    wait_until(lambda: not private.is_running(home))
    assert not server.address.answers()
    with connect() as queue:
        assert [record.outcome.verdict for record in queue.results(queue.job())] == ["solved"] * 5


def test_a_home_too_deep_for_a_socket_and_oddly_named_works(home, monkeypatch):
    monkeypatch.setenv("FCQ_HOME", str(home.folder / ("a b%20#?@'" * 12)))
    with connect() as queue:
        assert queue.submit(deals="1").name == "job-1"
    assert private.stop(Home())
    Home().socket("any").parent.rmdir()


def test_a_server_that_cannot_start_points_to_its_log(home):
    (home.data / "appendonlydir").mkdir(parents=True)
    (home.data / "appendonlydir" / "appendonly.aof.manifest").write_text("rubbish")
    (home.data / "appendonly.aof").write_text("rubbish")
    with pytest.raises(ServerError, match=r"did not start.*fcq\.log"), connect():
        pass


def test_nobody_waits_for_ever_on_workers_that_cannot_start(home, tmp_path, monkeypatch):
    (tmp_path / "celery.py").write_text("raise ImportError('a broken install')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(ServerError, match=r"keep stopping.*fcq\.log"), connect() as queue:
        queue.wait(queue.submit(deals="1"))
    assert "a broken install" in home.log.read_text()
