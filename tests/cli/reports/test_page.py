"""The HTML report, in a real browser."""

import json
import os
from itertools import accumulate

import pytest
from programs import need
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from fcq.cli.reports.output import Output
from fcq.cli.reports.page import listing
from fcq.cli.reports.printing import print_report
from fcq.solver import Board, Record, Rules, Settings, deal, solve
from fcq.solver.model.outcome import Outcome
from fcq.solver.results.summary import Summary

QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
)
# Each place's cards from the top of the screen down, as the browser has laid them out.
CARDS_ON_SCREEN = """
    const places = {};
    const top = (card) => card.getBoundingClientRect().top;
    for (const card of [...document.querySelectorAll(".card")].sort((a, b) => top(a) - top(b))) {
        (places[card.dataset.place] ??= []).push(card.dataset.card);
    }
    delete places["the foundation"];
    return places;
"""
CARDS_OFF_THE_FELT = """
    const felt = document.getElementById("felt").getBoundingClientRect();
    return [...document.querySelectorAll(".card")].map((card) => card.getBoundingClientRect())
        .filter((box) => box.left < felt.left || box.right > felt.right || box.bottom > felt.bottom).length;
"""


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = need("chromium")
    for flag in ["--headless", "--disable-sync", *QUIET.split(), *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(need("chromedriver"))) as browser:
        yield browser


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def show(self, html, width=1200, theme="light"):
        self.path.write_text(html)
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 600}
        media = {"prefers-color-scheme": theme, "prefers-reduced-motion": "reduce"}
        features = [{"name": name, "value": value} for name, value in media.items()]
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        self.browser.get(self.path.as_uri())

    def __getitem__(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.run(
            f"return [...document.querySelectorAll({selector!r})].map((node) => node.textContent)"
        )

    def run(self, script):
        return self.browser.execute_script(script)

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()


@pytest.fixture
def page(browser, tmp_path):
    yield Page(browser, tmp_path / "report.html")
    assert browser.get_log("browser") == []  # a script's error, or a request that the page's policy blocked


def on_screen(board):
    return {str(place): list(map(str, cards)) for place in board.places() if (cards := board.cards_at(place))}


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
    monkeypatch.setattr(listing, "MOST_MOVES", 1)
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
