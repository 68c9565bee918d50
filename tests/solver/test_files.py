import errno
import signal
import subprocess
import sys

import pytest

from fcq.solver.files import replacing

SIGNALLED = """
import pathlib, signal, sys
from fcq.solver.files import replacing
signal.signal(int(sys.argv[2]), getattr(signal, sys.argv[3]))
with replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(b"new")
    signal.raise_signal(int(sys.argv[2]))
"""


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize(("handler", "left"), [("SIG_DFL", "old"), ("SIG_IGN", "new")])
def test_a_signal_does_what_it_would_have_done_and_leaves_no_part(tmp_path, number, handler, left):
    path = tmp_path / "job.fcq"
    path.write_text("old")
    ended = subprocess.run([sys.executable, "-P", "-c", SIGNALLED, path, str(int(number)), handler])
    assert ended.returncode == (-number if left == "old" else 0)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], left)


def test_a_full_disk_is_named_with_the_file(tmp_path):
    with pytest.raises(OSError, match=r"the disk is full.*job\.fcq"), replacing(tmp_path / "job.fcq"):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert not list(tmp_path.iterdir())
