"""The published record: its page agrees with its files, and its wins replay."""

import re
from pathlib import Path

import pytest

from fcq.solver import Rules, deal, verify

FOLDER = Path(__file__).parents[1] / "docs/record"
PAGE = (FOLDER / "README.md").read_text()


@pytest.mark.parametrize(("name", "deals"), [("0-cells.txt", 174_390), ("3-cells.txt", 78_323)])
def test_the_page_counts_the_letters(name, deals):
    letters = re.sub(r"#.*|\s", "", (FOLDER / name).read_text())
    won, lost, certified, is_open = map(letters.count, "WLC?")
    assert won + lost + certified + is_open == len(letters) == deals
    assert f"({name}) | {won:,} | {lost + certified:,} | {certified:,} | {is_open:,} |" in PAGE


def test_each_overturned_loss_is_won():
    lines = re.findall(r"(?m)^(\d+):.*", text := (FOLDER / "3-cells-overturned.txt").read_text())
    assert f"**{len(lines)}**" in PAGE
    for number, line in zip(lines, text.splitlines()[1:], strict=True):
        assert verify(deal(int(number), Rules(cells=3)), line, auto_play=False).wins, number
