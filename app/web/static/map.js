// The map, its switches and its key. Drawings are shown as images, in which nothing can run.

import { $, element, segment, showBlob } from "./dom.js";
import { Zoom } from "./zoom.js";

const svg = (text) => new Blob([text], { type: "image/svg+xml" });

export class MapView {
  constructor(address) {
    this.address = address;
    this.usualView = "host"; // but rivals have no host, and start with the player's
    this.zoom = new Zoom($("viewport"), $("plan"));
    $("views").addEventListener("change", ({ target }) => address.go({ view: target.value === this.usualView ? null : target.value }));
    $("levels").addEventListener("change", ({ target }) => address.go({ level: target.value === "1" ? null : target.value }));
  }

  showSwitches() {
    for (const [group, key, usual] of [["views", "view", this.usualView], ["levels", "level", "1"]]) {
      const chosen = this.address.get(key) ?? usual;
      for (const radio of $(group).elements) radio.checked = radio.value === chosen;
    }
  }

  show({ name, settings, levels, plan, remarks, usual_view: usualView }) {
    this.usualView = usualView;
    showBlob($("map"), svg(plan.svg));
    showBlob($("legend"), svg(plan.legend));
    $("map").alt = `Map of ${name}`;
    $("stage").style.setProperty("--ground", plan.ground);
    this.zoom.resize(plan.width, plan.height);
    // Another view of the same floor keeps its zoom.
    const floor = JSON.stringify([name, settings.seed, settings.players, this.address.get("level")]);
    if (floor !== this.floor) this.zoom.fit();
    this.floor = floor;

    if (String(levels) !== String(this.levels)) {
      const legend = element("legend", { class: "unseen" }, "Level");
      $("levels").replaceChildren(legend, ...levels.map((title, n) => segment("level", n + 1, title)));
      $("levels").hidden = levels.length < 2;
      this.levels = levels;
    }
    this.showSwitches();
    $("rooms").replaceChildren(
      ...plan.rooms.map((room) => element("div", {}, element("dt", {}, room.id), element("dd", {}, room.name))),
    );
    $("remarks").replaceChildren(...remarks.map((remark) => element("li", {}, remark)));
  }
}
