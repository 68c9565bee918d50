// The report follows its address, which names the board, the move and the filters.
const { rows, dealt } = JSON.parse(byId("data").textContent);
const player = new Player(() => remember(false));
const list = new BoardList(rows, dealt, choose, () => remember(false));
let isFollowing = false;

function remember(isNewEntry) {
  if (!isFollowing && !byId("missing").hasChildNodes()) writeAddress({ board: list.chosen.name, move: player.played || "", ...list.filters }, isNewEntry);
}

function select(row, played) {
  isFollowing = true;
  byId("missing").replaceChildren();
  list.chosen = row;
  list.draw();
  player.open(row, played);
  isFollowing = false;
}

function choose(row) {
  select(row, 0);
  remember(true);
  byId("player").focus({ preventScroll: true });
  byId("player").scrollIntoView();
}

function followAddress() {
  const address = readAddress();
  const named = rows.find((row) => row.name === address.board);
  list.filters = address;
  select(named ?? rows.find((row) => row.moves) ?? rows[0], (named && parseInt(address.move, 10)) || 0);
  if (address.board && !named) {
    const about = list.aboutUnlisted(dealIn(address.board.toLowerCase()));
    byId("missing").append(...(about.length ? about : [`${address.board} is not listed on this page. `]), "Here is another board.");
    player.draw();
  }
  return address.board;
}

for (const button of document.querySelectorAll("[data-row]")) button.onclick = () => choose(rows[button.dataset.row]);
window.addEventListener("popstate", followAddress);
if (followAddress()) byId("player").scrollIntoView();
