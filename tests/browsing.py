"""Driving a real browser."""

import os

from programs import need
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
)
# Each place's cards from the top of the screen down, as the browser has laid them out.
CARDS_ON_SCREEN = """
    const places = {};
    const order = (card) => card.getBoundingClientRect().left * 1e4 + card.getBoundingClientRect().top;
    for (const card of [...document.querySelectorAll(".card")].sort((a, b) => order(a) - order(b))) {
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
# The cards of the columns and cells whose corner, with its rank and suit, another card is drawn over.
CARDS_HIDDEN = """
    document.getElementById("felt").scrollIntoView({block: "nearest"});
    return [...document.querySelectorAll(".card")].filter((card) => {
        const {left, top} = card.getBoundingClientRect();
        const seen = document.elementFromPoint(left + 9, top + 4);
        return card.dataset.place !== "the foundation" && seen !== card;
    }).map((card) => card.dataset.card);
"""


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = need("chromium")
    for flag in ["--headless", "--disable-sync", *QUIET.split(), *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(need("chromedriver")))


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def show(self, html, **screen):
        self.path.write_text(html)
        self.visit(self.path.as_uri(), **screen)

    def visit(self, url, width=1200, height=800, theme="light"):
        screen = {
            "width": width,
            "height": height,
            "deviceScaleFactor": 1,
            "mobile": min(width, height) < 600,
        }
        media = {"prefers-color-scheme": theme, "prefers-reduced-motion": "reduce"}
        features = [{"name": name, "value": value} for name, value in media.items()]
        self.browser.get("about:blank")
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        self.browser.get(url)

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

    def until(self, condition):
        return WebDriverWait(self.browser, 60, 0.02).until(lambda _: condition())

    def is_on_screen(self, selector):
        box = self.run(f"return document.querySelector({selector!r}).getBoundingClientRect()")
        width, height = self.run("return [innerWidth, innerHeight]")
        return 0 <= round(box["top"]) < box["bottom"] <= height and 0 <= box["left"] < box["right"] <= width


def on_screen(board):
    return {str(place): list(map(str, cards)) for place in board.places() if (cards := board.cards_at(place))}
