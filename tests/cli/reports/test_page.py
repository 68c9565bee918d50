"""The HTML report, in a real browser."""

import json
import shlex
from functools import reduce
from itertools import accumulate, pairwise
from pathlib import Path

import pytest
from browsing import CARDS_HIDDEN, CARDS_OFF_THE_FELT, CARDS_ON_SCREEN, on_screen
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from fcq.cli.reports.output import Output
from fcq.cli.reports.page import rendering
from fcq.cli.reports.printing import print_report
from fcq.solver import Board, Record, Rules, Settings, deal, parse_board, solve
from fcq.solver.model.outcome import Outcome
from fcq.solver.results.summary import Summary


@pytest.mark.parametrize(
    ("number", "rules", "flags"),
    [
        (24, Rules(), ""),
        (2, Rules.of("simple_simon"), "-g simple_simon"),
        (1, Rules(decks=2, columns=20, cells=12), "--decks-num 2 --stacks-num 20 --freecells-num 12"),
    ],
)
def test_every_position_of_a_solution_is_shown_and_fits_a_phone(fcq, page, number, rules, flags):
    page.show(fcq("solve", "--deals", number, *flags.split(), "--format", "html").stdout, width=360)
    moves = solve(deal(number, rules)).moves
    shown = page.run(f"""
        return Array.from({{length: {len(moves) + 1}}}, () => {{
            const seen = [(() => {{ {CARDS_ON_SCREEN} }})(), (() => {{ {CARDS_OFF_THE_FELT} }})()];
            document.getElementById("forward").click();
            return seen;
        }});
    """)
    assert shown == [
        [on_screen(board), 0] for board in accumulate(moves, Board.play, initial=deal(number, rules))
    ]
    assert page["#caption"].text == f"Won in {len(moves)} moves."
    assert page.texts("#steps b") == [str(step) for step in range(1, len(moves) + 1)]
    assert page.run("return document.documentElement.scrollWidth") == 360


def test_buttons_keys_and_steps_move_through_the_solution(fcq, page):
    page.show(fcq("solve", "--deals", 24, "--format", "html").stdout)
    positions = list(map(on_screen, accumulate(solve(deal(24)).moves, Board.play, initial=deal(24))))
    for act, played in [
        (lambda: page.press(Keys.RIGHT * 3), 3),
        (page["#back"].click, 2),
        (lambda: page.press(Keys.END, Keys.LEFT), -2),
        (lambda: page.press(Keys.HOME, Keys.LEFT), 0),
        (page["#steps li:nth-child(6) button"].click, 5),
        (page["#last"].click, -1),
        (page["#first"].click, 0),
    ]:
        act()
        assert page.run(CARDS_ON_SCREEN) == positions[played]


def test_autoplay_runs_to_the_win_and_pauses(fcq, page):
    ending = "Founds: H-T C-K D-K S-K\n: KH QH JH\n"
    page.show(fcq("solve", "-", "--format", "html", stdin=ending).stdout)
    Select(page["#pace"]).select_by_visible_text("Fast")
    page["#play"].click()
    WebDriverWait(page.browser, 60).until(lambda _: page["#caption"].text == "Won in 3 moves.")
    assert page["#play"].text == "Play"
    page.press(" ", " ")
    assert page["#play"].text == "Play" and page["#caption"].text.startswith("Move ")


