"""A whole deal on one line, or with a card on each line."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate, pairwise

from fcq.solver.model.errors import BoardError
from fcq.solver.model.rules import MAX_COLUMNS, Rules
from fcq.solver.text.boards.board_lines import BoardLines
from fcq.solver.text.boards.layouts import AS_COLUMNS, Layout, LayoutError
from fcq.solver.text.boards.lines.line import Line
from fcq.solver.text.boards.shapes import dealt_heights, is_even, new_deal
from fcq.solver.text.words import Word, split_words


def unfold(
    found: BoardLines, rules: Rules, layout: Layout | None, in_doubt: Layout | None
) -> tuple[BoardLines, Layout | None]:
    """The board with such a deal on ordinary lines, and their layout. Any other board is left as it is."""
    lines, heights, width = found.written, dealt_heights(rules), rules.columns
    words, size = [word for line in lines for word in line.words if word.card], sum(heights)
    if len(words) < size or width == 1 or len(found.body) == width:
        return found, layout
    if len(lines) > MAX_COLUMNS and len(lines) == len(words):
        if not (layout := layout or in_doubt):
            raise LayoutError("a card on each line could be listed by columns or by rows")
    elif len(lines) > 1:
        return found, layout
    elif len(parts := _split_at_separators(lines[0].body, words, width)) > 1:
        return replace(found, body=[_line(lines[0], part) for part in parts]), layout

    spare = words[size:]  # for the cells
    if not is_even(heights) or len(spare) not in (0, sum(map(bool, new_deal(rules).cells))):
        cause = f"{rules.game} does not deal {len(words)} cards straight across its columns"
        raise BoardError(f"{lines[0].where}: {cause}, so write a line for each column")
    if layout == "columns":
        parts = [words[start:end] for start, end in pairwise([0, *accumulate(heights)])]
    else:
        parts = [words[column:size:width] for column in range(width)]
    if not layout:
        found.notes.append(
            "dealt the line across the columns (" + AS_COLUMNS + " fills one column at a time)"
        )
    body = [_line(lines[0], part) for part in (*parts, spare) if part]
    return replace(found, body=body, cells=None if spare else found.cells), "columns"


def _split_at_separators(text: str, words: list[Word], width: int) -> list[list[Word]]:
    """One line may hold all the columns or rows, with a different separator between them."""
    spaced = [text[left.end : right.start] for left, right in pairwise(words)]
    is_marked = len({separator.strip() for separator in spaced}) > 1
    separators = [separator.strip() for separator in spaced] if is_marked else spaced
    usual = Counter(separators).most_common(1)[0][0]
    cuts = [0, *(at for at, separator in enumerate(separators, 1) if separator != usual), len(words)]
    if not is_marked and len(cuts) - 1 != width:
        return [words]  # uneven spaces that mark nothing
    return [words[start:end] for start, end in pairwise(cuts)]


def _line(line: Line, words: list[Word]) -> Line:
    body = " ".join(word.text for word in words)
    return replace(line, label=None, body=body, words=split_words(body))
