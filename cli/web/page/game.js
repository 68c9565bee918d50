// Playing a game. The service checks each move, and then says whether the game can still be won.
const USUAL_TALLEST = 11;
const VERDICT_WORDS = {
  solved: "This game can be won.",
  unsolvable: "This game cannot be won.",
  undecided: "Undecided: the search met the server's limit.",
  failed: "The search failed.",
};

function whyNone(verdict, what) {
  if (verdict === "solved") return "The game is over.";
  if (verdict === "unsolvable") return `There is no ${what}: this game is lost.`;
  return `No ${what} was found ${verdict === "failed" ? "before the search failed" : "in the time allowed"}, but one may exist.`;
}

class GameView {
  constructor(felt) {
    // `played` and `ahead` are digits: the moves made, and those that Next would make. `showing` says what
    // the next of those is, if it is marked on the table.
    Object.assign(this, { felt, start: null, played: "", ahead: "", held: null, queue: Promise.resolve(), visits: 0 });
    const actions = { undo: "z", next: "y", hint: "?", solve: "s", redeal: "r" };
    for (const name of Object.keys(actions)) byId(name).onclick = () => this.inTurn(() => this[name]());
    this.keys = new Map(Object.entries(actions).map(([name, key]) => [key, byId(name)]));
    byId("go-back").onclick = () => this.inTurn(() => this.goBack());
    byId("allow-back").onclick = () => go({ ...this.address, back: "1" });
    byId("auto-play").onchange = () => this.inTurn(() => this.setAutoPlay());
    document.addEventListener("serverback", () => this.lacksVerdict && this.judge());
    new ResizeObserver(() => byId("game").hidden || !this.line || this.drawTable()).observe(byId("game-status"));
  }

  // One thing at a time, so that quick taps and keys each see the position that the last one left.
  // What was asked before the address last changed was meant for another position.
  inTurn(action) {
    const { visits } = this;
    this.queue = this.queue.then(() => visits === this.visits && attempt(action));
    return this.queue;
  }

  // Nothing changes until the service has answered, and the address is only read.
  async open(address) {
    const { moves = "", auto, view, ...origin } = address;
    const rules = rulesIn(address);
    const start = address.deal
      ? { deal: address.deal, numbering: address.numbering }
      : { board: boardText(boardIn(address, rules.rules)) };
    const request = { ...rules, ...start, auto_play: false };
    const isSameGame = JSON.stringify(request) === JSON.stringify(this.request);
    const listed = moves.match(/.../g) ?? [];
    let [played, illegal] = [listed.join(""), null];
    if (!isSameGame || !(this.played + this.ahead).startsWith(played)) {
      const dealt = isSameGame || (await call("api/verify", { ...request, moves: [] }));
      const replay = await call("api/verify", { ...request, moves: listed.map(listedMove) });
      played = replay.moves.map((move, at) => digitsOfListed({ ...move, auto: at && listed[at][2] === "0" })).join("");
      illegal = replay.illegal_move;
      if (!isSameGame) Object.assign(this, { request, origin, start: startingPosition(readBoard(dealt)), played: "", ahead: "" });
    }
    byId("auto-play").checked = Boolean(auto);
    this.show(played);
    if (illegal) this.say(`Move ${illegal} of this address is illegal, so the game stops before it.`);
    const title = FACTS.games[rules.game].title;
    const numbering = address.numbering === "random" || address.deal > FACTS.last_shared_deal ? `${address.numbering ?? "microsoft"} ` : "";
    return address.deal ? `${title}, ${numbering}deal ${address.deal}` : title;
  }

  get position() {
    return this.line.positions.at(-1);
  }

  get redealsLeft() {
    const { redeals } = this.request.rules;
    return typeof redeals === "number" ? redeals - this.line.moves.filter((move) => move.isRedeal).length : redeals;
  }

  get address() {
    return { ...this.origin, auto: byId("auto-play").checked ? "1" : "", moves: this.played };
  }

  // A request about the position as it stands.
  about(fields) {
    const { game } = this.request;
    const rules = { ...this.request.rules, redeals: this.redealsLeft };
    const board = boardText(boardIn(partsOf(this.position), rules));
    return { game, rules, board, auto_play: byId("auto-play").checked, ...fields };
  }

  goTo(played, isNewEntry = true) {
    this.show(played);
    writeAddress(this.address, isNewEntry);
  }

