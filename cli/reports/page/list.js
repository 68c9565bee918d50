// The table of boards, with its filters and its order.
const ROWS_AT_FIRST = 20;
const ROWS_MORE = 200;

class BoardList {
  constructor(rows, choose) {
    Object.assign(this, { rows, choose, chosen: null, most: ROWS_AT_FIRST, key: "index", sign: 1 });
    byId("search").oninput = byId("verdict").onchange = () => this.draw(ROWS_AT_FIRST);
    byId("more").onclick = () => this.draw(this.most + ROWS_MORE);
    for (const button of document.querySelectorAll("[data-sort]")) button.onclick = () => this.sortBy(button);
  }

  sortBy(button) {
    this.sign = this.key === button.dataset.sort ? -this.sign : 1;
    this.key = button.dataset.sort;
    document.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    button.parentNode.setAttribute("aria-sort", this.sign > 0 ? "ascending" : "descending");
    this.draw();
  }

  matching() {
    const text = byId("search").value.trim().toLowerCase();
    const verdict = byId("verdict").value;
    const { key, sign } = this;
    return this.rows
      .filter((row) => !verdict || row.verdict === verdict)
      .filter((row) => `${row.name} ${row.verdict} ${row.remarks}`.toLowerCase().includes(text))
      .sort((a, b) => (a[key] === null) - (b[key] === null) || sign * ((a[key] > b[key]) - (a[key] < b[key])));
  }

  draw(most = this.most) {
    this.most = most;
    const rows = this.matching();
    byId("rows").replaceChildren(...rows.slice(0, most).map((row) => this.line(row)));
    byId("more").hidden = rows.length <= most;
    byId("shown").textContent = rows.length
      ? `Showing ${Math.min(most, rows.length).toLocaleString("en")} of ${count(rows.length, "listed board")}`
      : "No listed board matches.";
  }

  line(row) {
    const line = element("tr");
    line.insertCell().append(element("button", "link", row.name), element("small", "", row.remarks));
    line.insertCell().append(element("span", `verdict ${row.verdict}`, row.verdict));
    for (const figure of [row.length, row.states, row.time]) {
      line.insertCell().append(figure?.toLocaleString("en") ?? "\u2013");
    }
    if (row === this.chosen) line.setAttribute("aria-current", "true");
    line.onclick = () => this.choose(row);
    return line;
  }
}
