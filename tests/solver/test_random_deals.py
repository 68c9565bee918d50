"""The random numbering, dealt again from its description in docs/games.md."""

from collections import Counter

import pytest

from fcq.solver import DealError, Rules, Settings, deal, solve
from fcq.solver.solving.solver import Solver

WORD = 2**64


def rotl(word, bits):
    return (word << bits) % WORD | word >> (64 - bits)


def split_mix(x):
    while True:
        x = (x + 0x9E3779B97F4A7C15) % WORD
        z = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9 % WORD
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB % WORD
        yield z ^ (z >> 31)


def draws(s0, s1, s2, s3):
    while True:
        yield rotl(s1 * 5 % WORD, 7) * 9 % WORD
        t = (s1 << 17) % WORD
        s2 ^= s0
        s3 ^= s1
        s1 ^= s2
        s0 ^= s3
        s2 ^= t
        s3 = rotl(s3, 45)


def shuffled(number, decks):
    seeds = split_mix(number)
    stream = draws(*(next(seeds) for _ in range(4)))
    pack = [rank + suit for suit in "CSHD" for rank in "A23456789TJQK"] * decks
    for i in range(len(pack) - 1, 0, -1):
        j = next(drawn for drawn in stream if drawn >= WORD % (i + 1)) % (i + 1)
        pack[i], pack[j] = pack[j], pack[i]
    return pack


def test_the_described_generators_give_their_well_known_outputs():
    assert next(split_mix(0)) == 0xE220A8397B1DCDAF
    stream = draws(1, 2, 3, 4)
    assert [next(stream) for _ in range(4)] == [11520, 0, 1509978240, 1215971899390074240]


@pytest.mark.parametrize("decks", [1, 2])
@pytest.mark.parametrize("number", [1, 2, 24, 32001, 2**32, 2**63, WORD - 1])
def test_the_description_deals_the_same_boards(number, decks):
    columns = deal(number, Rules(decks=decks), "random").columns
    assert [list(map(str, column)) for column in columns] == [
        shuffled(number, decks)[at::8] for at in range(8)
    ]


def test_each_card_comes_first_about_as_often():
    firsts = Counter(deal(number, Rules(), "random").columns[0][0] for number in range(1, 5201))
    assert sum((count - 100) ** 2 / 100 for count in firsts.values()) < 90  # chi-squared, 51 degrees


def test_a_sweep_solves_the_boards_that_deal_gives_up_to_the_last():
    numbers = range(WORD - 3, WORD)
    outcomes = Solver(Settings(numbering="random")).solve_deals(numbers, pause_after=1e9)
    singly = [solve(deal(number, Rules(), "random")).outcome for number in numbers]
    assert [each.packed_moves for each in outcomes] == [each.packed_moves for each in singly]
    with pytest.raises(DealError):
        deal(WORD, Rules(), "random")
