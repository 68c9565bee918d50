import doctest
from pathlib import Path


def test_the_examples_run():
    results = doctest.testfile(str(Path(__file__).parents[2] / "docs/python.md"), module_relative=False)
    assert results.attempted and not results.failed
