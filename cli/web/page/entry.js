// Entering a position by tapping. Only cards that are not yet placed can be chosen, so none is there twice.
class EntryView {
  constructor(felt) {
    Object.assign(this, { felt, buttons: new Map() });
    for (const suit of "SHCD") for (const rank of RANKS) this.addButton(makeCard(rank + suit));
    byId("unplace").onclick = () => this.remove();
    byId("rest-home").onclick = () => this.sendRestHome();
    byId("entered").onclick = () => go({ ...this.rules, ...partsOf(this.position) });
    byId("pack").onkeydown = (event) => this.step(event);
  }

  addButton(card) {
    const button = element("button", card.isRed ? "red" : "", card.name.replace(/(..)$/, "\n$1"));
    Object.assign(button, { ariaLabel: card.spoken, tabIndex: this.buttons.size ? -1 : 0 });
    button.dataset.code = card.code;
    button.onclick = () => this.place(makeCard(card.code));
    this.buttons.set(card.code, button);
    byId("pack").append(button);
  }

  // The pack is one stop for Tab, and the arrows move within it.
  step(event) {
    const way = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length }[event.key];
    if (!way || event.altKey) return;
    const buttons = [...this.buttons.values()];
    const next = buttons.at((buttons.indexOf(event.target) + way) % buttons.length);
    for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
    next.focus();
    event.preventDefault();
  }

  open(address) {
    const { game, rules } = rulesIn(address);
    const [{ columns, decks }, { title }] = [rules, FACTS.games[game]];
    const given = boardIn({ columns: "", ...address }, rules);
    const sized = (items, length, empty) => Array.from({ length }, (_, at) => items[at] ?? empty);
    const board = { ...given, columns: sized(given.columns, columns, ""), foundations: sized(given.foundations, 4 * decks, 0) };
    this.rules = addressedRules({ game, rules });
    const heights = board.columns.map((codes) => codes.length);
    const cursor = heights.indexOf(Math.min(...heights));
    // `chosen` is where Remove acts: under so many cards of the cursor's pile. After it, the next card goes there.
    Object.assign(this, { decks, baseRank: rules.base_rank, position: startingPosition(board), cursor, history: [], chosen: null });
    this.draw();
    return `Entering ${title}`;
  }

  copiesLeft(code) {
    return this.decks - [...this.position.values()].flat().filter((card) => card.code === code).length;
  }

  touch(place, size) {
    const chosen = { under: place < FIRST_CELL ? size - 1 : 0, isGap: false, before: this.chosen?.before ?? this.cursor };
    Object.assign(this, { cursor: place, history: [], chosen });
    this.draw();
  }

  place(card) {
    if (this.copiesLeft(card.code) <= 0) return;
    const { cursor, chosen } = this;
    const isHome = cursor >= FIRST_FOUNDATION;
    if (!isHome && cursor >= FIRST_CELL && this.position.get(cursor).length) return this.draw("That cell is full.");
    const before = { position: this.position, cursor, chosen };
    const under = chosen?.isGap ? chosen.under : 0;
    const objection = isHome ? this.sendHome(card) : this.put(cursor, [card], under);
    if (objection) return this.draw(objection);
    this.history.push(before);
    Object.assign(this, { cursor: under ? chosen.before : this.placeAfter(cursor), chosen: null });
    this.draw();
  }

  put(place, cards, under = 0) {
    const pile = this.position.get(place);
    this.position = new Map(this.position).set(place, pile.toSpliced(pile.length - under, 0, ...cards));
  }

  // Where the deal sets it, it is the rank of the first card that is put on a foundation.
  get base() {
    return Number(this.baseRank) || [...this.position].find(([place, pile]) => place >= FIRST_FOUNDATION && pile.length)?.[1][0].rank;
  }

  // A foundation's top card brings those under it. Of two, the emptier foundation takes it.
  sendHome({ suit, rank }, base = this.base ?? rank) {
    const height = (pile) => this.position.get(pile).length;
    const [pile] = pilesOf(suit).slice(0, this.decks).sort((a, b) => height(a) - height(b));
    const ranks = ranksFrom(base);
    const cards = ranks.slice(height(pile), ranks.indexOf(RANKS[rank - 1]) + 1).map((each) => makeCard(each + suit));
    const taken = cards.find((card) => this.copiesLeft(card.code) <= 0);
    return taken ? `${taken.name} is on the table, so that card cannot be home.` : this.put(pile, cards);
  }

  placeAfter(place) {
    if (place >= FIRST_FOUNDATION || (place < FIRST_CELL && byId("direction").value === "down")) return place;
    return this.position.has(place + 1) && place + 1 < FIRST_FOUNDATION ? place + 1 : 0;
  }

  // The place in the cursor's pile of the card that was tapped.
  get chosenAt() {
    return this.chosen ? this.position.get(this.cursor).length - 1 - this.chosen.under : -1;
  }

  remove() {
    if (this.history.length) Object.assign(this, this.history.pop());
    else if (this.chosenAt < 0) return this.draw("Which card? Tap it on the table, and then press Remove.");
    else {
      this.position = new Map(this.position).set(this.cursor, this.position.get(this.cursor).toSpliced(this.chosenAt, 1));
      this.chosen = { ...this.chosen, isGap: true };
    }
    this.draw();
  }

  // The position with all that is left on the foundations, if it can lie there.
  withRestHome() {
    const bases = this.base ? [this.base] : [...RANKS].map((_, at) => at + 1);
    const [filled, other] = bases.map((base) => this.withRestHomeFrom(base)).filter(Boolean);
    return other ? null : filled;
  }

  withRestHomeFrom(base) {
    const { position } = this;
    for (const suit of SUITS) {
      for (let deck = 0; deck < this.decks; deck += 1) {
        const top = ranksFrom(base).findLast((rank) => this.copiesLeft(rank + suit) > 0);
        if (top) this.sendHome(makeCard(top + suit), base);
      }
    }
    const filled = this.cardsLeft() ? null : this.position;
    this.position = position;
    return filled;
  }

  sendRestHome() {
    this.history.push({ position: this.position, cursor: this.cursor, chosen: this.chosen });
    this.position = this.withRestHome();
    this.draw();
    byId("entered").focus();
  }

  cardsLeft() {
    return [...this.buttons.keys()].reduce((sum, code) => sum + Math.max(this.copiesLeft(code), 0), 0);
  }

  draw(objection) {
    const left = this.cardsLeft();
    for (const [code, button] of this.buttons) {
      button.dataset.left = this.copiesLeft(code);
      button.ariaDisabled = String(this.copiesLeft(code) <= 0);
    }
    const atHome = this.base ? "the top card of each foundation" : "the card at the bottom of a foundation";
    const which = this.cursor >= FIRST_FOUNDATION ? atHome : `a card for ${placeName(this.cursor)}`;
    const pile = this.position.get(this.cursor);
    const above = this.chosen?.isGap && this.chosen.under && pile.at(-this.chosen.under);
    const advice = `Tap ${above ? `the card that goes under ${above.name}` : which}, or choose another place on the table. ${count(left, "card")} left.`;
    byId("entry-says").textContent = objection ?? (left ? advice : "Every card is placed. Press Play.");
    byId("entered").disabled = left > 0;
    byId("entered").hidden = left > 0 && left < 52 * this.decks && Boolean(this.withRestHome());
    byId("rest-home").hidden = !byId("entered").hidden;
    this.felt.layOut([this.position], heightFor(this.felt), 7);
    const cards = this.chosen && !this.chosen.isGap && this.chosenAt >= 0 ? [pile[this.chosenAt]] : [];
    this.felt.show(this.position, above ? { cards: [above] } : { cards, target: left ? this.cursor : null });
    writeAddress({ view: "entry", ...this.rules, ...partsOf(this.position) }, false);
  }
}
