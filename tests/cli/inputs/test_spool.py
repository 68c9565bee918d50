from contextlib import closing

from fcq.cli.inputs.boards import HELD_BOARDS, BoardSpool
from fcq.solver import Board, deal


def test_boards_come_back_in_order_under_any_name():
    boards = [(f"\udcff\n{number}", deal(number)) for number in range(1, HELD_BOARDS + 9)]
    with closing(BoardSpool()) as spool:
        for source, board in boards:
            spool.add(source, board)
        assert len(spool) == len(boards)
        assert list(spool) == list(spool) == boards


def test_each_board_is_checked_once(fcq, tmp_path, monkeypatch):
    count, checked = HELD_BOARDS + 2, []
    fcq("deal", f"1-{count}", "--folder", tmp_path)
    monkeypatch.setattr(Board, "check", lambda board: checked.append(board))
    fcq("solve", tmp_path, "--format", "jsonl")
    assert len(checked) == count
