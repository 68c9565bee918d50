// Taps, drags and keys on the card table. The view in charge is told only what was meant:
// `touch(place, size)` for a place and so many of its top cards, and `drop(source, codes, target)`.
const DRAG_PIXELS = 8;

class Hand {
  constructor(felt) {
    Object.assign(this, { felt, view: null, drag: null, hasDragged: false });
    const { node } = felt;
    node.onclick = (event) => this.tap(event);
    node.onpointerdown = (event) => this.grab(event);
    node.onpointermove = (event) => this.pull(event);
    node.onpointerup = node.onpointercancel = (event) => this.release(event);
    node.onkeydown = (event) => this.step(event);
  }

  tap(event) {
    const { slot, size } = event.target.dataset;
    const place = slot === undefined ? this.felt.placeAt(event) : Number(slot);
    if (place !== undefined && !(this.hasDragged && event.detail)) this.view.touch(place, Number(size ?? 1));
  }

  grab(event) {
    const { slot, size } = event.target.dataset;
    this.hasDragged = false;
    if (!size || !this.view.drop || !event.isPrimary || event.button) return;
    const isHeld = (node) => node.dataset.slot === slot && Number(node.dataset.size) <= Number(size);
    const nodes = [...this.felt.cards.values()].filter(isHeld).sort((a, b) => b.dataset.size - a.dataset.size);
    const starts = nodes.map((node) => node.style.transform);
    this.drag = { source: Number(slot), nodes, starts, x: event.clientX, y: event.clientY };
  }

  pull(event) {
    if (!this.drag || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - this.drag.x, event.clientY - this.drag.y];
    if (!this.hasDragged && Math.hypot(dx, dy) < DRAG_PIXELS) return;
    this.hasDragged = true;
    this.felt.node.setPointerCapture(event.pointerId);
    this.drag.nodes.forEach((node, at) => {
      node.classList.add("dragged");
      node.style.zIndex = 400 + at;
      node.style.transform = `${this.drag.starts[at]} translate(${dx}px, ${dy}px)`;
    });
  }

  release(event) {
    const { drag } = this;
    this.drag = null;
    if (!drag || !this.hasDragged) return;
    for (const node of drag.nodes) node.classList.remove("dragged");
    const target = event.type === "pointerup" ? this.felt.placeAt(event) : undefined;
    this.view.drop(drag.source, drag.nodes.map((node) => node.dataset.card), target ?? drag.source);
  }

  step(event) {
    const slots = [...this.felt.node.querySelectorAll("button")];
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (way && !event.altKey) slots.at((slots.indexOf(event.target) + way) % slots.length).focus();
  }
}

// The height that is left for the table, so that the page need not scroll.
function heightFor(felt) {
  felt.node.hidden = false;
  return document.documentElement.clientHeight - felt.node.getBoundingClientRect().top - scrollY - 8;
}