def test_the_list_filters_sorts_and_opens_boards(fcq, page):
    boards = ("solve", "--deals", "11950-12000", "--format")
    page.show(fcq(*boards, "html").stdout)
    summary = json.loads(fcq(*boards, "json", "--summary").stdout)
    assert page[".figure"].text == "98.0%"
    assert page.texts("#hardest .link") == [f"deal {board['deal']}" for board in summary["hardest"]]
    for chart, total in (("#lengths", 50), ("#times", 51)):
        titles = page.run(f"return [...document.querySelectorAll('{chart} [title]')].map((bar) => bar.title)")
        assert sum(int(title.split()[-2]) for title in titles) == total

    page["#more"].click()
    assert len(page.texts("#rows tr")) == 51
    page["[data-sort=states]"].click()
    page["[data-sort=states]"].click()
    assert page.texts("#rows .link")[0] == page.texts("#hardest .link")[0]
    page["#search"].send_keys("deal 1198")
    assert len(page.texts("#rows tr")) == 10
    Select(page["#verdict"]).select_by_visible_text("unsolvable")
    assert page.texts("#rows .link") == ["deal 11982"]
    page["#rows .link"].click()
    assert (page["#playing"].text, page["#caption"].text) == ("deal 11982", "No line of play wins from here.")
    assert page.run(CARDS_ON_SCREEN) == on_screen(deal(11982))


def test_names_stay_text_and_long_numbers_stay_exact(fcq, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "<").mkdir()
    names = ["</script><img src=x onerror=alert(1)>", "<!--<script>", "\"'&amp;{{ 7*7 }}\u2660" + "w" * 99]
    for name in names:
        (tmp_path / name).write_text(str(deal(1)))
    flags = ["--deals", 2**63 + 1, "--numbering", "pysol", "--format", "html"]
    page.show(fcq("solve", *names, *flags).stdout, width=360)
    expected = [*names, f"pysol deal {2**63 + 1}"]
    assert page.texts("#rows .link") == expected
    assert sorted(page.texts("#hardest .link")) == sorted(expected)
    assert page.run("return [document.images.length, document.documentElement.scrollWidth]") == [0, 360]


def test_the_theme_follows_the_system(fcq, page):
    html = fcq("solve", "--deals", 1, "--format", "html").stdout
    reds = []
    for theme in ("dark", "light"):
        page.show(html, theme=theme)
        reds.append(int(page["body"].value_of_css_property("background-color")[5:].split(",")[0]))
    assert reds[0] < 50 < 200 < reds[1]


def test_a_large_job_gives_a_small_page_that_says_what_it_left_out(fcq, page):
    html = fcq("solve", "--deals", "1-12000", "--format", "html").stdout
    page.show(html)
    left_out = 12000 - page.run("return rows.length")
    assert len(html) < 1_000_000 and f"Not listed: {left_out:,} solved boards" in page["#left-out"].text
    page["#search"].send_keys("unsolvable")
    assert page.texts("#rows .link") == ["deal 11982"]


def test_solutions_beyond_the_pages_room_are_left_out(fcq, page, monkeypatch):
    monkeypatch.setattr(rendering, "MOST_MOVES", 1)
    page.show(fcq("solve", "--deals", "1-3", "--format", "html").stdout)
    assert "The moves of 3 listed solutions were left out" in page["#left-out"].text
    assert "left out" in page["#caption"].text


@pytest.mark.parametrize(
    ("outcomes", "words"),
    [
        ([], "No board has a result yet"),
        ([Outcome("solved")], "did not keep this board"),
        ([Outcome("failed", error="<b>crashed")], "<b>crashed"),
    ],
)
def test_a_job_with_little_to_show(page, capsys, outcomes, words):
    summary = Summary(2)
    summary.add(outcomes)
    print_report(
        (Record(Settings(), outcome, source="a") for outcome in outcomes), summary, Output("html"), Settings()
    )
    page.show(capsys.readouterr().out)
    assert words in page["body"].text and "pending" in page[".legend"].text


def test_no_card_is_hidden_after_a_jump(fcq, page):
    page.show(fcq("solve", "--deals", 1, "--format", "html").stdout)
    hidden = page.run(f"""
        return [...document.querySelectorAll("#steps button")].flatMap((step) =>
            [step, document.getElementById("first")].flatMap((button) => {{
                button.click();
                return (() => {{ {CARDS_HIDDEN} }})();
            }}));
    """)
    assert hidden == [] and len(page.texts("#steps button")) > 50


