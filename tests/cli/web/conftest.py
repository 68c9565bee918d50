import subprocess
import sys
from pathlib import Path

import pytest
from serving import Service


@pytest.fixture(scope="session")
def service():
    command = [Path(sys.executable).with_name("fcq"), "serve", "--port", "0", "--concurrency", "1"]
    command += ["--max-seconds", "60"]  # so that a slow machine changes no answer
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Service(process)
        finally:
            process.terminate()
        assert process.communicate(timeout=60)[1] == "" and process.returncode == 0


@pytest.fixture
def serve(start_fcq):
    return lambda *flags: Service(start_fcq("serve", "--port", 0, "--concurrency", 1, *flags))
