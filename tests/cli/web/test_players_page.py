"""The page for players, in a real browser."""

import os
from itertools import zip_longest
from pathlib import Path

import pytest
from browsing import CARDS_HIDDEN, CARDS_OFF_THE_FELT, CARDS_ON_SCREEN, on_screen
from positions import HARD_DEAL
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from fcq.solver import Limits, Rules, deal, parse_board, solve, verify

ROOT = Path(__file__).parents[3]
SCREENS = {"phone": (390, 720), "sideways": (844, 390), "desktop": (1280, 800)}


class Player:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def visit(self, address="", screen="desktop", theme="light"):
        self.page.visit(self.url + address, *SCREENS[screen], theme)
        return self.settled()

    def settled(self):
        """The verdict, once the page has done all that it was asked."""
        return self.page.browser.execute_async_script("""
            const tell = () => arguments[0](document.getElementById("verdict").textContent);
            views.game.queue.then(() => views.game.advice).then(tell, tell);
        """)

    def tap(self, *selectors):
        for selector in selectors:
            self.page[selector].click()
            verdict = self.settled()
        return verdict

    def tap_pack(self, cards):
        """In one call to the browser, but each on whatever is drawn at the middle of its button."""
        self.page.run(f"""
            for (const code of {list(map(str, cards))}) {{
                const box = document.querySelector(`#pack [data-code="${{code}}"]`).getBoundingClientRect();
                document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).click();
            }}
        """)

    def type(self, *keys):
        self.page.press(*keys)
        return self.settled()

    def shows(self, board):
        return self.page.run(CARDS_ON_SCREEN) == on_screen(board)

    def photograph(self, name):
        if folder := os.environ.get("FCQ_SCREENSHOTS"):
            self.page.browser.save_screenshot(f"{folder}/{name}.png")


@pytest.fixture
def player(page, service):
    return Player(page, service.url)


def card(code):
    return f'.card[data-card="{code}"]'


def place(number):
    return f'.slot[data-slot="{number}"]'


def after(moves, board=None):
    return verify(board or deal(617), moves, auto_play=False).board


@pytest.mark.parametrize("screen", ["phone", "desktop"])
def test_a_deal_is_tapped_in_lost_taken_back_and_won_by_hints(player, page, screen):
    player.visit(screen=screen)
    player.photograph(f"{screen}-setup")
    player.tap("#by-tapping")
    dealt = [each for row in zip_longest(*deal(617).columns) for each in row if each]
    player.tap_pack(dealt[:30])
    player.tap(*[f'#pack [data-code="{dealt[30]}"]'] * 2)  # the second tap places nothing
    assert not page["#entered"].is_enabled() and page.is_on_screen("#pack") and page.is_on_screen("#felt")
    player.photograph(f"{screen}-entry")
    player.tap_pack(dealt[31:])
    assert player.tap("#entered") == "This game can be won." and player.shows(deal(617))

    player.tap("#auto-play")
    for cell, code in enumerate(map(str, deal(617).columns[6][:-5:-1])):
        verdict = player.tap(card(code), place(20 + cell))
    assert verdict.startswith("This game cannot be won.") and "move 4" in page["#go-back"].text
    player.photograph(f"{screen}-lost")
    assert player.tap("#go-back") == "This game can be won." and player.shows(after("7a 7b 7c"))

    for number in range(10):
        player.tap("#hint")
        assert page["#game-says"].text.startswith("Hint: move ")
        assert page.run(CARDS_HIDDEN) == [] and page.run(CARDS_OFF_THE_FELT) == 0
        assert page.is_on_screen("#felt") and page.is_on_screen("#hint")
        player.photograph(f"{screen}-hint-{number}")
        player.tap("#next")
        if player.type("??" * 12) == "You have won!":  # a second press makes the move
            break
    assert page["#verdict"].text == "You have won!" and page.run(CARDS_ON_SCREEN) == {}


