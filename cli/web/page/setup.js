// Choosing the rules, and a way to get a position in.
class SetupView {
  constructor() {
    this.touched = new Set();
    byId("game-name").onchange = () => this.showRules({ game: byId("game-name").value, back: this.rules.back });
    byId("rules").onchange = (event) => this.touched.add(event.target.id);
    byId("by-tapping").onclick = () => go({ view: "entry", ...this.rules });
    this.onSubmit("by-number", () => this.deal());
    this.onSubmit("by-text", () => this.read());
    this.showRules({});
  }

  onSubmit(id, action) {
    byId(id).onsubmit = (event) => {
      event.preventDefault();
      attempt(action);
    };
  }

  open() {
    return "A new game";
  }

  showRules({ game = "freecell", back }) {
    const { cells, may_take_back: mayTakeBack } = FACTS.games[game];
    byId("game-name").value = game;
    byId("cells").value = cells;
    Object.assign(byId("take-back"), { disabled: !mayTakeBack, checked: mayTakeBack && Boolean(back) });
  }

  // As an address has them.
  get rules() {
    return { game: byId("game-name").value, cells: byId("cells").value, back: byId("take-back").checked ? "1" : "" };
  }

  // Only what the player has changed, so that a board may state the rest.
  get changedRules() {
    const { game, rules } = rulesIn(this.rules);
    const cells = rules.cells === FACTS.games[game].cells && !this.touched.has("cells") ? null : rules.cells;
    return { game: game === "freecell" && !this.touched.has("game-name") ? null : game, rules: { cells, take_back: rules.take_back || null } };
  }

  async deal() {
    const dealt = { deal: byId("deal").value.replace(/[#,\s]/g, ""), numbering: byId("numbering").value };
    await call("api/verify", { ...rulesIn(this.rules), ...dealt, moves: [] });
    await go({ ...this.rules, ...dealt });
  }

  async read() {
    const typed = { board: byId("text").value, layout: byId("layout").value || null };
    const { board, notes, game, rules } = await call("api/verify", { ...this.changedRules, ...typed, moves: [] });
    const other = Object.keys(rules).find((name) => !["cells", "take_back"].includes(name) && rules[name] !== FACTS.games[game][name]);
    if (other) throw new Error(`This board's rules have ${other} ${rules[other]}, which only \`fcq hint\` plays.`);
    const played = { game, cells: rules.cells, back: rules.take_back ? "1" : "" };
    await go({ ...played, ...partsOf(startingPosition(readBoard(board))) });
    if (notes) views.game.say(`How the text was read: ${notes}.`);
  }
}
