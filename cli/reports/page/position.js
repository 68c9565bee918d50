// Positions and moves. Every move is checked before it comes here, so no rules are needed.
const RANKS = "A23456789TJQK";
const SUITS = "HCDS";
const SUIT_SIGNS = { H: "\u2665\ufe0e", C: "\u2663\ufe0e", D: "\u2666\ufe0e", S: "\u2660\ufe0e" };
const SUIT_NAMES = { H: "hearts", C: "clubs", D: "diamonds", S: "spades" };
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const FIRST_CELL = 20;
const FIRST_FOUNDATION = 32;
const REDEAL = 33; // as a move's source and target
const PACKET = 4;
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

function makeCard(code) {
  const [rank, suit] = code;
  const name = rank.replace("T", "10") + SUIT_SIGNS[suit];
  const spoken = `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;
  return { code, suit, rank: RANKS.indexOf(rank) + 1, name, spoken, isRed: "HD".includes(suit) };
}

const names = (cards) => cards.map((card) => card.name).join(" ");

// The ranks in the order in which they go home.
const ranksFrom = (base = 1) => [...RANKS.slice(base - 1), ...RANKS.slice(0, base - 1)];

// A position maps each place's number to its cards, deepest first.
function startingPosition(board) {
  const cardsIn = (text) => (text.match(/../g) ?? []).map(makeCard);
  const home = (top, pile) => ranksFrom(board.base).slice(0, top).map((rank) => makeCard(rank + SUITS[pile % 4]));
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

const pilesOf = (suit) => [0, 4].map((deck) => FIRST_FOUNDATION + deck + SUITS.indexOf(suit));
const cardNumber = (card) => 4 * (card.rank - 1) + SUITS.indexOf(card.suit);
const numberedCard = (number) => makeCard(RANKS[number >> 2] + SUITS[number % 4]);

// A move is three digits: its source, its target and its count, which is 0 for an automatic move. A move from
// the foundations has its card's number in place of the count.
const digitsOf = (...numbers) => numbers.map((number) => DIGITS[number]).join("");
const numbersIn = (digits) => [...digits].map((digit) => DIGITS.indexOf(digit));

function makeMove(digits, position) {
  const [from, to, size] = numbersIn(digits);
  if (to === REDEAL) return { digits, cards: [], isRedeal: true, isAuto: false, words: "every column, in a redeal" };
  const isTakenBack = from === FIRST_FOUNDATION;
  const pilesAt = (suit, rank) => pilesOf(suit).filter((pile) => position.get(pile)?.at(-1)?.rank === rank);
  const pileFor = ({ suit, rank }) =>
    pilesAt(suit, rank - 1 || RANKS.length).find((pile) => position.get(pile).length < RANKS.length) ??
    pilesOf(suit).find((pile) => !position.get(pile).length);
  const source = isTakenBack ? pilesAt(numberedCard(size).suit, numberedCard(size).rank).at(-1) : from;
  const cards = position.get(source).slice(isTakenBack ? -1 : -(size || 1));
  const target = to === FIRST_FOUNDATION ? pileFor(cards.at(-1)) : to;
  const under = position.get(target).at(-1);
  let where = placeName(target);
  if (target < FIRST_CELL) where = under ? `${where}, onto ${under.name}` : `empty ${where}`;
  const what = cards.length > 3 ? `${cards[0].name} and ${cards.length - 1} more` : names(cards);
  const isAuto = !isTakenBack && !size;
  const words = `${what} from ${placeName(source)} to ${where}${isAuto ? ", by itself" : ""}`;
  return { digits, source, target, cards, isAuto, words };
}

function redealt(position) {
  const columns = [...position.keys()].filter((place) => place < FIRST_CELL);
  const cards = columns.flatMap((column) => [...position.get(column)].reverse());
  const packet = (column) => [column, cards.slice(PACKET * column, PACKET * (column + 1)).reverse()];
  return new Map([...position, ...columns.map(packet)]);
}

function play(position, { source, target, cards, isRedeal }) {
  if (isRedeal) return redealt(position);
  const arriving = target >= FIRST_FOUNDATION ? [...cards].reverse() : cards;
  return new Map(position)
    .set(source, position.get(source).slice(0, -cards.length))
    .set(target, [...position.get(target), ...arriving]);
}

// Some moves, and the position before each of them and after the last.
function lineOfPlay(start, allDigits) {
  const positions = [start];
  const moves = [];
  for (const digits of allDigits.match(/.../g) ?? []) {
    moves.push(makeMove(digits, positions.at(-1)));
    positions.push(play(positions.at(-1), moves.at(-1)));
  }
  return { positions, moves };
}