def test_a_game_in_progress_is_tapped_into_cells_and_foundations(player, page):
    board = parse_board((ROOT / "boards/in-progress.txt").read_text())
    player.visit(screen="sideways", theme="dark")
    player.tap("#by-tapping")
    Select(page["#direction"]).select_by_value("down")
    for number, cards in [
        *enumerate(board.columns),
        *((20 + at, [each]) for at, each in enumerate(board.cells) if each),
    ]:
        page[place(number)].click()
        player.tap_pack(cards)
    player.tap(place(32), '#pack [data-code="7C"]', '#pack [data-code="5D"]', "#unplace")
    page.until(
        lambda: (
            page.browser.current_url.endswith("home=0.7.0.0") and page.run("return !addressWrites.waiting")
        )
    )
    page.browser.refresh()
    player.settled()
    assert "8 cards left" in page["#entry-says"].text
    assert page.is_on_screen("#rest-home") and page.is_on_screen("#felt")
    player.photograph("sideways-entry")
    assert player.tap("#rest-home", "#entered") == "This game can be won." and player.shows(board)
    assert page.is_on_screen("#felt") and page.is_on_screen("#solve")
    player.photograph("sideways-game")


def test_drags_keys_and_second_taps_move_cards_and_an_illegal_move_says_why(player, page):
    player.visit("#deal=24")
    ActionChains(page.browser).drag_and_drop(page[card("7C")], page[card("8D")]).perform()
    player.settled()
    player.type("7", "a", "4", "h")
    player.tap(card("8H"), card("8H"))
    assert player.shows(after("65 7a 4h 7b", deal(24)))
    player.type("1", "2")
    assert page["#game-says"].text == "2\u2665\ufe0e does not go on Q\u2666\ufe0e."
    page[place(6)].send_keys(Keys.ENTER, Keys.LEFT * 9, Keys.ENTER)
    player.settled()
    assert player.shows(after("65 7a 4h 7b 7h", deal(24)))
    assert page[place(20)].accessible_name == "cell 1: jack of diamonds"


def test_the_address_holds_the_game(player, page):
    player.visit()
    page["#deal"].send_keys("#617\n")
    page.until(lambda: "617" in page["#title"].text)
    player.type("7a7b7c")
    shared = page.browser.current_url
    page.browser.back()
    page.until(lambda: player.shows(after("7a 7b")))
    player.type("z")
    assert player.shows(after("7a"))
    player.type("y")
    assert player.shows(after("7a 7b"))
    player.visit(shared.removeprefix(player.url))
    assert player.shows(after("7a 7b 7c"))
    player.visit(shared.removeprefix(player.url) + "0k1")
    assert player.shows(after("7a 7b 7c")) and "Move 4 of this address" in page["#game-says"].text


@pytest.mark.parametrize("address", ["#deal=x", "#deal=1&game=<img src=x>", "#columns=AH&home=99"])
def test_a_damaged_address_gets_a_message(player, page, address):
    player.visit(address)
    assert page["#trouble"].text.endswith(".") and page["#setup"].is_displayed()
    assert page.run("return document.images.length") == 0


def test_pasted_text_is_read_under_the_rules_chosen_and_its_solution_is_stepped_through(player, page):
    text = (ROOT / "tests/data/cases/card-back-from-foundation.txt").read_text()
    player.visit()
    page["#text"].send_keys("<b>no board</b>")
    page["#by-text button"].click()
    page.until(lambda: page["#trouble"].text)
    page.run(f"document.getElementById('text').value = {text!r}")
    page["#by-text button"].click()
    page.until(lambda: "if cards came back" in page["#verdict"].text)
    player.tap("#to-setup", "#take-back", "#by-text button")
    page.until(lambda: page["#verdict"].text == "This game can be won.")
    player.tap(card("4S"), card("5D"))
    assert player.shows(after("h1=4S", parse_board(text, Rules(take_back=True))))
    player.tap("#auto-play", "#solve")
    assert page["#game-says"].text.startswith("Solution: move ")
    assert player.type("y" * 70) == "You have won!"


@pytest.mark.parametrize(("game", "number"), [("simple_simon", 2), ("die_schlange", 1), ("fan", 3)])
def test_other_games_are_shown_on_a_phone_and_judged(player, page, game, number):
    assert player.visit(f"#game={game}&deal={number}", "phone").startswith("This game can")
    assert player.shows(deal(number, Rules.of(game))) and page.run(CARDS_HIDDEN) == []
    assert page.run("return document.documentElement.scrollWidth") == 390
    player.photograph(f"phone-{game}")


