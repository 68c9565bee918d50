// The jobs and the workers. A look at the queue keeps a private server alive, so the page looks again by itself
// only while it is on screen and there is work going on, or the server is a shared one.
const REFRESH_MILLISECONDS = 2000;
const WORKER_START_SECONDS = 20;
const COUNTED = ["solved", "unsolvable", "undecided", "failed", "pending"];

function duration(seconds) {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${figure(Math.round(seconds / 360) / 10)} h`;
}

// An item and its link stay, or a click that spans a refresh would be lost.
function jobItem(job, item) {
  if (!item) {
    item = element("li");
    item.dataset.job = job.name;
    item.append(Object.assign(element("a", "", job.name), { href: `report?${new URLSearchParams({ job: job.name })}` }), element("span"));
  }
  const done = job.total - job.pending;
  const bar = Object.assign(element("progress"), { max: job.total, value: done, ariaLabel: `Progress of ${job.name}` });
  const facts = [
    job.state,
    `${figure(done)} of ${count(job.total, "board")}`,
    job.rate && `${figure(job.rate)} a second`,
    job.seconds_left && `${duration(job.seconds_left)} left`,
  ];
  const counts = COUNTED.filter((name) => job[name]).map((name) => `${figure(job[name])} ${name}`);
  item.lastChild.replaceChildren(` \u00b7 ${facts.filter(Boolean).join(" \u00b7 ")}`, bar, element("p", "quiet", counts.join(", ")));
  return item;
}

function workerItem(worker) {
  const state = !worker.alive ? `silent for ${duration(worker.seconds_ago)}` : worker.draining ? "draining" : "alive";
  const busy = `${Math.min(worker.work.length, worker.concurrency)} of ${count(worker.concurrency, "slot")} busy`;
  const item = element("li", "", `${worker.pid}@${worker.host} \u00b7 ${state} \u00b7 ${busy} \u00b7 fcq ${worker.version}`);
  for (const { job, board, seconds, states, memory, phase } of worker.work.filter((work) => work.board)) {
    const cost = `${duration(seconds)}, ${count(states, "state")}, ${figure(Math.round(memory / 2 ** 20))} MiB`;
    item.append(element("p", "quiet", `Long search of ${board} in ${job}: ${cost}, ${phase}`));
  }
  return item;
}

class FleetView {
  constructor() {
    byId("refresh").onclick = () => attempt(() => this.open());
    document.addEventListener("visibilitychange", () => this.isLive && this.look());
    document.addEventListener("serverback", () => this.look());
  }

  async open() {
    this.openedAt = Date.now();
    await this.look();
    return "The fleet";
  }

  async look() {
    clearTimeout(this.timer);
    if (document.hidden || byId("fleet").hidden) return;
    try {
      this.show(await call("api/jobs"));
    } catch (error) {
      byId("fleet-says").textContent = error.message;
      Object.assign(this, { isLive: this.isLive || FACTS.is_shared, openedAt: Date.now() });
    }
    clearTimeout(this.timer);
    if (this.isLive) this.timer = setTimeout(() => this.look(), REFRESH_MILLISECONDS);
  }

  show({ jobs, workers, warning }) {
    const mayWork = workers.some((worker) => worker.alive) || Date.now() - this.openedAt < WORKER_START_SECONDS * 1000;
    this.isLive = FACTS.is_shared || (mayWork && jobs.some((job) => job.state === "running"));
    const says = warning ?? (this.isLive ? "This view keeps itself up to date." : "No job is running.");
    if (byId("fleet-says").textContent !== says) byId("fleet-says").textContent = says;
    const listed = new Map([...byId("jobs").children].map((item) => [item.dataset.job, item]));
    this.fill("jobs", jobs.toReversed().map((job) => jobItem(job, listed.get(job.name))), "None yet. `fcq submit` queues one.");
    this.fill("workers", workers.map(workerItem), "None is running.");
  }

  fill(id, items, none) {
    const [list, wanted] = [byId(id), items.length ? items : [element("li", "quiet", none)]];
    for (const item of [...list.children]) if (!wanted.includes(item)) item.remove();
    wanted.forEach((item, at) => list.children[at] === item || list.insertBefore(item, list.children[at] ?? null));
  }
}