def test_the_address_keeps_up_with_more_moves_than_a_browser_would_record(fcq, page):
    page.show(fcq("solve", "--deals", 1, "--format", "html").stdout)
    page.run("for (let turn = 0; turn < 300; turn += 1) player.stopAt(turn % 2); player.stopAt(7)")
    page.until(lambda: page.browser.current_url.endswith("move=7"))


def test_the_address_names_the_board_the_move_and_the_filters(fcq, page):
    page.show(fcq("solve", "--deals", "1-30", "--format", "html").stdout)
    page["#rows tr:nth-child(3) .link"].click()
    page.press(Keys.RIGHT * 7)
    page["#search"].send_keys("deal 2")
    page["#rows .link"].click()

    def seen():
        return page["#playing"].text, page["#slider"].get_attribute("value"), len(page.texts("#rows tr"))

    assert seen() == ("deal 2", "0", 12)
    page.browser.back()
    page.until(lambda: seen() == ("deal 3", "7", 12))
    page.browser.refresh()
    assert seen() == ("deal 3", "7", 12) and page["#caption"].text.startswith("Move 8 ")
    page.browser.forward()
    page.until(lambda: seen() == ("deal 2", "0", 12))


def test_the_longest_are_listed_and_a_deal_that_is_not_gets_its_command(fcq, page):
    boards = ("solve", "--deals", "1-3000", "--freecells-num", 5, "--take-back", "--format")
    page.show(fcq(*boards, "html").stdout)
    page["[data-sort=length]"].click()
    page["[data-sort=length]"].click()
    longest = json.loads(fcq(*boards, "json", "--summary").stdout)["length_spread"]["max"]
    assert page.texts("#rows td")[2] == str(longest)
    page["#search"].send_keys("2,500")
    assert "Deal 2500 is not listed" in page["#unlisted"].text
    shown = fcq(*shlex.split(page["#unlisted code"].text)[1:-2]).stdout
    assert "deal 2500" in shown and "5 cells" in shown and "may come back" in shown
    page["#search"].send_keys("0")
    assert "not one of this report's boards" in page["#unlisted"].text


@pytest.mark.parametrize(
    ("flags", "width", "height"),
    [("-g die_schlange", 1280, 800), ("-g der_katz", 390, 720), ("", 844, 390), ("", 667, 375)],
)
def test_the_table_and_its_buttons_fit_the_screen(fcq, page, flags, width, height):
    page.show(
        fcq("solve", "--deals", "1-2", *flags.split(), "--format", "html").stdout, width=width, height=height
    )
    page["#rows .link"].click()
    assert page.is_on_screen("#felt") and page.is_on_screen("#forward") and page.is_on_screen("#caption")
    assert page.run(CARDS_OFF_THE_FELT) == 0


def test_keys_belong_to_the_control_that_is_in_use(fcq, page):
    page.show(fcq("solve", "--deals", "1-100", "--format", "html").stdout, height=600)
    page["#more"].click()
    page.run("document.activeElement.blur(); scrollTo(0, 1e6)")
    page.press(" ", Keys.END, Keys.RIGHT)
    assert page["#caption"].text.startswith("Move 1 ") and page["#play"].text == "Play"

    page["#rows .link"].click()
    Select(page["#pace"]).select_by_visible_text("Slow")
    page["#pace"].send_keys(Keys.RIGHT * 3)
    assert Select(page["#pace"]).first_selected_option.text == "Slow"
    page["#back"].send_keys(Keys.ENTER)
    assert page["#caption"].text.startswith("Move 3 ") and page["#play"].text == "Play"


def test_an_undecided_board_and_states_are_explained(fcq, page):
    page.show(fcq("solve", "--deals", 1, "--max-states", 5, "--format", "html").stdout)
    assert (
        "may or may not be winnable" in page["#caption"].text and "positions searched" in page["#about"].text
    )


