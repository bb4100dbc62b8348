// Asking for the dungeon. The next roll is asked for while the host looks at this one, so that it is ready in time.

import { randomSeed } from "./address.js";
import { askJson } from "./api.js";

const MOST_ROOMS = 20; // a larger dungeon would keep the server from a change that the host does want

export class Rolling {
  constructor(address) {
    Object.assign(this, { address, next: randomSeed(), ahead: null });
  }

  roll() {
    const seed = this.next;
    this.next = randomSeed();
    this.address.go({ restock: null, seed });
  }

  async dungeon(signal) {
    const request = this.address.request("view", "level");
    const ready = !request.body && this.ahead?.query === String(request.query) && (await this.ahead.answer);
    const dungeon = ready || (await askJson("preview", request, signal));
    signal.throwIfAborted();
    return dungeon;
  }

  prepare({ plan }) {
    const { query, body } = this.address.request("view", "level");
    query.delete("restock");
    query.set("seed", this.next);
    if (body || plan.rooms.length > MOST_ROOMS || this.ahead?.query === String(query)) return;
    // If this seed is refused, rolling it asks again and shows why.
    this.ahead = { query: String(query), answer: askJson("preview", { query }).catch(() => null) };
  }
}
