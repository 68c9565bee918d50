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

function writeAddress(values, isNewEntry) {
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", addressOf(values));
  } catch {
    // Safari refuses more than a few changes a second, and the next one makes up for it.
  }
}
