// The card table: where each place lies, and the cards on it. Sizes are in pixels.
const NARROWEST_PLACE = 29; // below that, a row of places wraps
const SMALL_PLACE = 40; // a low screen shrinks the cards this far, and then only overlaps them more
const WIDEST_PLACE = 88;
const TAG_HEIGHT = 18;
const CARD_SHAPE = 1.36;
const TIGHTEST_FAN = 13; // at which a card can still be read
const PLAYABLE_FAN = 28; // and easily tapped
const SHORTEST_LANE = 19; // a taller column that does not fit goes on in another lane, beside its first

const cardWidth = (pitch) => pitch * (pitch < 50 ? 0.92 : 0.86);
const rowHeight = (pitch) => TAG_HEIGHT + cardWidth(pitch) * CARD_SHAPE + 6;
const usualFan = (pitch) => Math.max(cardWidth(pitch) * 0.35, 17);

// `places` in as few rows as hold them, all about as long.
function inRows(places, most) {
  const length = Math.ceil(places.length / Math.ceil(places.length / most));
  const rows = [];
  for (let at = 0; at < places.length; at += length) rows.push(places.slice(at, at + length));
  return rows;
}

function rowsOf(places, most) {
  const columnRows = inRows(places.filter((place) => place < FIRST_CELL), most);
  const homes = places.filter((place) => place >= FIRST_FOUNDATION);
  const cells = places.filter((place) => place >= FIRST_CELL && place < FIRST_FOUNDATION);
  const fitsOne = cells.length + homes.length <= Math.min(most, Math.max(columnRows[0].length, 12, most - 4));
  return [...(fitsOne ? [[...cells, ...homes]] : [...inRows(homes, most), ...inRows(cells, most)]), ...columnRows];
}

function tagFor(place, pitch) {
  if (place >= FIRST_FOUNDATION) return pitch < 38 ? "" : pitch < 70 ? "home" : "foundation";
  if (place >= FIRST_CELL) return pitch < 40 ? `c${place - FIRST_CELL + 1}` : placeName(place);
  return pitch < 70 ? place + 1 : placeName(place);
}

function pileInWords(place, pile) {
  const isHome = place >= FIRST_FOUNDATION;
  const cards = (isHome ? pile.slice(-1) : pile).map((card) => card.spoken).join(", ");
  const name = isHome ? `${SUIT_NAMES[SUITS[(place - FIRST_FOUNDATION) % 4]]} foundation` : placeName(place);
  return `${name}: ${cards || "empty"}`;
}

class Felt {
  // On a table that can be played, each place is a button.
  constructor(node, isPlayable = false) {
    Object.assign(this, { node, isPlayable });
    this.clear();
  }

  clear() {
    this.node.replaceChildren();
    this.node.hidden = true;
    this.spots = new Map();
    this.cards = new Map();
  }

  // Fits a height, with room for the tallest that each column gets, so that the page holds still during play.
  layOut(positions, height, leastTall = 1) {
    const places = [...positions[0].keys()];
    if (places.length !== this.spots.size || places.some((place) => !this.spots.has(place))) this.clear();
    this.node.hidden = false;
    const room = this.node.clientWidth - 8;
    const most = Math.max(4, Math.floor(room / NARROWEST_PLACE));
    const rows = rowsOf(places, most);
    const tallest = (place) => positions.reduce((tall, position) => Math.max(tall, position.get(place).length), leastTall);
    const talls = new Map(places.map((place) => [place, place < FIRST_CELL ? tallest(place) : 1]));
    const lanesOf = (place, depth) => Math.ceil(talls.get(place) / depth);
    const widthOf = (row, depth) => row.reduce((sum, place) => sum + lanesOf(place, depth), 0);
    const planFor = (depth) => {
      const overlaps = rows.map((row) => Math.min(Math.max(...row.map((place) => talls.get(place))), depth) - 1);
      const across = Math.max(...rows.map((row) => widthOf(row, depth)));
      const fanRoom = (pitch) => (height - 10 - rows.length * rowHeight(pitch)) / overlaps.reduce((a, b) => a + b);
      let pitch = Math.min(room / across, WIDEST_PLACE);
      while (pitch > SMALL_PLACE && fanRoom(pitch) < usualFan(pitch)) pitch -= 1;
      return { depth, overlaps, across, pitch, fanRoom: fanRoom(pitch) };
    };

    let plan = planFor(Math.max(...talls.values()));
    while (plan.fanRoom < TIGHTEST_FAN + 1 && plan.depth > SHORTEST_LANE && planFor(plan.depth - 1).across <= most) {
      plan = planFor(plan.depth - 1);
    }
    const { depth, overlaps, across, pitch, fanRoom } = plan;
    const loosest = this.isPlayable ? PLAYABLE_FAN : 0;
    Object.assign(this, { depth, pitch, fan: Math.max(usualFan(pitch), Math.min(loosest, fanRoom)) });
    const fan = Math.max(Math.min(this.fan, fanRoom), TIGHTEST_FAN);
    const left = (this.node.clientWidth - pitch * (across - 1) - cardWidth(pitch)) / 2;
    this.node.style.setProperty("--card", `${cardWidth(pitch)}px`);

    let y = 4;
    rows.forEach((row, number) => {
      const spare = across - widthOf(row, depth);
      row.forEach((place, at) => {
        const shift = place < FIRST_CELL ? spare / 2 : place >= FIRST_FOUNDATION ? spare : 0;
        const x = left + pitch * (widthOf(row.slice(0, at), depth) + shift);
        this.putPlace(place, x, y, overlaps[number] * fan, lanesOf(place, depth));
      });
      y += rowHeight(pitch) + overlaps[number] * fan;
    });
    this.node.style.height = `${Math.floor(y + 6)}px`;
  }

