"""Items come out the same however the text is cut into pieces."""

import json

import pytest

from fcq.solver import InputError
from fcq.solver.text import json_stream
from fcq.solver.text.json_stream import json_items

ITEMS = [{"id": number, "text": "]},\n" * number * 700} for number in range(40)]


def refuse(line, text):
    if text.strip():
        raise InputError(f"line {line}: not valid JSON")


def read(text, size=1000):
    return list(json_items((text[at : at + size] for at in range(0, len(text), size)), refuse))


@pytest.mark.parametrize("size", [7, 4096, 10**7])
@pytest.mark.parametrize(
    "text",
    [
        "".join(json.dumps(item) + "\r\n\n" for item in ITEMS),
        "".join(json.dumps(item, indent=1) for item in ITEMS),
        json.dumps(ITEMS),
        json.dumps({"results": ITEMS, "summary": {"total": 40}}, indent=2),
        json.dumps({"results": ITEMS[:5]}) + json.dumps(ITEMS[5:]) + "[]",
    ],
    ids=["lines", "indented", "list", "report", "joined"],
)
def test_every_form_gives_the_same_items(text, size):
    assert [item for _, item in read(text, size)] == ITEMS


def test_each_item_has_its_line():
    assert read('\n{"a":\n1}\n\n[{},\n{}]') == [(2, {"a": 1}), (5, {}), (6, {})]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{}\n{"a": ', "line 2: not valid JSON"),
        ("[{},\n{}", "line 2: not valid JSON: it is cut short"),
        ('{"results": [{}]', "cut short"),
        ("{}\n" * 50_000 + "oops\n" + "{}\n" * 50_000, "line 50001: not valid JSON"),
        ('{"a":' * 100_000, "nested too deeply"),
    ],
    ids=["value", "list", "report", "far down", "deep"],
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_an_item_that_never_ends_is_refused(monkeypatch):
    monkeypatch.setattr(json_stream, "MAX_ITEM", 1 << 20)
    pieces = iter(lambda: "x" * 10_000, None)
    with pytest.raises(InputError, match="over 1 MiB"):
        list(json_items((piece for part in (['{"a": "'], pieces) for piece in part), refuse))


def test_a_report_may_have_its_summary_first():
    assert list(json_items(iter(['{"summary": {"total": 1},\n"results": [7]}']), refuse)) == [(2, 7)]
