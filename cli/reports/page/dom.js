// Small helpers for every page. Text only ever goes in as text.
const byId = (id) => document.getElementById(id);
const figure = (number) => number.toLocaleString("en");
const count = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// What the address holds after its #, or is about to.
const readAddress = () => Object.fromEntries(new URLSearchParams((addressWrites.waiting?.address ?? location.hash).slice(1)));

function addressOf(values) {
  return `#${new URLSearchParams(Object.entries(values).filter(([, value]) => value || value === 0))}`;
}

// Browsers ignore or refuse a page that changes its address too often, as a slider would. So past a burst of changes,
// or after a refusal, the last is written a moment later.
const ADDRESS_BURST = 40;
const BURST_MILLISECONDS = 10_000;
const PAUSE_MILLISECONDS = 250;
const addressWrites = { times: [], waiting: null, timer: null };

function writeAddress(values, isNewEntry) {
  const now = performance.now();
  addressWrites.times = addressWrites.times.filter((time) => time > now - BURST_MILLISECONDS);
  if (isNewEntry) writeWaitingAddress();
  addressWrites.waiting = { address: addressOf(values), isNewEntry: isNewEntry || addressWrites.waiting?.isNewEntry };
  if (isNewEntry || addressWrites.times.length < ADDRESS_BURST) writeWaitingAddress();
  else writeAddressSoon();
}

function writeAddressSoon() {
  clearTimeout(addressWrites.timer);
  addressWrites.timer = setTimeout(writeWaitingAddress, PAUSE_MILLISECONDS);
}

function writeWaitingAddress() {
  if (!addressWrites.waiting) return;
  const { address, isNewEntry } = addressWrites.waiting;
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", address);
  } catch {
    // As Safari does. Chrome only ignores it, so the address itself must tell.
  }
  if (location.hash.slice(1) !== address.slice(1)) return writeAddressSoon();
  addressWrites.times.push(performance.now());
  addressWrites.waiting = null;
}

window.addEventListener("popstate", () => (addressWrites.waiting = null));
