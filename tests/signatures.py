"""Flags of `fcq solve`, with the deals that it solves and the states that it searches, on any system."""

LIMIT = ("--max-states", "100000")
SIGNATURES = [
    ("--deals 1-1000", 1000, 54_137),
    ("--deals 1-3000", 3000, 156_538),
    ("--deals 1-100 --freecells-num 2", 86, 88_988),
    ("--deals 1-2000 --freecells-num 0", 5, 242_660),
    ("--deals 1-100 --game bakers_game", 76, 93_550),
    ("--deals 1-20 --game streets_and_alleys", 12, 30_699),
    ("--deals 1-20 --game die_schlange", 20, 3_911),
    ("--deals 1-100 --game simple_simon", 94, 113_401),
    ("--deals 1-3 --short", 3, 128_523),
    ("--deals 1-300 --freecells-num 3", 297, 63_230),
    ("--deals 1-100 --game forecell", 82, 14_389),
    ("--deals 1-100 --game seahaven", 89, 100_642),
    ("--deals 1-100 --game bakers_dozen", 99, 43_762),
    ("--deals 1-20 --decks-num 2 --stacks-num 10 --freecells-num 6", 20, 5_901),
    ("--deals 1-100 --game simple_simon --freecells-num 2", 100, 7_939),  # a cell once passed for a column
    ("--deals 1-30 --game fan", 17, 77_587),
    ("--deals 1-20 --game perseverance", 19, 322_131),
    ("--deals 1-100 --game fortress", 21, 13_766),
    ("--deals 1-3 --game double_freecell", 3, 16_319),
    ("--deals 1-20 --game king_albert", 17, 163_226),
    ("--deals 3-5 --optimal", 3, 208_371),
]
