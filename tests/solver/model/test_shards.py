import json
import random
from itertools import chain

import pytest

from fcq.solver import InputError, deal
from fcq.solver.model.shards import Shard


def deals_of(fcq, *flags):
    lines = fcq("solve", *flags, "--max-states", 1, "--format", "jsonl").stdout.splitlines()
    return [record["source"] or record["deal"] for record in map(json.loads, lines)]


@pytest.mark.parametrize("seed", range(30))
def test_the_shards_hold_each_board_once_and_are_even(seed):
    chance = random.Random(seed)
    parts, total = chance.randint(1, 20), chance.choice([chance.randint(1, 50), chance.randint(1, 100_000)])
    items = chance.randint(1, total)
    shards = [
        [at for stripe in Shard(k + 1, parts).stripes(total, items) for at in stripe] for k in range(parts)
    ]
    assert sorted(chain(*shards)) == list(range(total))
    assert max(map(len, shards)) - min(map(len, shards)) <= 1 + total / parts / 256


def test_a_shard_never_changes():
    stripes = list(Shard(3, 16).stripes(8_589_934_591, 1))
    assert stripes[:2] == [range(4_194_302, 6_291_453), range(35_651_567, 37_748_718)]
    assert len(stripes) in (256, 257)


def test_files_and_deals_are_cut_together(fcq, tmp_path):
    for number in range(1, 8):
        (tmp_path / f"{number}.txt").write_text(str(deal(number)))
    flags = tmp_path, "--deals", "900-2000,5,7,5,30-40"
    shards = [deals_of(fcq, *flags, "--shard", f"{number}/3") for number in (1, 2, 3)]
    assert sorted(map(str, chain(*shards))) == sorted(map(str, deals_of(fcq, *flags)))


def test_a_shard_of_billions_is_queued_at_once_and_keeps_what_the_whole_would(fcq, queue):
    fcq("submit", "--deals", "1-8589934591", "--shard", "7/100000")
    assert queue.job().keep == "verdicts" and abs(queue.job().total - 85_899) < 400


@pytest.mark.parametrize("text", ["0/4", "5/4", "3", "1/0", "a/b", "1/2/3", "-1/2", "1/2000000", ""])
def test_what_is_no_shard_is_refused(text):
    with pytest.raises(InputError, match="write K/N"):
        Shard.parse(text)


def test_an_empty_shard_is_refused(fcq):
    assert "is empty" in fcq("solve", "--deals", "1-2", "--shard", "3/3", status=2).stderr