def test_the_fleet_shows_progress_long_searches_and_reports(page, serve, queue, worker, fcq):
    name = "<img src=x>/&#"
    queue.wait(queue.submit(deals="1-20", name=name))
    fcq("submit", "--deals", f"{HARD_DEAL},1-100000000", "--freecells-num", 0, "--name", "sweep")
    player = Player(page, serve().url)
    player.visit("#view=fleet", "phone")
    page.until(
        lambda: (
            f"Long search of deal {HARD_DEAL} in sweep" in page["#workers"].text
            and " left" in page["#jobs"].text
        )
    )
    player.photograph("phone-fleet")
    assert page.texts("#jobs a") == ["sweep", name] and "a second" in page["#jobs"].text
    queue.cancel(queue.job("sweep"))
    page.browser.get(page.run("return document.querySelector('#jobs li:last-child a').href"))
    assert len(page.texts("#rows tr")) == 20 and name in page["footer"].text


def test_an_idle_page_stops_looking_at_a_private_server(page, home, redis_program, serve):
    Player(page, serve().url).visit("#view=fleet")
    assert page["#fleet-says"].text == "No job is running."
    assert page.run("return views.fleet.timer") is None


def drag(page, code, onto):
    ActionChains(page.browser).move_to_element_with_offset(
        page[card(code)], 0, 6 - page[card(code)].size["height"] // 2
    ).click_and_hold().move_to_element(page[onto]).release().perform()


def test_quick_back_and_forward_change_no_entry(player, page):
    player.visit("#deal=617")
    player.type("7a7b7c7d")

    def entries():
        return [
            each["url"] for each in page.browser.execute_cdp_cmd("Page.getNavigationHistory", {})["entries"]
        ]

    before = entries()
    page.browser.execute_async_script("""
        const ask = fetch;
        window.fetch = (...all) => new Promise((go) => setTimeout(go, 100)).then(() => ask(...all));
        views.game.ahead = "";
        (async () => {
            for (const way of [-1, -1, -1, 1, 1, 1]) {
                history.go(way);
                await new Promise((go) => addEventListener("popstate", go, {once: true}));
                views.game.ahead = "";
            }
        })().then(arguments[0]);
    """)
    player.settled()
    assert entries() == before and player.shows(after("7a 7b 7c 7d"))


def test_a_drag_makes_the_move_that_was_dragged_or_none(player, page):
    player.visit("#deal=24")
    for code, onto in (("KC", "8D"), ("KS", "2H")):
        drag(page, code, card(onto))
        player.settled()
        assert player.shows(deal(24)) and "run" in page["#game-says"].text


def test_an_address_that_the_browser_refused_is_written_again(player, page):
    player.visit("#deal=617")
    page.run("history.pushState = () => { delete history.pushState; throw new Error('too often'); }")
    player.type("7a")
    page.until(lambda: "moves=" in page.browser.current_url)


def test_the_page_keeps_its_game_while_the_server_is_away_and_recovers(page, serve):
    service = serve()
    player = Player(page, service.url)
    player.visit("#deal=24")
    player.type("4h7a")
    position = page.run("return [...document.querySelectorAll('.card')].map((card) => card.style.transform)")
    service.process.terminate()
    service.process.wait()
    drag(page, "2H", place(21))
    player.settled()
    assert "does not answer" in page["#trouble"].text and player.shows(after("4h 7a", deal(24)))
    assert position[0] == page.run("return document.querySelector('.card').style.transform")
    assert page.run(f"return document.querySelector({card('2H')!r}).style.transform") in position
    page.browser.back()
    assert "does not answer" in player.settled() and player.shows(after("4h", deal(24)))
    page.run("location.hash = 'deal=617'")
    player.settled()
    assert player.shows(after("4h", deal(24)))
    serve("--port", service.port)
    page.until(lambda: page["#verdict"].text == "This game can be won." and player.shows(deal(617)))
    assert page["#trouble"].text == ""


def test_a_solution_keeps_its_name_and_undecided_never_reads_as_lost(player, page, serve):
    player.visit("#deal=24")
    player.tap("#solve", "#next")
    assert page["#game-says"].text.startswith("Solution: move")
    Player(page, serve("--max-states", 1).url).visit("#deal=24")
    for button in ("#hint", "#solve"):
        player.tap(button)
        assert "one may exist" in page["#game-says"].text


def test_an_entered_card_is_removed_only_when_it_is_known_and_may_be_buried(player, page):
    player.visit("#view=entry&columns=AS2S3S")
    player.tap("#unplace")
    assert "Which card?" in page["#entry-says"].text
    page.run(f"document.querySelector({card('AS')!r}).click()")
    player.tap("#unplace")
    player.tap_pack(["KH", "QH"])
    assert page.run(CARDS_ON_SCREEN) == {"column 1": ["KH", "2S", "3S"], "column 2": ["QH"]}


