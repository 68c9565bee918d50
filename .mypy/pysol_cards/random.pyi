class RandomBase:
    DEALS_PYSOL: int
    DEALS_PYSOLFC: int

def shuffle(cards: list[int], game_num: int, which_deals: int) -> list[int]: ...
