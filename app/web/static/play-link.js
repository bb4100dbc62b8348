// A phone's link to the game. A tap is kept until the host has answered it, and its id makes a second sending harmless.

const POLL = 300; // milliseconds
const PATIENCE = 4000;
const REACTION = 700; // a thumb that comes down so soon after a change was aimed at what was there before
const USUAL_STEPS = 20;

export const key = location.pathname.split("/").pop();
export const route = `/api/games/${key}`;

/** What this phone remembers of this game. A browser that keeps nothing forgets it on a reload, and still plays. */
const memory = new Map();
export const kept = {
  get(name) {
    try {
      return JSON.parse(localStorage.getItem(`${key} ${name}`)) ?? memory.get(name);
    } catch {
      return memory.get(name);
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`${key} ${name}`, JSON.stringify(value));
    } catch {
      memory.set(name, value);
    }
  },
};

// `randomUUID` is missing from a page that comes over plain HTTP.
const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((number) => number.toString(36)).join("");
const outbox = () => kept.get("outbox") ?? [];

export class Link {
  /** `listener` is told of each new `view`, of any `notice`, of being `offline`, and of a game that is `gone`. */
  constructor(listener) {
    Object.assign(this, { listener, steps: USUAL_STEPS, seen: null, stale: true });
    for (const name of ["visibilitychange", "online", "pageshow"]) addEventListener(name, () => this.wake?.());
  }

  send(tap, seen = this.seen) {
    if (tap.do === "EndTurn" && performance.now() < this.before?.until) seen = this.before.seen;
    kept.set("outbox", [...outbox(), { id: newId(), seen, tap, own_dice: Boolean(kept.get("own dice")) }]);
    this.wake?.();
  }

  showEarlier() {
    Object.assign(this, { steps: this.steps * 4, stale: true });
    this.wake?.();
  }

  /** One request at a time, so that answers cannot cross. */
  async run() {
    for (;;) {
      const reached = await this.exchange().then(() => true, () => false);
      this.listener.offline(!reached);
      this.stale ||= !reached; // the host may have come back at another address
      if (reached && outbox().length) continue;
      await new Promise((resolve) => {
        this.wake = resolve;
        if (!document.hidden || outbox().length) setTimeout(resolve, POLL);
      });
    }
  }

  async exchange() {
    const [[entry], { steps }] = [outbox(), this];
    const query = new URLSearchParams({ steps, ...(!this.stale && { seen: this.seen }) });
    const sending = entry && { method: "POST", body: JSON.stringify(entry) };
    const response = await fetch(`${route}?${query}`, { ...sending, signal: AbortSignal.timeout(PATIENCE) });
    if (response.status === 204) return;
    const record = await response.json();
    if (!response.ok) this.listener[response.status === 404 || !entry ? "gone" : "notice"](record.error);
    if (response.status === 503) throw new Error(record.error);
    if (entry) kept.set("outbox", outbox().filter(({ id }) => id !== entry.id));
    if (!response.ok) return void (this.stale ||= !entry);
    if (!entry && this.seen !== null) this.before = { seen: this.seen, until: performance.now() + REACTION };
    Object.assign(this, { seen: record.seen, stale: steps !== this.steps });
    if (record.new === false) this.listener.notice("That was just done, so it was not done twice.");
    // A fault in drawing is not a lost connection.
    queueMicrotask(() => this.listener.view(record, Boolean(entry)));
  }
}
