// The table of boards, with its filters and its order.
const ROWS_AT_FIRST = 20;
const ROWS_MORE = 200;

const byName = new Intl.Collator("en", { numeric: true }).compare;

// The number in a search such as `#617`, `deal 617` or `11,982`.
function dealIn(text) {
  return text.match(/^(?:(?:[a-z]+ )?deal *)?#? *([0-9][0-9, ]*)$/)?.[1].replace(/[, ]/g, "").replace(/^0+(?=.)/, "");
}

class BoardList {
  // `dealt` says which deals the report covers, and has the command that solves one.
  constructor(rows, dealt, choose, onChange) {
    Object.assign(this, { rows, dealt, choose, chosen: null, most: ROWS_AT_FIRST, sort: "" });
    const change = () => {
      this.draw(ROWS_AT_FIRST);
      onChange();
    };
    byId("search").oninput = byId("verdict").onchange = change;
    byId("more").onclick = () => this.draw(this.most + ROWS_MORE);
    for (const button of document.querySelectorAll("[data-sort]")) {
      button.onclick = () => {
        this.sort = (this.sort === button.dataset.sort ? "-" : "") + button.dataset.sort;
        change();
      };
    }
  }

  get filters() {
    return { search: byId("search").value, verdict: byId("verdict").value, sort: this.sort };
  }

  set filters({ search = "", verdict = "", sort = "" }) {
    byId("search").value = search;
    byId("verdict").value = this.rows.some((row) => row.verdict === verdict) ? verdict : "";
    this.sort = sort;
  }

  // The deal that was asked for comes first, then names that match, and then notes.
  matching(text, deal) {
    const has = (words, part) => words.toLowerCase().includes(part);
    const closeness = (row) =>
      [row.deal === deal, has(row.name, deal ?? text), has(`${row.verdict} ${row.remarks}`, text)].indexOf(true);
    const [key, sign] = [this.sort.replace("-", ""), this.sort.startsWith("-") ? -1 : 1];
    const compare = key === "name" ? byName : (a, b) => (a > b) - (a < b);
    const order = (a, b) => (a[key] === null) - (b[key] === null) || sign * compare(a[key], b[key]);
    return this.rows
      .filter((row) => closeness(row) >= 0 && ["", row.verdict].includes(byId("verdict").value))
      .sort((a, b) => closeness(a) - closeness(b) || order(a, b));
  }

  draw(most = this.most) {
    this.most = most;
    const text = byId("search").value.trim().toLowerCase();
    const rows = this.matching(text, dealIn(text));
    byId("rows").replaceChildren(...rows.slice(0, most).map((row) => this.line(row)));
    byId("more").hidden = rows.length <= most;
    byId("shown").textContent = rows.length
      ? `Showing ${figure(Math.min(most, rows.length))} of ${count(rows.length, "listed board")}`
      : "No listed board matches.";
    byId("unlisted").replaceChildren(...this.aboutUnlisted(dealIn(text)));
    byId("partial-order")?.toggleAttribute("hidden", !this.sort);
    for (const button of document.querySelectorAll("[data-sort]")) {
      const orders = { [button.dataset.sort]: "ascending", [`-${button.dataset.sort}`]: "descending" };
      button.parentNode.ariaSort = Object.hasOwn(orders, this.sort) ? orders[this.sort] : null;
    }
  }

  aboutUnlisted(deal) {
    if (!deal || !this.dealt || this.rows.some((row) => row.deal === deal)) return [];
    const holds = (span) => BigInt(span.split("-")[0]) <= BigInt(deal) && BigInt(deal) <= BigInt(span.split("-").at(-1));
    const isOutside = this.dealt.deals && !this.dealt.deals.split(",").some(holds);
    const command = `fcq solve --deals ${deal} ${this.dealt.flags} --format html > deal-${deal}.html`;
    return [
      `Deal ${deal} is ${isOutside ? "not one of this report's boards" : "not listed on this page"}. This command shows it:`,
      element("code", "command", command.replace("  ", " ")),
    ];
  }

  line(row) {
    const line = element("tr");
    line.insertCell().append(element("button", "link", row.name), element("small", "", row.remarks));
    line.insertCell().append(element("span", `verdict ${row.verdict}`, row.verdict));
    for (const value of [row.length, row.states, row.time]) {
      line.insertCell().append(value?.toLocaleString("en") ?? "\u2013");
    }
    if (row === this.chosen) line.setAttribute("aria-current", "true");
    line.onclick = () => this.choose(row);
    return line;
  }
}
