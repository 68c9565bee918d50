import json
import random

import pytest

from fcq.solver.text import deal_lists

DEALS = [24, 617, 618, 619, 11982]


@pytest.fixture
def listed(fcq, tmp_path):
    def listed(data, *flags, status=0):
        (tmp_path / "deals").write_bytes(data if isinstance(data, bytes) else data.encode())
        flags = ["--max-states", 1, "--format", "jsonl", *flags]
        result = fcq("solve", "--deals", f"@{tmp_path}/deals", *flags, status=status)
        return result.stderr if status else [json.loads(line)["deal"] for line in result.stdout.splitlines()]

    return listed


@pytest.mark.parametrize(
    "text",
    [
        "24\n617\n618\n619\n11982",
        "24 617-619 11982\n",
        "24, 617 \u2013 619,\n11982,\n",
        "24;617..619\t11982",
        "[24, 617, 618, 619, 11982]",
        "# hard ones\n24  # the first\n\n617-619 // three\n#1 of the losses:\n11982 #2\n",
        "Deals lost with 3 cells\n\n24\n617-619\n11982\n",
        "#24\n#617-#619\n#11982\n",
        "```csv\ndeal,x\n2.40E+01,a\n617-619,b\n11982,c\n```\n",
        "24 617\u2013619\n11'982\n24\n618\n",
        "Exported 2026-12-31 10:15\nThe first 32000 deals\n24, 617, 618,\n619, 11982\n",
        "Deal\n24\n617-619\n11982\n",
        'deal,note\n24,"one, two"\n617-619,\n,\n"11,982",x\n',
        "My deals;;\n;;\nName; DEAL ;Numbering\na;24;Microsoft\n;;\nb;617-619;\nc;11982,0;microsoft\n",
        "sep=;\nid\tDeal number\n1\t24.0\n2\t617-619\nid\tDeal number\n3\t11982\n",
    ],
)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_every_way_of_writing_a_list_gives_the_same_deals(listed, text, encoding, end):
    assert listed(text.replace("\n", end).encode(encoding)) == DEALS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("24\n6l7\n", "line 2: '6l7' is not a deal"),
        ("24\n\n0\n", "line 3: there is no deal 0"),
        ("24\n32,000\n", "line 2: write 32000, not 32,000"),
        ("24\n#617\n", "line 2: '#617' may be a deal or a comment"),
        ("deal,x\n1.23E+09,a\n", "line 2: '1.23E+09' has been rounded"),
        ("deal cells\n1 3\n", "a second column"),
        ("deal,numbering\n1,random\n40000,pysolfc\n", "line 3: its numbering is 'pysolfc', not random"),
        ("deal,cells\n1,3\n2,2\n", "line 3: the rules are mixed: cells is 2 here, and 3 before"),
        ("Game,Moves\n24,88\n", "a second column"),
        ("1 82\n2 73\n", "a second column"),
        ("Deal 617\n24\n", "line 1: 'Deal 617' has words beside '617'"),
        ("11 982\n", "write 11982, or '11, 982'"),
        ("11\u202f982 146\u202f692\n", "write 11982, or"),
        ("11,982,\n146,692,\n", "write 11982, or"),
        ("11.982\n", "'11.982' is not a deal"),
        ("deal,note\n11,982,lost\n", "line 2 has more fields than the header"),
        ("deal,Deal\n1,2\n", "more than one deal column"),
        ("# nothing\n", "there is no deal in it"),
        ("PK\x03\x04\0", "not plain text"),
    ],
)
def test_a_doubtful_list_is_refused_with_its_cause(listed, text, cause):
    assert cause in listed(text, status=2)


def test_its_own_csv_is_a_list(fcq, listed):
    table = fcq("solve", "--deals", "7,5,40000", "--numbering", "random", "--format", "csv").stdout
    assert listed(table, "--numbering", "random") == listed(table) == [7, 5, 40000]
    assert "its numbering is 'random', not pysol" in listed(table, "--numbering", "pysol", status=2)


def test_lists_mix_with_flags_and_come_from_a_pipe(fcq):
    result = fcq("solve", "--deal", 3, "--deals", "@-", "--deals", 1, "--format", "csv", stdin="9 8")
    assert [line.split(",")[1] for line in result.stdout.splitlines()[1:]] == ["3", "9", "8", "1"]
    assert "only once" in fcq("solve", "-", "--deals", "@-", stdin="9", status=2).stderr


def test_a_hint_takes_either_flag_but_one_deal(fcq):
    assert fcq("hint", "--deals", 24).stdout == fcq("hint", "--deal", 24).stdout
    assert "one deal, not 2" in fcq("hint", "--deals", "1-2", status=2).stderr


def test_a_list_past_its_limits_is_refused(listed, monkeypatch):
    monkeypatch.setattr("fcq.cli.inputs.selection.MAX_ITEMS", 3)
    monkeypatch.setattr(deal_lists, "MOST_IDLE_LINES", 10)
    assert len(listed("\n".join(map(str, range(1, 50))))) == 49
    assert "a list holds up to" in listed("1 3 5 7", status=2)
    assert "lines have no deal" in listed("1" + "\n" * 20, status=2)


def test_scattered_deals_go_through_the_queue_in_their_order(fcq, worker, tmp_path):
    deals = random.Random(1).sample(range(1, 2**33), 3000)
    (tmp_path / "deals").write_text("\n".join(map(str, deals)))
    rows = fcq("submit", "--deals", f"@{tmp_path}/deals", "--wait", "--format", "csv").stdout.splitlines()
    assert [int(row.split(",")[1]) for row in rows[1:]] == deals
