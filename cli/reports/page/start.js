const rows = JSON.parse(byId("data").textContent).map((row, index) => ({ ...row, index }));
const player = new Player();
const list = new BoardList(rows, (row) => {
  select(row);
  byId("player").focus({ preventScroll: true });
  byId("player").scrollIntoView();
});

function select(row) {
  list.chosen = row;
  list.draw();
  player.open(row);
}

for (const button of document.querySelectorAll("[data-row]")) {
  button.onclick = () => list.choose(rows[button.dataset.row]);
}
select(rows.find((row) => row.moves) ?? rows[0]);
