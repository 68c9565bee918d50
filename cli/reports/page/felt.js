// The card table: where each place lies, and the cards on it.
const NARROWEST_PLACE = 29; // pixels; below that, a row of places wraps
const WIDEST_PLACE = 88;
const TAG_HEIGHT = 18;

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// `places` in as few rows as hold them, all about as long.
function inRows(places, most) {
  const length = Math.ceil(places.length / Math.ceil(places.length / most));
  const rows = [];
  for (let at = 0; at < places.length; at += length) rows.push(places.slice(at, at + length));
  return rows;
}

function tagFor(place, pitch) {
  if (place >= FIRST_FOUNDATION) return pitch < 38 ? "" : pitch < 70 ? "home" : "foundation";
  if (place >= FIRST_CELL) return pitch < 40 ? `c${place - FIRST_CELL + 1}` : placeName(place);
  return pitch < 70 ? place + 1 : placeName(place);
}

class Felt {
  constructor(node) {
    this.node = node;
    this.clear();
  }

  clear() {
    this.node.replaceChildren();
    this.node.hidden = true;
    this.spots = new Map();
    this.cards = new Map();
  }

  // Leaves room for the tallest that each column gets, so that the page holds still during play.
  layOut(positions) {
    this.clear();
    this.node.hidden = false;
    const places = [...positions[0].keys()];
    const columns = places.filter((place) => place < FIRST_CELL);
    const homes = places.filter((place) => place >= FIRST_FOUNDATION);
    const cells = places.filter((place) => place >= FIRST_CELL && place < FIRST_FOUNDATION);

    const room = this.node.clientWidth - 8;
    const most = Math.max(4, Math.floor(room / NARROWEST_PLACE));
    const columnRows = inRows(columns, most);
    const above = cells.length + homes.length;
    const topRows =
      above <= Math.min(most, Math.max(columnRows[0].length, 12))
        ? [[...cells, ...homes]]
        : [...inRows(homes, most), ...inRows(cells, most)];
    const across = Math.max(...[...topRows, ...columnRows].map((row) => row.length));
    const pitch = Math.min(room / across, WIDEST_PLACE);
    const width = pitch * (pitch < 50 ? 0.92 : 0.86);
    const left = (this.node.clientWidth - pitch * (across - 1) - width) / 2;
    this.fan = Math.max(width * 0.35, 17);
    this.node.style.setProperty("--card", `${width}px`);

    let y = 4;
    for (const row of [...topRows, ...columnRows]) {
      const isColumns = row[0] < FIRST_CELL;
      const spare = across - row.length;
      row.forEach((place, at) => {
        const shift = isColumns ? spare / 2 : place >= FIRST_FOUNDATION ? spare : 0;
        this.addPlace(place, left + pitch * (at + shift), y, pitch);
      });
      const tallest = (most, position) => Math.max(most, ...row.map((place) => position.get(place).length));
      y += TAG_HEIGHT + width * 1.36 + 6 + (isColumns ? (positions.reduce(tallest, 1) - 1) * this.fan : 0);
    }
    this.node.style.height = `${y + 6}px`;

    for (const card of [...positions[0].values()].flat()) {
      const node = element("div", "HD".includes(card.suit) ? "card red" : "card", card.name);
      Object.assign(node.dataset, { suit: SUIT_SIGNS[card.suit], card: card.code });
      this.cards.set(card, node);
    }
  }

  addPlace(place, x, y, pitch) {
    const isHome = place >= FIRST_FOUNDATION;
    const slot = element("div", "slot", isHome ? SUIT_SIGNS[SUITS[(place - FIRST_FOUNDATION) % 4]] : "");
    const tag = element("div", "tag", tagFor(place, pitch));
    tag.style.transform = `translate(${x}px, ${y}px)`;
    slot.style.transform = `translate(${x}px, ${y + TAG_HEIGHT}px)`;
    this.node.append(tag, slot);
    this.spots.set(place, { x, y: y + TAG_HEIGHT, slot });
  }

  // Shows a position, with the cards of the next move and their target marked.
  show(position, next) {
    const said = [];
    for (const [place, pile] of position) {
      const { x, y, slot } = this.spots.get(place);
      const isTarget = next?.target === place;
      slot.classList.toggle("target", isTarget && !pile.length);
      pile.forEach((card, depth) => {
        const node = this.cards.get(card);
        const hasMoved = node.isConnected && node.dataset.place !== placeName(place);
        node.dataset.place = placeName(place);
        node.style.transform = `translate(${x}px, ${y + (place < FIRST_CELL ? depth * this.fan : 0)}px)`;
        node.style.zIndex = depth + (hasMoved ? 200 : 1); // above the cards that it passes over
        node.classList.toggle("next", Boolean(next?.cards.includes(card)));
        node.classList.toggle("target", isTarget && depth === pile.length - 1);
        if (!node.isConnected) this.node.append(node);
      });
      const visible = place >= FIRST_FOUNDATION ? pile.slice(-1) : pile;
      if (pile.length) said.push(`${placeName(place)}: ${visible.map((card) => card.name).join(" ")}`);
    }
    this.node.setAttribute("aria-label", said.join("; "));
  }
}
