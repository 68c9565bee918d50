// Choosing the rules, and a way to get a position in.
const controlOf = (rule) => byId(rule.replaceAll("_", "-"));

class SetupView {
  constructor() {
    this.touched = new Set();
    byId("game-name").onchange = () => this.showRules(byId("game-name").value);
    byId("rules").onchange = (event) => this.touched.add(event.target.id);
    byId("by-tapping").onclick = () => go({ view: "entry", ...this.rules });
    this.onSubmit("by-number", () => this.deal());
    this.onSubmit("by-text", () => this.read());
    this.showRules("freecell");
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

  showRules(game) {
    byId("game-name").value = game;
    for (const [name, value] of Object.entries(FACTS.games[game].rules)) {
      controlOf(name)[typeof value === "boolean" ? "checked" : "value"] = value;
    }
  }

  // As a request has them.
  get chosen() {
    const game = byId("game-name").value;
    const read = ([name, usual], { checked, value } = controlOf(name)) =>
      [name, typeof usual === "boolean" ? checked : countOrWord(value)];
    return { game, rules: Object.fromEntries(Object.entries(FACTS.games[game].rules).map((rule) => read(rule))) };
  }

  get rules() {
    return addressedRules(this.chosen);
  }

  // Only what the player has changed, so that a board may state the rest.
  get changedRules() {
    const { game, rules } = this.chosen;
    const isChanged = ([name, value]) => value !== FACTS.games[game].rules[name] || this.touched.has(controlOf(name).id);
    const changed = Object.entries(rules).filter(isChanged);
    return { game: game === "freecell" && !this.touched.has("game-name") ? null : game, rules: Object.fromEntries(changed) };
  }

  async deal() {
    const dealt = { deal: byId("deal").value.replace(/[#,\s]/g, ""), numbering: byId("numbering").value };
    await call("api/verify", { ...rulesIn(this.rules), ...dealt, moves: [] });
    await go({ ...this.rules, ...dealt });
  }

  async read() {
    const typed = { board: byId("text").value, layout: byId("layout").value || null };
    const answer = await call("api/verify", { ...this.changedRules, ...typed, moves: [] });
    await go({ ...addressedRules(answer), ...partsOf(startingPosition(readBoard(answer))) });
    if (answer.notes) views.game.say(`How the text was read: ${answer.notes}.`);
  }
}
