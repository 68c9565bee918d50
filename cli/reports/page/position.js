// Positions and moves. Every solution was checked before it came here, so no rules are needed.
const RANKS = "A23456789TJQK";
const SUITS = "HCDS";
const SUIT_SIGNS = { H: "\u2665\ufe0e", C: "\u2663\ufe0e", D: "\u2666\ufe0e", S: "\u2660\ufe0e" };
const FIRST_CELL = 20;
const FIRST_FOUNDATION = 32;

function makeCard(code) {
  const [rank, suit] = code;
  return { code, suit, rank: RANKS.indexOf(rank) + 1, name: rank.replace("T", "10") + SUIT_SIGNS[suit] };
}

// A position maps each place's number to its cards, deepest first.
function startingPosition(board) {
  const cardsIn = (text) => (text.match(/../g) ?? []).map(makeCard);
  const home = (top, pile) => [...RANKS.slice(0, top)].map((rank) => makeCard(rank + SUITS[pile % 4]));
  return new Map([
    ...board.columns.map((text, column) => [column, cardsIn(text)]),
    ...board.cells.map((text, cell) => [FIRST_CELL + cell, cardsIn(text)]),
    ...board.foundations.map((top, pile) => [FIRST_FOUNDATION + pile, home(top, pile)]),
  ]);
}

function placeName(place) {
  if (place >= FIRST_FOUNDATION) return "the foundation";
  return place >= FIRST_CELL ? `cell ${place - FIRST_CELL + 1}` : `column ${place + 1}`;
}

function foundationFor(card, position) {
  const first = FIRST_FOUNDATION + SUITS.indexOf(card.suit);
  return position.get(first).length === card.rank - 1 ? first : first + 4;
}

function makeMove(digits, position) {
  const [source, to, count] = [...digits].map((digit) => parseInt(digit, 36));
  const cards = position.get(source).slice(-count);
  const target = to === FIRST_FOUNDATION ? foundationFor(cards.at(-1), position) : to;
  const under = position.get(target).at(-1);
  let where = placeName(target);
  if (target < FIRST_CELL) where = under ? `${where}, onto ${under.name}` : `empty ${where}`;
  const what = count > 3 ? `${cards[0].name} and ${count - 1} more` : cards.map((card) => card.name).join(" ");
  return { source, target, cards, words: `${what} from ${placeName(source)} to ${where}` };
}

function play(position, { source, target, cards }) {
  const arriving = target >= FIRST_FOUNDATION ? [...cards].reverse() : cards;
  return new Map(position)
    .set(source, position.get(source).slice(0, -cards.length))
    .set(target, [...position.get(target), ...arriving]);
}

// A row's moves, and the position before each of them and after the last.
function lineOfPlay(row) {
  const positions = [startingPosition(row.board)];
  const moves = [];
  for (const digits of row.moves?.match(/.../g) ?? []) {
    moves.push(makeMove(digits, positions.at(-1)));
    positions.push(play(positions.at(-1), moves.at(-1)));
  }
  return { positions, moves };
}