def test_a_phone_shows_every_line_and_offers_the_rule_that_would_win(player, page):
    page.visit(player.url + "#cells=2&deal=544", 375, 667)
    player.settled()
    player.tap("#hint")
    assert page.run("const box = byId('game-status'); return box.scrollHeight <= box.clientHeight")
    assert page.is_on_screen("#game-says") and page.is_on_screen("#felt")
    player.photograph("phone-lost")
    assert player.tap("#allow-back") == "This game can be won."


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_phone_shows_all_of_two_decks(player, page, serve, number):
    page.visit(player.url + f"#game=der_katzenschwanz&deal={number}", 375, 667)
    page.until(lambda: page.run(CARDS_ON_SCREEN))
    player.photograph(f"phone-two-decks-{number}")
    assert page.is_on_screen("#felt") and page.is_on_screen("#hint")
    assert page.run(CARDS_HIDDEN) == [] and page.run(CARDS_OFF_THE_FELT) == 0


@pytest.mark.parametrize(
    ("text", "control"),
    [(str(deal(24)) + ":\n", "9 under “Columns”"), (str(deal(24, Rules(cells=5))), "5 under “Cells”")],
)
def test_a_refusal_names_the_pages_own_controls(player, page, text, control):
    player.visit()
    page.run(f"byId('text').value = {text!r}")
    player.tap("#by-text button")
    page.until(lambda: control in page["#trouble"].text)


def test_the_fleet_outlasts_its_server_and_a_click_outlasts_a_refresh(page, queue, serve):
    job, service = queue.submit(deals="1-9", name="long"), serve()
    Player(page, service.url).visit("#view=fleet")
    service.process.terminate()
    service.process.wait()
    page.until(lambda: "does not answer" in page["#fleet-says"].text)
    serve("--port", service.port)
    page.until(lambda: "does not answer" not in page["#fleet-says"].text)
    ActionChains(page.browser).click_and_hold(page["#jobs a"]).perform()
    page.browser.execute_async_script("views.fleet.look().then(arguments[0])")
    queue.delete(job)
    ActionChains(page.browser).release().perform()
    page.until(lambda: "/report" in page.browser.current_url)
    assert "no job named 'long'" in page["main"].text and page["main a"].get_attribute("href").endswith(
        "#view=fleet"
    )


def test_a_report_says_when_time_ran_out(page, queue, worker, serve):
    queue.wait(queue.submit(deals="1-99", name="my job"))
    page.visit(serve("--max-seconds", 1e-6).url + "report?job=my+job")
    assert "fcq results --format html -- 'my job'" in page["#cut-short"].text
    assert "the first 1,000" not in page["#left-out"].text


@pytest.mark.parametrize("game", ["penguin", "double_freecell", "perseverance", "raglan"])
def test_a_game_with_a_rare_rule_is_stepped_through_to_its_win(player, page, game):
    boards = ((number, deal(number, Rules.of(game))) for number in range(1, 99))
    number, board = next(each for each in boards if solve(each[1], Limits(max_states=3000)).moves)
    assert player.visit(f"#game={game}&deal={number}", "phone") == "This game can be won."
    assert player.shows(board) and page["#redeal"].is_displayed() == (game == "perseverance")
    player.photograph(game)
    player.tap("#solve")
    page.run("views.game.goTo(views.game.ahead.slice(0, 3 * 40))")
    played = page.run("return views.game.played.match(/.../g).map(listedMove)")
    assert player.settled().startswith("This game can be won") and player.shows(verify(board, played).board)
    player.tap("#solve")
    page.run("views.game.goTo(views.game.played + views.game.ahead)")
    assert player.settled() == "You have won!"


def test_redeals_are_counted_down(player, page):
    player.visit("#game=perseverance&deal=2")
    player.type("2h")
    player.tap("#redeal")
    assert player.shows(verify(deal(2, Rules.of("perseverance")), "2h redeal").board)
    assert page["#redeal"].text == "Redeal (1)"
    player.type("rr")
    assert page["#game-says"].text == "There is no redeal left."


def test_penguin_is_tapped_in_and_its_base_rank_worked_out(player, page):
    board = deal(24, Rules.of("penguin"))
    player.visit("#view=entry&game=penguin")
    player.tap_pack(each for row in zip(*board.columns, strict=True) for each in row)
    assert player.tap("#rest-home", "#entered") == "This game can be won." and player.shows(board)