def test_a_search_puts_the_deal_first_and_boards_sort_by_number(fcq, page):
    page.show(fcq("solve", "--deals", "11982,617,500,9,50,1-4", "--grade", "--format", "html").stdout)
    for typed, first in (("50", "deal 50"), ("#617", "deal 617"), ("11,982", "deal 11982")):
        page["#search"].clear()
        page["#search"].send_keys(typed)
        assert page.texts("#rows .link")[0] == first
    page["#search"].send_keys(Keys.BACKSPACE * 6)
    page["[data-sort=name]"].click()
    assert [int(name.split()[1]) for name in page.texts("#rows .link")] == [
        1,
        2,
        3,
        4,
        9,
        50,
        500,
        617,
        11982,
    ]
    assert page[".bars i"].value_of_css_property("print-color-adjust") == "exact"


def test_cards_taken_back_and_automatic_moves_are_played(fcq, page):
    path = Path(__file__).parents[2] / "data/cases/card-back-from-foundation.txt"
    page.show(fcq("solve", path, "--take-back", "--auto-play", "--format", "html").stdout)
    board = parse_board(path.read_text(), Rules(take_back=True))
    moves = solve(board, auto_play=True).moves
    assert [step.endswith("by itself") for step in page.texts("#steps span")] == [move.auto for move in moves]
    page.press(Keys.RIGHT * 20)
    assert page.run(CARDS_ON_SCREEN) == on_screen(reduce(Board.play, moves[:20], board))


def test_a_report_says_what_its_address_and_its_order_leave_out(fcq, page, monkeypatch):
    monkeypatch.setattr(rendering, "MOST_OF_A_VERDICT", 3)
    page.show(html := fcq("solve", "--deals", "1-99", "--format", "html").stdout)
    absent = next(number for number in range(1, 99) if f'"deal {number}"' not in html)
    page.visit(f"{page.path.as_uri()}#board=deal+{absent}&move=5")
    assert f"fcq solve --deals {absent} " in page["#missing"].text and page.is_on_screen("#missing")
    assert not page["#partial-order"].is_displayed()
    page["[data-sort=length]"].click()
    assert "solved boards" in page["#partial-order"].text


def test_space_plays_whichever_button_was_clicked(fcq, page):
    page.show(fcq("solve", "--deals", 24, "--format", "html").stdout)
    for button in ("#steps li:nth-child(5) button", "#forward"):
        page[button].click()
        for label in ("Pause", "Play"):
            page.press(" ")
            assert page["#play"].text == label


def test_a_phone_shows_every_column_and_two_decks_can_be_read(fcq, page):
    page.show(
        fcq("solve", "--deals", "1-2", "-g", "der_katz", "--format", "html").stdout, width=375, height=667
    )
    assert page.is_on_screen("h1") and page["#boards th:last-child"].is_displayed()
    tops = page.run("""return [...document.querySelectorAll('[data-place="column 5"]')]
        .map((card) => card.getBoundingClientRect()).map(({left, top}) => [left, top])
        .sort((a, b) => a[0] - b[0] || a[1] - b[1])""")
    assert min(below - above for (x, above), (lane, below) in pairwise(tops) if x == lane) > 12.9


def test_pages_of_jobs_give_the_hardest_their_states_and_mark_what_is_unfinished(fcq, page, queue, worker):
    page.show(fcq("submit", "--deals", "1-100", "--keep", "verdicts", "--wait", "--format", "html").stdout)
    assert page.texts("#hardest b") == [f"{each.outcome.states:,}" for each in queue.hardest(queue.job())]
    fcq(
        *[
            "submit",
            "--deals",
            "1-99999999",
            "--freecells-num",
            "3,4",
            "--stacks-num",
            "8,9",
            "--max-states",
            "2000",
            "--name",
            "part",
        ]
    )
    page.until(lambda: all(queue.status(job).summary.done for job in queue.find("part/*")))
    fcq("pause", "part/*")
    page.show(fcq("table", "part/*", "--format", "html", status=3).stdout, width=375, height=667)
    assert [text.count("unfinished") for text in page.texts("#heat-map .rate")] == [1] * 4
    assert (
        page.run("return [...document.querySelectorAll('th, td')].filter((cell) => !cell.offsetWidth).length")
        == 0
    )
