// Asking the service, which alone knows the rules, and putting positions and moves in its terms.
const FACTS = JSON.parse(byId("facts").textContent);

const RETRY_MILLISECONDS = 1000;

class Unanswered extends Error {}

// While the server is away it is asked for its health, and once it answers the document hears "serverback".
const outage = { timer: null, isShown: false };

function noteOutage() {
  outage.timer ??= setInterval(() => call("health").catch(() => {}), RETRY_MILLISECONDS);
  return new Unanswered("The server does not answer. Is `fcq serve` still running? This page keeps trying.");
}

async function call(path, request) {
  let reply, answer;
  try {
    reply = await fetch(path, request && { method: "POST", body: JSON.stringify(request), headers: { "Fcq-Words": "page" } });
    answer = await reply.json();
  } catch {
    throw noteOutage();
  }
  if (outage.timer !== null) {
    clearInterval(outage.timer);
    outage.timer = null;
    document.dispatchEvent(new Event("serverback"));
  }
  if (!reply.ok) throw Object.assign(new Error(sentence(answer.error)), { isBusy: reply.status === 503 });
  return { ...answer, notes: JSON.parse(reply.headers.get("Fcq-Notes")) };
}

const sentence = (words) => `${words[0].toUpperCase()}${words.slice(1).replace(/\.$/, "")}.`;
const withSigns = (words) => words.replace(/\b[A2-9TJQK][HCDS]\b/g, (code) => makeCard(code).name);

// Runs what a control asks for, and shows whatever goes wrong.
async function attempt(action) {
  byId("trouble").textContent = "";
  try {
    await action();
  } catch (error) {
    byId("trouble").textContent = error.message;
    outage.isShown = error instanceof Unanswered;
  }
}

document.addEventListener("serverback", () => outage.isShown && (byId("trouble").textContent = ""));

const countOrWord = (text) => (/^\d+$/.test(text) ? Number(text) : text);

// The game that an address names, as a request has it.
function rulesIn(address) {
  const game = address.game ?? "freecell";
  if (!Object.hasOwn(FACTS.games, game)) throw new Error("This address names a game that fcq does not have.");
  const read = ([name, usual], text = address[FACTS.keys[name]]) =>
    [name, text === undefined ? usual : typeof usual === "boolean" ? text !== "0" : countOrWord(text)];
  return { game, rules: Object.fromEntries(Object.entries(FACTS.games[game].rules).map((rule) => read(rule))) };
}

// The reverse, with only the rules that are not the game's own.
function addressedRules({ game, rules }) {
  const changed = Object.entries(rules).filter(([name, value]) => value !== FACTS.games[game].rules[name]);
  const written = ([name, value]) => [FACTS.keys[name], String(typeof value === "boolean" ? Number(value) : value)];
  return { game, ...Object.fromEntries(changed.map(written)) };
}

// An address holds a board's parts, each with dots between its places.
function boardIn({ columns, held = "", home = "", base }, { cells, base_rank: baseRank }) {
  const cardsOnly = (text) => (text.match(/[A2-9TJQK][HCDS]/g) ?? []).join("");
  return {
    columns: columns.split(".").map(cardsOnly),
    cells: Array.from({ length: Math.min(cells, FIRST_FOUNDATION - FIRST_CELL) }, (_, cell) => cardsOnly(held.split(".")[cell] ?? "").slice(0, 2)),
    foundations: home.split(".").map((rank) => Math.max(parseInt(rank, 10) || 0, 0)),
    base: Number(baseRank) || Number(base) || 1,
  };
}

function partsOf(position) {
  const piles = (from, to) => [...position].filter(([place]) => place >= from && place < to).map(([, pile]) => pile);
  const codes = (pile) => pile.map((card) => card.code).join("");
  const base = piles(FIRST_FOUNDATION, Infinity).flat()[0]?.rank;
  return {
    ...(base > 1 && { base: String(base) }),
    columns: piles(0, FIRST_CELL).map(codes).join("."),
    held: piles(FIRST_CELL, FIRST_FOUNDATION).map(codes).join("."),
    home: piles(FIRST_FOUNDATION, Infinity).map((pile) => pile.length).join("."),
  };
}

// A board's standard text, and back.
function boardText({ columns, cells, foundations, base }) {
  const piles = foundations.map((height, pile) => `${SUITS[pile % 4]}-${["0", ...ranksFrom(base)][height]}`);
  const lines = [
    ["Foundations:", ...piles],
    ["Freecells:", ...cells.map((code) => code || "-")],
    ...columns.map((codes) => [":", ...(codes.match(/../g) ?? [])]),
  ];
  return lines.map((words) => `${words.join(" ")}\n`).join("");
}

function readBoard({ board: text, rules: { base_rank: baseRank } }) {
  const [piles, cells, ...columns] = text.trimEnd().split("\n").map((line) => line.split(" ").slice(1));
  // The base rank is the one by which the foundations and the cards in play have each card equally often.
  const heightsBy = (base) => piles.map((pile) => ranksFrom(base).indexOf(pile[2]) + 1);
  const homeBy = (base) => heightsBy(base).flatMap((height, pile) => ranksFrom(base).slice(0, height).map((rank) => rank + SUITS[pile % 4]));
  const isPack = (codes) => codes.every((code) => codes.filter((other) => other === code).length === piles.length / 4);
  const inPlay = [...columns.flat(), ...cells].filter((code) => code !== "-");
  const fits = (base, codes = [...inPlay, ...homeBy(base)]) => codes.length === piles.length * RANKS.length && isPack(codes);
  const base = Number(baseRank) || [...RANKS].findIndex((_, at) => fits(at + 1)) + 1;
  return {
    base,
    columns: columns.map((codes) => codes.join("")),
    cells: cells.map((code) => code.replace("-", "")),
    foundations: heightsBy(base),
  };
}

// A move as a record lists it, from the digits that position.js describes, and back.
const listedPlace = (place) => placeName(place).replace("the ", "");

function listedMove(digits) {
  const [source, target, size] = numbersIn(digits);
  if (target === REDEAL) return { to: "redeal" };
  const cards = source === FIRST_FOUNDATION ? { card: numberedCard(size % 52).code } : { count: size || 1 };
  return { from: listedPlace(source), to: listedPlace(target), ...cards };
}

function digitsOfListed(move) {
  if (move.to === "redeal") return digitsOf(REDEAL, REDEAL, 1);
  const [source, target] = [move.from, move.to].map((name) => {
    const [kind, number] = name.split(" ");
    return kind === "foundation" ? FIRST_FOUNDATION : (kind === "cell" ? FIRST_CELL : 0) + Number(number) - 1;
  });
  const size = source === FIRST_FOUNDATION ? cardNumber(makeCard(move.card)) : move.auto ? 0 : move.count;
  return digitsOf(source, target, size);
}
