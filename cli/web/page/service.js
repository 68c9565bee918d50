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

// The game that an address names, as a request has it.
function rulesIn(address) {
  const game = address.game ?? "freecell";
  if (!Object.hasOwn(FACTS.games, game)) throw new Error("This address names a game that fcq does not have.");
  const read = ([name, usual], text = address[FACTS.keys[name]]) =>
    [name, text === undefined ? usual : { boolean: text !== "0", number: Number(text), string: text }[typeof usual]];
  return { game, rules: Object.fromEntries(Object.entries(FACTS.games[game].rules).map((rule) => read(rule))) };
}

// The reverse, with only the rules that are not the game's own.
function addressedRules({ game, rules }) {
  const changed = Object.entries(rules).filter(([name, value]) => value !== FACTS.games[game].rules[name]);
  const written = ([name, value]) => [FACTS.keys[name], String(typeof value === "boolean" ? Number(value) : value)];
  return { game, ...Object.fromEntries(changed.map(written)) };
}

// An address holds a board's parts, each with dots between its places.
function boardIn({ columns, held = "", home = "" }, cells) {
  const cardsOnly = (text) => (text.match(/[A2-9TJQK][HCDS]/g) ?? []).join("");
  return {
    columns: columns.split(".").map(cardsOnly),
    cells: Array.from({ length: cells }, (_, cell) => cardsOnly(held.split(".")[cell] ?? "").slice(0, 2)),
    foundations: home.split(".").map((rank) => Math.max(parseInt(rank, 10) || 0, 0)),
  };
}

function partsOf(position) {
  const piles = (from, to) => [...position].filter(([place]) => place >= from && place < to).map(([, pile]) => pile);
  const codes = (pile) => pile.map((card) => card.code).join("");
  return {
    columns: piles(0, FIRST_CELL).map(codes).join("."),
    held: piles(FIRST_CELL, FIRST_FOUNDATION).map(codes).join("."),
    home: piles(FIRST_FOUNDATION, Infinity).map((pile) => pile.length).join("."),
  };
}

// A board's standard text, and back.
function boardText({ columns, cells, foundations }) {
  const piles = foundations.map((rank, pile) => `${SUITS[pile % 4]}-${`0${RANKS}`[rank]}`);
  const lines = [
    ["Foundations:", ...piles],
    ["Freecells:", ...cells.map((code) => code || "-")],
    ...columns.map((codes) => [":", ...(codes.match(/../g) ?? [])]),
  ];
  return lines.map((words) => `${words.join(" ")}\n`).join("");
}

function readBoard(text) {
  const [piles, cells, ...columns] = text.trimEnd().split("\n").map((line) => line.split(" ").slice(1));
  return {
    columns: columns.map((codes) => codes.join("")),
    cells: cells.map((code) => code.replace("-", "")),
    foundations: piles.map((pile) => RANKS.indexOf(pile[2]) + 1),
  };
}

// A move as a record lists it, from the digits that position.js describes, and back.
const listedPlace = (place) => placeName(place).replace("the ", "");

function listedMove(digits) {
  const [source, target, size] = numbersIn(digits);
  const cards = source === FIRST_FOUNDATION ? { card: numberedCard(size % 52).code } : { count: size || 1 };
  return { from: listedPlace(source), to: listedPlace(target), ...cards };
}

function digitsOfListed(move) {
  const [source, target] = [move.from, move.to].map((name) => {
    const [kind, number] = name.split(" ");
    return kind === "foundation" ? FIRST_FOUNDATION : (kind === "cell" ? FIRST_CELL : 0) + Number(number) - 1;
  });
  const size = source === FIRST_FOUNDATION ? cardNumber(makeCard(move.card)) : move.auto ? 0 : move.count;
  return digitsOf(source, target, size);
}
