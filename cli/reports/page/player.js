// Stepping through one board's solution.
const LIMITS = { states: "positions", seconds: "time", memory: "memory" };

function whyNoMoves(row) {
  if (!row.board) return "The job did not keep this board.";
  if (row.verdict === "unsolvable") return "No line of play wins from here.";
  if (row.limit) {
    const why = `The search used all the ${LIMITS[row.limit]} that it was allowed before it found a win or ruled one out.`;
    return `${why} This board may or may not be winnable; a higher --max-${row.limit} may tell.`;
  }
  if (row.verdict !== "solved") return "The search reached no verdict on this board.";
  if (row.length === null) return "This board was won, but the job did not keep the moves.";
  return row.length ? "The moves were left out to keep this page small." : "This board is already won.";
}

class Player {
  constructor(onMove) {
    Object.assign(this, { onMove, felt: new Felt(byId("felt")), timer: null });
    const actions = {
      first: () => this.stopAt(0),
      back: () => this.stopAt(this.played - 1),
      forward: () => this.stopAt(this.played + 1),
      last: () => this.stopAt(Infinity),
      play: () => (this.timer ? this.stopAt(this.played) : this.start()),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
    byId("slider").oninput = (event) => this.stopAt(Number(event.target.value));

    const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", " ": "play" };
    document.addEventListener("keydown", (event) => {
      if (keys[event.key] && this.takes(event)) {
        event.preventDefault();
        actions[keys[event.key]]();
      }
    });

    // Or Firefox clicks the button that has the focus.
    document.addEventListener("keyup", (event) => event.key === " " && this.takes(event) && event.preventDefault());
    window.addEventListener("resize", () => this.draw());
  }

  // Whether a key is the player's, and not that of a field, of a button or of the page.
  takes({ key, target, altKey, ctrlKey, metaKey }) {
    if (!this.moves.length || altKey || ctrlKey || metaKey || target.closest(".filters")) return false;
    const { top, bottom, height } = this.felt.node.getBoundingClientRect();
    const seen = Math.min(bottom, innerHeight) - Math.max(top, 0);
    if (key.startsWith("Arrow")) return seen > 0;
    if (key === " " && target.closest("#player button")) return true;
    return seen > height / 2 && !target.closest(key === " " ? "button, select" : "select, #lists");
  }

  open(row, played) {
    const line = row.board ? lineOfPlay(startingPosition(row.board), row.moves ?? "") : { positions: [], moves: [] };
    Object.assign(this, { row, played }, line);
    const facts = [
      row.verdict + (row.length === null ? "" : ` in ${count(row.length, "move")}`),
      row.remarks,
      row.states === null ? "" : `${count(row.states, "state")} (positions searched)`,
      row.time,
    ];
    byId("playing").textContent = row.name;
    byId("about").replaceChildren(element("span", `verdict ${row.verdict}`), facts.filter(Boolean).join(" \u00b7 "));
    byId("player").classList.toggle("still", !this.moves.length);
    byId("slider").max = this.moves.length;
    byId("steps").replaceChildren();
    this.moves.forEach((move, index) => byId("steps").append(this.stepItem(move, index)));
    this.pause();
    this.felt.clear();
    this.draw();
  }

  stepItem(move, index) {
    const button = element("button");
    button.append(element("b", "", index + 1), element("span", "", move.words));
    button.tabIndex = -1; // the arrow keys reach each step, so Tab need not
    button.onclick = () => this.stopAt(index);
    const item = element("li");
    item.append(button);
    return item;
  }

  draw() {
    if (this.positions.length) {
      this.felt.node.hidden = false;
      this.describe();
      const above = this.felt.node.getBoundingClientRect().top - byId("player").getBoundingClientRect().top;
      this.felt.layOut(this.positions, document.documentElement.clientHeight - above - 12);
    }
    this.goTo(this.played);
  }

  goTo(played) {
    const total = this.moves.length;
    this.played = Math.max(0, Math.min(played, total));
    const next = this.moves[this.played];
    if (this.positions.length) this.felt.show(this.positions[this.played], next);
    byId("slider").value = this.played;
    byId("first").disabled = byId("back").disabled = !this.played;
    byId("last").disabled = byId("forward").disabled = !next;
    this.describe();
    this.onMove();

    const steps = byId("steps");
    steps.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = steps.children[Math.min(this.played, total - 1)];
    if (next) item.firstChild.setAttribute("aria-current", "step");
    if (item) steps.scrollTop = item.offsetTop - steps.clientHeight / 2; // scrollIntoView would move the page
  }

  describe() {
    const [next, total] = [this.moves[this.played], this.moves.length];
    const ending = total ? `Won in ${count(total, "move")}.` : whyNoMoves(this.row);
    byId("caption").textContent = next ? `Move ${this.played + 1} of ${total}: ${next.words}` : ending;
  }

  stopAt(played) {
    this.pause();
    this.goTo(played);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    byId("play").textContent = "Play";
  }

  start() {
    byId("play").textContent = "Pause";
    this.goTo(this.played < this.moves.length ? this.played + 1 : 0);
    if (this.played === this.moves.length) this.pause();
    else this.timer = setTimeout(() => this.start(), Number(byId("pace").value));
  }
}
