import ssl
import traceback

import pytest

from fcq.solver.model.errors import InputError
from fcq.workers import ServerError, connect
from fcq.workers.store.address import Address


@pytest.mark.parametrize(
    "url",
    [
        "redis://:hunter/2@host",
        "redis://:hunter#2@host",
        "redis://:1?hunter@host",
        "redis://:hunter[2@host",
        "redis://host?password=hunter",
        "redis://:hunter@host:port",
        "redis://:hunter@host/first",
        "redis://:hunter",
        "http://:hunter@host",
        "unix://:hunter@relative/path",
        "rediss://:hunter@host?ssl_cert_reqs=none",
    ],
)
def test_a_bad_url_is_refused_without_showing_its_password(url):
    with pytest.raises(InputError) as raised:
        Address(url)
    assert "hunter" not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    ("url", "shown", "broker"),
    [
        ("redis://host", "redis://host:6379", "redis://host:6379/0"),
        ("redis://me:a%2Fb@[::1]:7000/3", "redis://[::1]:7000", "redis://me:a%2Fb@[::1]:7000/3"),
        (
            "unix://:pw@/run/r.sock?db=2",
            "unix:///run/r.sock",
            "redis+socket://:pw@/run/r.sock?virtual_host=2",
        ),
    ],
)
def test_a_url_is_spelt_for_people_and_for_celery(url, shown, broker):
    assert (str(Address(url)), Address(url).celery_settings()) == (shown, {"broker_url": broker})


def test_celery_is_told_to_check_certificates():
    checks = Address("rediss://host?ssl_ca_certs=/ca.pem").celery_settings()["broker_use_ssl"]
    assert checks == {
        "ssl_ca_certs": "/ca.pem",
        "ssl_cert_reqs": ssl.CERT_REQUIRED,
        "ssl_check_hostname": True,
    }


def test_a_wrong_password_is_said_to_be_wrong(start_redis):
    server = start_redis("--requirepass", "right")
    with (
        pytest.raises(ServerError, match="user name or password") as raised,
        connect(f"unix://:hunter@{server.socket}"),
    ):
        pass
    assert "hunter" not in str(raised.value)