  // Whatever is left of a known line stays ahead.
  show(played) {
    const known = this.played + this.ahead;
    this.ahead = known.startsWith(played) ? known.slice(played.length) : "";
    if (!this.ahead || played.length < this.played.length) this.showing = false;
    Object.assign(this, { played, line: lineOfPlay(this.start, played), held: null });
    byId("to-game").href = addressOf(this.address);
    const last = this.line.moves.findLast((move) => !move.isAuto);
    this.say(last ? `Moved ${last.words}.` : "Drag a card, or tap it and then where it goes.");
    this.draw();
    this.judge();
  }

  say(words) {
    byId("game-says").textContent = words;
  }

  get marked() {
    return this.held ?? (this.showing ? lineOfPlay(this.position, this.ahead.slice(0, 3)).moves[0] : null);
  }

  draw() {
    if (this.marked && !this.held) this.say(`${this.showing}: move ${this.marked.words}.`);
    byId("undo").ariaDisabled = String(!this.played);
    byId("next").ariaDisabled = String(!this.ahead);
    const left = typeof this.redealsLeft === "number" ? ` (${this.redealsLeft})` : "";
    Object.assign(byId("redeal"), { hidden: !this.request.rules.redeals, textContent: `Redeal${left}` });
    byId("redeal").ariaDisabled = String(!this.redealsLeft);
    this.drawTable();
  }

  drawTable() {
    this.felt.layOut(this.line.positions, heightFor(this.felt), USUAL_TALLEST);
    this.felt.show(this.position, this.marked);
  }

  judge() {
    const played = (this.played.match(/.../g) ?? []).map(listedMove);
    const advice = call("api/hint", { ...this.request, played });
    Object.assign(this, { advice, lacksVerdict: false });
    this.showVerdict("pending", "Thinking\u2026");
    const ifCurrent = (action) => (value) => advice === this.advice && action(value);
    advice.then(
      ifCurrent((answer) => this.showAdvice(answer)),
      ifCurrent((error) => {
        this.lacksVerdict = true;
        this.showVerdict("pending", error.message);
        if (error.isBusy) setTimeout(ifCurrent(() => this.judge()), RETRY_MILLISECONDS);
      }),
    );
  }

  showVerdict(verdict, words) {
    Object.assign(byId("verdict"), { className: `verdict ${verdict}`, textContent: words });
    byId("go-back").hidden = byId("allow-back").hidden = true;
  }

  showAdvice({ verdict, length, winnable_after: winnable, lost_after: lost, with_take_back: kinder, note }) {
    const words = [length === 0 ? "You have won!" : VERDICT_WORDS[verdict].replace(/\.$/, note ? `, ${note}.` : ".")];
    if (lost === 0) words.push("It was lost from the start.");
    if (kinder?.move) words.push("It could, if cards came back from the foundations.");
    this.showVerdict(verdict, words.join(" "));
    byId("allow-back").hidden = !kinder?.move;
    if (lost && winnable !== null) {
      const number = this.line.moves.slice(0, winnable + 1).filter((move) => !move.isAuto).length;
      const which = lost === winnable + 1 ? "which lost it" : "where it could still be won";
      Object.assign(byId("go-back"), { hidden: false, textContent: `Go back to move ${number}, ${which}` });
    }
  }

  // To the start of the player's move that these many moves end in.
  rewindTo(moves) {
    const start = this.line.moves.slice(0, moves).findLastIndex((move) => !move.isAuto);
    this.goTo(this.played.slice(0, 3 * start));
    return lineOfPlay(this.position, this.ahead.slice(0, 3)).moves[0];
  }

  undo() {
    if (this.played) this.say(`Undid ${this.rewindTo(Infinity).words}.`);
  }

  async goBack() {
    const { winnable_after: winnable } = await this.advice;
    if (winnable === null) return;
    this.say(`Here you moved ${this.rewindTo(winnable + 1).words}. Try another move, or a hint.`);
    byId("hint").focus();
  }

  next() {
    const { moves } = lineOfPlay(this.position, this.ahead);
    const size = moves.findIndex((move, at) => at && !move.isAuto);
    if (moves.length) this.goTo(this.played + this.ahead.slice(0, size < 0 ? Infinity : 3 * size));
  }

  // A second press makes the move.
  async hint() {
    if (this.showing === "Hint") return this.next();
    if (this.lacksVerdict) this.judge();
    const { move, verdict } = await this.advice;
    if (!move) return this.say(whyNone(verdict, "winning move"));
    this.showAhead((await call("api/verify", this.about({ moves: [move] }))).moves, "Hint");
  }