  // `reach` is how far below the first card of a column its last may lie.
  putPlace(place, x, y, reach, lanes) {
    const sign = place >= FIRST_FOUNDATION ? SUIT_SIGNS[SUITS[(place - FIRST_FOUNDATION) % 4]] : "";
    const { slot = element(this.isPlayable ? "button" : "div", "slot", sign), tag = element("div", "tag") } =
      this.spots.get(place) ?? {};
    slot.dataset.slot = place;
    tag.textContent = tagFor(place, this.pitch);
    tag.ariaHidden = "true";
    tag.classList.toggle("spanning", lanes > 1);
    tag.style.width = `${cardWidth(this.pitch) + (lanes - 1) * this.pitch}px`;
    tag.style.transform = `translate(${x}px, ${y}px)`;
    slot.style.transform = `translate(${x}px, ${y + TAG_HEIGHT}px)`;
    if (!slot.isConnected) this.node.append(tag, slot);
    this.spots.set(place, { x, y: y + TAG_HEIGHT, reach, lanes, slot, tag });
  }

  // The place under a point of the screen, if there is one.
  placeAt({ clientX, clientY }) {
    const box = this.node.getBoundingClientRect();
    const isUnder = ([, { x, y, reach, lanes }]) =>
      Math.abs(clientX - box.left - x - (cardWidth(this.pitch) + (lanes - 1) * this.pitch) / 2) <= (lanes * this.pitch) / 2 &&
      clientY - box.top >= y - TAG_HEIGHT &&
      clientY - box.top < y - TAG_HEIGHT + rowHeight(this.pitch) + reach;
    return [...this.spots].find(isUnder)?.[0];
  }

  // Shows a position, with some `cards` marked, such as those of the next move, and their `target`.
  show(position, marked) {
    const gone = new Map(this.cards);
    for (const [place, pile] of position) {
      const { x, y, reach, slot } = this.spots.get(place);
      const isTarget = marked?.target === place;
      const fan = Math.min(this.fan, reach / Math.max(Math.min(pile.length, this.depth) - 1, 1));
      let isRaised = false; // a card that moves passes over the others, and so must all that lie on it
      slot.classList.toggle("target", isTarget && !pile.length);
      slot.ariaLabel = this.isPlayable ? pileInWords(place, pile) : null;
      pile.forEach((card, depth) => {
        const node = this.cards.get(card) ?? this.addCard(card);
        isRaised ||= node.isConnected && node.dataset.place !== placeName(place);
        Object.assign(node.dataset, { place: placeName(place), slot: place, size: pile.length - depth });
        const [lane, row] = place < FIRST_CELL ? [Math.floor(depth / this.depth), depth % this.depth] : [0, 0];
        node.style.transform = `translate(${x + lane * this.pitch}px, ${y + row * fan}px)`;
        node.classList.toggle("buried", place < FIRST_CELL && row === this.depth - 1 && depth < pile.length - 1);
        node.style.zIndex = depth + (isRaised ? 200 : 1);
        node.classList.toggle("next", Boolean(marked?.cards?.includes(card)));
        node.classList.toggle("target", isTarget && depth === pile.length - 1);
        if (!node.isConnected) this.node.append(node);
        gone.delete(card);
      });
    }
    for (const [card, node] of gone) {
      node.remove();
      this.cards.delete(card);
    }
    if (!this.isPlayable) this.node.ariaLabel = [...position].map((entry) => pileInWords(...entry)).join("; ");
  }

  addCard(card) {
    const node = element("div", card.isRed ? "card red" : "card", card.name);
    Object.assign(node.dataset, { suit: SUIT_SIGNS[card.suit], card: card.code });
    node.ariaHidden = "true";
    this.cards.set(card, node);
    return node;
  }
}
