// Small helpers for every page. Text only ever goes in as text.
const byId = (id) => document.getElementById(id);
const figure = (number) => number.toLocaleString("en");
const count = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// What the address holds after its #.
const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function addressOf(values) {
  return `#${new URLSearchParams(Object.entries(values).filter(([, value]) => value || value === 0))}`;
}

// Browsers ignore a page that changes its address too often, as a slider would. So past a burst of changes, only
// the last is written, a moment later.
const ADDRESS_BURST = 40;
const BURST_MILLISECONDS = 10_000;
const PAUSE_MILLISECONDS = 250;
const addressWrites = { times: [], waiting: null, timer: null };

function writeAddress(values, isNewEntry) {
  const now = performance.now();
  addressWrites.times = addressWrites.times.filter((time) => time > now - BURST_MILLISECONDS);
  if (isNewEntry) {
    writeWaitingAddress();
    return changeHistory("pushState", values);
  }
  addressWrites.waiting = values;
  clearTimeout(addressWrites.timer);
  if (addressWrites.times.length < ADDRESS_BURST) writeWaitingAddress();
  else addressWrites.timer = setTimeout(writeWaitingAddress, PAUSE_MILLISECONDS);
}

function writeWaitingAddress() {
  if (addressWrites.waiting) changeHistory("replaceState", addressWrites.waiting);
  addressWrites.waiting = null;
}

function changeHistory(method, values) {
  addressWrites.times.push(performance.now());
  try {
    history[method](null, "", addressOf(values));
  } catch {
    // Safari refuses a long run of new entries, and the next one makes up for it.
  }
}

window.addEventListener("popstate", () => (addressWrites.waiting = null));