  async solve() {
    const { moves, verdict } = await call("api/solve", this.about({ short: true }));
    if (!moves?.length) return this.say(whyNone(verdict, "solution"));
    this.showAhead(moves, "Solution");
    byId("next").focus();
  }

  async redeal() {
    const { visits } = this;
    const { moves, fault } = await call("api/verify", this.about({ moves: [{ to: "redeal" }] }));
    if (visits !== this.visits) return;
    if (fault) this.say(sentence(fault.replace(/.*? is illegal: /, "")));
    else this.goTo(this.played + moves.map(digitsOfListed).join(""));
  }

  showAhead(moves, title) {
    Object.assign(this, { ahead: moves.map(digitsOfListed).join(""), showing: title, held: null });
    this.draw();
  }

  setAutoPlay() {
    Object.assign(this, { ahead: "", showing: false });
    this.goTo(this.played, false);
    this.say(byId("auto-play").checked ? "After each move, cards that nothing needs go home." : "You make every move.");
  }

  // Makes the first of these that is legal. For a column that was only named, the service works out how many cards
  // go onto another's.
  async move({ source, cards }, targets, isDragged = false) {
    const { visits } = this;
    let fault;
    for (const target of targets) {
      const isOntoCard = target < FIRST_CELL && this.position.get(target).length;
      const isOpen = !isDragged && cards.length === 1 && ((isOntoCard && source < FIRST_CELL) || target >= FIRST_FOUNDATION);
      const size = isOpen ? {} : { card: cards[0].code, count: cards.length };
      const move = { from: listedPlace(source), to: listedPlace(target), ...size };
      const replay = await call("api/verify", this.about({ moves: [move] }));
      if (visits !== this.visits) return;
      if (!replay.fault) return this.goTo(this.played + replay.moves.map(digitsOfListed).join(""));
      fault = replay.fault.replace(/.*? is illegal: /, "").replace(/ without \w+_\w+/, " in this game");
    }
    Object.assign(this, { held: null, showing: false });
    this.draw();
    this.say(sentence(withSigns(fault)));
  }

  cardsAt(source, size) {
    return { source, cards: this.position.get(source).slice(source < FIRST_CELL ? -size : -1) };
  }

  hold(source, size) {
    this.held = size ? this.cardsAt(source, size) : null;
    this.say(this.held ? `Holding ${names(this.held.cards)}. Choose where to put it.` : "");
    this.draw();
  }

  touch(place, size) {
    this.inTurn(() => {
      const { held } = this;
      if (!held || (held.source === place && held.cards.length !== this.cardsAt(place, size).cards.length)) {
        return this.hold(place, this.position.get(place).length && size);
      }
      if (held.source !== place) return this.move(held, [place]);
      if (place >= FIRST_FOUNDATION || held.cards.length > 1) return this.hold(place, 0);
      const cells = [...this.position.keys()].filter((each) => each >= FIRST_CELL && each < FIRST_FOUNDATION);
      const free = place < FIRST_CELL && !this.request.rules.reserve ? cells.filter((cell) => !this.position.get(cell).length) : [];
      return this.move(held, [FIRST_FOUNDATION, ...free.slice(0, 1)]);
    });
  }

  // An earlier move may have been made meanwhile. Whatever happens, the cards go back to where the game has them.
  drop(source, codes, target) {
    this.inTurn(() => {
      const held = this.cardsAt(source, codes.length);
      const isThere = held.cards.map((card) => card.code).join() === codes.join();
      return source === target || !isThere ? this.hold(source, 0) : this.move(held, [target], true);
    }).then(() => byId("game").hidden || this.drawTable());
  }

  // Says whether the key is the game's.
  press(key) {
    const cell = FACTS.cell_letters.indexOf(key);
    const place = key === "h" ? FIRST_FOUNDATION : cell >= 0 ? FIRST_CELL + cell : "1234567890".indexOf(key);
    const more = { arrowup: 1, arrowdown: -1, escape: -Infinity }[key];
    if (this.keys.has(key)) this.keys.get(key).click();
    else if (key.length === 1 && this.position.has(place)) this.touch(place, 1);
    else if (more && this.held) this.inTurn(() => this.holdMore(more));
    else return false;
    return true;
  }

  holdMore(more) {
    if (this.held) this.hold(this.held.source, Math.max(this.held.cards.length + more, 0));
  }
}
