// The jobs and the workers. A look at the queue keeps a private server alive, so the page looks again by itself
// only while it is on screen and there is work going on, or the server is a shared one.
const REFRESH_MILLISECONDS = 2000;
const WORKER_START_SECONDS = 20;
const COUNTED = ["solved", "unsolvable", "undecided", "failed", "pending"];

function duration(seconds) {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${figure(Math.round(seconds / 360) / 10)} h`;
}

function jobItem(job) {
  const done = job.total - job.pending;
  const link = Object.assign(element("a", "", job.name), { href: `report?${new URLSearchParams({ job: job.name })}` });
  const bar = Object.assign(element("progress"), { max: job.total, value: done, ariaLabel: `Progress of ${job.name}` });
  const facts = [
    job.state,
    `${figure(done)} of ${count(job.total, "board")}`,
    job.rate && `${figure(job.rate)} a second`,
    job.seconds_left && `${duration(job.seconds_left)} left`,
  ];
  const counts = COUNTED.filter((name) => job[name]).map((name) => `${figure(job[name])} ${name}`);
  const item = element("li");
  item.append(link, ` \u00b7 ${facts.filter(Boolean).join(" \u00b7 ")}`, bar, element("p", "quiet", counts.join(", ")));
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
  }

  async open() {
    this.openedAt = Date.now();
    await this.look();
    return "The fleet";
  }

  async look() {
    clearTimeout(this.timer);
    if (document.hidden || byId("fleet").hidden) return;
    this.isLive = FACTS.is_shared;
    try {
      this.show(await call("api/jobs"));
    } catch (error) {
      byId("fleet-says").textContent = error.message;
    }
    clearTimeout(this.timer);
    if (this.isLive) this.timer = setTimeout(() => this.look(), REFRESH_MILLISECONDS);
  }

  show({ jobs, workers, warning }) {
    const mayWork = workers.some((worker) => worker.alive) || Date.now() - this.openedAt < WORKER_START_SECONDS * 1000;
    this.isLive ||= mayWork && jobs.some((job) => job.state === "running");
    const says = warning ?? (this.isLive ? "This view keeps itself up to date." : "No job is running.");
    if (byId("fleet-says").textContent !== says) byId("fleet-says").textContent = says;
    const focused = document.activeElement.href;
    this.fill("jobs", jobs.toReversed().map(jobItem), "None yet. `fcq submit` queues one.");
    this.fill("workers", workers.map(workerItem), "None is running.");
    [...byId("jobs").querySelectorAll("a")].find((link) => link.href === focused)?.focus({ preventScroll: true });
  }

  fill(id, items, none) {
    byId(id).replaceChildren(...(items.length ? items : [element("li", "quiet", none)]));
  }
}
