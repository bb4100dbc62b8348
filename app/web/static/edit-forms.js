// The editor's two forms: for the thing that is chosen, and for the game. A field is applied when it is left.

import { $, capital, optionsFor } from "./dom.js";
import { locking, removal } from "./edit-tools.js";

/** What is being typed is left alone when an answer comes in. */
function write(id, value) {
  if (!$(id).dataset.typing) $(id).value = value;
}

const count = (id) => Math.min(Math.max(1, Math.round($(id).value)), 1000);

export class Forms {
  constructor(editor, menu) {
    $("room-shape").append(...optionsFor(menu.room));
    $("set-scenario").append(...optionsFor(menu.scenario));
    const resized = () => {
      const { id, bounds: [left, top] } = this.thing;
      return { do: "ResizeRoom", room: id, corner: [left, top], opposite: [left + count("room-width") - 1, top + count("room-height") - 1] };
    };
    const table = () => ({ do: "SetUp", table: { width: count("set-width"), height: count("set-height") } });
    const operations = {
      "room-name": (name) => ({ do: "DescribeRoom", room: this.thing.id, name }),
      "room-note": (note) => ({ do: "DescribeRoom", room: this.thing.id, note }),
      "room-width": resized,
      "room-height": resized,
      lock: () => locking(this.thing, $("lock").checked),
      "set-name": (name) => ({ do: "SetUp", name }),
      "set-players": (players) => ({ do: "SetUp", players: Number(players) }),
      "set-scenario": (scenario) => ({ do: "SetUp", scenario }),
      "set-width": table,
      "set-height": table,
    };
    for (const [id, operationFor] of Object.entries(operations)) {
      $(id).addEventListener("input", () => ($(id).dataset.typing = "yes"));
      $(id).addEventListener("blur", () => delete $(id).dataset.typing);
      $(id).addEventListener("change", () => {
        delete $(id).dataset.typing;
        const operation = operationFor($(id).value);
        if (operation) editor.apply(operation);
      });
    }
    for (const form of ["chosen", "set-up"]) $(form).addEventListener("submit", (event) => event.preventDefault());
    $("reshape").addEventListener("click", () => editor.apply({ do: "ReshapeRoom", room: this.thing.id, shape: $("room-shape").value }));
    $("remove").addEventListener("click", () => {
      editor.apply(removal(this.thing));
      editor.choose(null);
      $("sheet").focus({ preventScroll: true });
    });
  }

  showGame(plan) {
    for (const key of ["name", "players", "scenario", "width", "height"]) write(`set-${key}`, plan[key]);
  }

  showChosen(thing) {
    this.thing = thing;
    $("chosen").hidden = !thing;
    if (!thing) return;
    $("chosen-title").textContent = capital(thing.title);
    $("room-fields").hidden = thing.kind !== "chamber";
    $("lock-field").hidden = typeof thing.locked !== "boolean";
    $("lock").checked = thing.locked;
    if (thing.kind !== "chamber") return;
    const [left, top, right, bottom] = thing.bounds;
    const values = { name: thing.name, note: thing.note, width: right - left, height: bottom - top };
    for (const [key, value] of Object.entries(values)) write(`room-${key}`, value);
  }
}
