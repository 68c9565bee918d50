import pytest
from click.testing import CliRunner

from fcq.cli.main import main


@pytest.fixture
def fcq():
    """Run a command that needs no queue in this process, which is quick, and check its exit status."""

    def run(*args, status=0, stdin=None):
        result = CliRunner().invoke(main, list(map(str, args)), input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
