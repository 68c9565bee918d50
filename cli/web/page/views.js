// The page follows its address, which names the view and holds the position and the moves.
const felt = new Felt(byId("felt"), true);
const hand = new Hand(felt);
const views = { setup: new SetupView(), entry: new EntryView(felt), game: new GameView(felt), fleet: new FleetView() };

function showView(name) {
  for (const each of Object.keys(views)) {
    byId(each).hidden = each !== name;
    byId(`to-${each}`)?.setAttribute("aria-current", each === name ? "page" : "false");
  }
  byId("table").hidden = !views[name].touch;
  felt.node.classList.toggle("played", name === "game");
  hand.view = views[name];
}

let isUnopened = false; // the address, for want of the server

async function openAddress() {
  const address = readAddress();
  const name = Object.hasOwn(views, address.view) ? address.view : address.deal || address.columns ? "game" : "setup";
  const isNew = hand.view !== views[name];
  isUnopened = false;
  showView(name);
  try {
    byId("title").textContent = await views[name].open(address);
  } catch (error) {
    isUnopened = error instanceof Unanswered || error.isBusy;
    if (error.isBusy) setTimeout(followAgain, RETRY_MILLISECONDS);
    if (isUnopened && views.game.line && !isNew) throw error;
    showView("setup");
    byId("title").textContent = views.setup.open();
    throw error;
  }
  document.title = `${byId("title").textContent} \u2013 fcq`;
  byId("to-game").hidden = !views.game.start;
  if (isNew) byId("title").focus();
}

function followAddress() {
  views.game.visits += 1;
  return views.game.inTurn(openAddress);
}

const followAgain = () => isUnopened && followAddress();

function go(address) {
  writeAddress(address, true);
  return followAddress();
}

window.addEventListener("popstate", followAddress);
document.addEventListener("serverback", followAgain);
window.addEventListener("resize", () => views.game.queue.then(() => hand.view.draw?.()));
document.addEventListener("keydown", (event) => {
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey);
  if (isPlain && hand.view === views.game && views.game.line && views.game.press(event.key.toLowerCase())) {
    event.preventDefault();
  }
});
followAddress();
