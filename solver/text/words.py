"""The words of a line, and the cards that they spell."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from typing import IO, NamedTuple

import webencodings

from fcq.solver.model.cards import DECK, RANKS, Card
from fcq.solver.model.errors import BoardError, InputError
from fcq.solver.model.outcome import poll_reading

MOST_LISTED = 8
UNDECODED = "\N{REPLACEMENT CHARACTER}"
_RANKS = {
    name: rank for rank, letter in enumerate(RANKS, 1) for name in (letter, str(rank), f"{rank:02}")
} | {"0": 10}
_RANK_NAMES = "ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
_SUITS = {sign: signs[0] for signs in ("H♥♡❤", "C♣♧", "D♦♢", "S♠♤") for sign in signs}
_CARDS = {(card.rank, card.suit): card for card in DECK}  # quicker than making each again
_SPELLINGS = {
    spelling: _CARDS[rank, suit]
    for name, rank in _RANKS.items()
    for sign, suit in _SUITS.items()
    for spelling in (name + sign, sign + name)
}
# Unicode's playing cards come in rows of 16, with a knight between the jack and the queen.
_SPELLINGS |= {
    chr(0x1F0A0 + 16 * row + rank + (rank > 11)): _CARDS[rank, suit]
    for row, suit in enumerate("SHDC")
    for rank in range(1, 14)
}

_RANK, _SUIT = "(?:1[0-3]|[0-9ATJQK])", f"[{''.join(_SUITS)}]"
_CARD_SHAPES = (_RANK + _SUIT, _SUIT + _RANK, "[\U0001f0a1-\U0001f0de]")
_WORD = re.compile(r"""[^\s,;|/"'`()\[\]{}<>\u2018-\u201f\u2022\u2192\u3001]+""")
DELIMITER = re.compile("[,;|\t]")  # what parts the fields of a table
_GAP = re.compile(r"[-*_.=\u00b7\u2010-\u2015\u2212]+|empty|none|null|xx?", re.IGNORECASE)
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*[mK]|\x1a")  # colours, and DOS's end of file
_JOINERS = dict.fromkeys(map(ord, "-=:._*\u2010\u2011\u2012\u2013\u2014\u2212"))


class Word(NamedTuple):
    """A word, where it starts and ends in its line, and the card that it names, if any."""

    text: str
    start: int
    end: int
    card: Card | None

    @property
    def is_suit_first(self) -> bool:
        return self.card is not None and self.text[0].upper() in _SUITS

    @property
    def is_suit(self) -> bool:
        """Whether it is a suit with no rank, as in `H-`."""
        return self.text.upper().translate(_JOINERS) in _SUITS

    @property
    def is_english(self) -> bool:
        """Whether it is too much of a word to be a mistyped card."""
        return self.card is None and not self.is_gap and sum(map(str.isalpha, self.text)) > 3

    @property
    def is_gap(self) -> bool:
        """Whether it marks an empty place, as `-` does."""
        return self.card is None and _GAP.fullmatch(self.text) is not None


def decode(data: str | bytes) -> str:
    """A file's text: UTF-8, or UTF-16 with a byte-order mark. Raises BoardError."""
    text = data if isinstance(data, str) else webencodings.decode(data, "utf-8")[0]
    if "\0" in text:
        raise BoardError("not plain text; save it as text, in UTF-8")
    return text


def decode_file(file: IO[bytes]) -> Iterator[str]:
    """Like `decode`, piece by piece."""
    pieces, _ = webencodings.iter_decode(iter(lambda: file.read(1 << 16), b""), "utf-8")
    return map(decode, pieces)


def lines_of(pieces: Iterable[str], longest: int, may_cut: bool = False) -> Iterator[str]:
    """Each line, with "\\n" for whatever ended it. One that is too long comes in parts, or is refused."""
    newlines, number, start = IncrementalNewlineDecoder(None, translate=True), 0, ""
    for piece in pieces:
        *lines, rest = newlines.decode(piece).split("\n")
        for line in lines:
            yield f"{start}{line}\n"
            start = ""
        number, start = number + len(lines), start + rest
        if len(start) > longest:
            if not may_cut:
                raise InputError(f"line {number + 1} is too long: the limit is {longest:,} characters")
            yield start
            start = ""
    if start:
        yield start + "\n"


def clean(text: str) -> str:
    """The text with ordinary spaces, digits and letters, and without marks that can't be seen."""
    poll_reading()
    if not text.isascii():
        text = text.translate({ord(char): _normalised(char) for char in set(text)})
    return _TERMINAL_CODES.sub("", text)


def _normalised(char: str) -> str:
    normal = unicodedata.normalize("NFKC", char).replace("\N{KEYCAP TEN}", "10")
    return "".join(each for each in normal if unicodedata.category(each) not in ("Cf", "Mn", "Me"))


def shorten_names(line: str) -> str:
    """The line with `ten of clubs`, `10 clubs` and a chat's `10:clubs:` written as TC is."""
    if not any(suit in line.lower() for suit in ("heart", "club", "diamond", "spade")):
        return line

    def short(match: re.Match[str]) -> str:
        letters = dict(zip(_RANK_NAMES.split("|"), RANKS, strict=True))
        return letters.get(match[1].lower(), match[1]) + match[2][0]

    names = rf"\b({_RANK_NAMES}|{_RANK})(?:[ _]of[ _]| ?:| )(heart|club|diamond|spade)s?\b:?"
    return re.sub(names, short, line, flags=re.IGNORECASE | re.ASCII)


def quote(text: str) -> str:
    """Some of the user's text, short and harmless enough for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def listed(things: Iterable[object], between: str = " ", total: int = 0) -> str:
    """The first few things, and how many more there are, or are in a `total`."""
    names = list(map(str, things))
    more = max(total, len(names)) - len(names[:MOST_LISTED])
    return between.join(names[:MOST_LISTED]) + (f" and {more} more" if more else "")


def split_words(line: str) -> list[Word]:
    poll_reading()
    words: list[Word] = []
    for match in _WORD.finditer(line):
        word = Word(match[0], match.start(), match.end(), _card(match[0]))
        if word.card:
            words.append(word)
        elif words and (joined := _joined(line, words[-1], word)):
            words[-1] = joined
        else:
            poll_reading()
            words += _run_together(word)
    return words


def _card(text: str) -> Card | None:
    return _SPELLINGS.get(text) or _SPELLINGS.get(text.upper().translate(_JOINERS))


def _joined(line: str, first: Word, second: Word) -> Word | None:
    """One card from a rank and a suit with a space between them."""
    if first.card or first.is_gap or line[first.end : second.start] != " ":
        return None
    card = _card(first.text + second.text)
    return card and Word(line[first.start : second.end], first.start, second.end, card)


def _run_together(word: Word) -> list[Word]:
    """The cards of a word such as `8D3DKH`, or the word itself if it is not all cards."""
    for spelling in _CARD_SHAPES:
        shape = re.compile(spelling, re.IGNORECASE)  # here, because few boards need it and start-up counts
        matches = list(shape.finditer(word.text))
        if matches and not shape.sub("", word.text).strip("-.") and all(_card(match[0]) for match in matches):
            return [Word(m[0], word.start + m.start(), word.start + m.end(), _card(m[0])) for m in matches]
    return [word]
