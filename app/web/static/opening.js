// Opening a file, by its button or by dropping it anywhere on the page.

import { Refusal, askJson, latestOnly } from "./api.js";
import { $ } from "./dom.js";

export function acceptFiles(address, largest, onRefusal) {
  const latest = latestOnly();

  /** The file is tried first, so that a bad one leaves the dungeon on the page as it was. */
  async function open(chosen, signal) {
    if (chosen.size > largest) {
      throw new Refusal({ error: `${chosen.name} is too large: the limit is ${largest / 1_000_000} MB.` });
    }
    const bytes = await chosen.arrayBuffer().catch(() => {
      throw new Refusal({ error: `${chosen.name} cannot be read. Choose a dungeon’s .json file.` });
    });
    const upload = chosen.name.slice(-120);
    $("stage").ariaBusy = "true";
    const request = { query: new URLSearchParams({ upload }), body: bytes };
    const { settings, source } = await askJson("preview", request, signal);
    const cleared = [...address.options.values()].filter((option) => !option.printing).map(({ flag }) => [flag, null]);
    const seed = source === "saved" ? null : String(settings.seed);
    address.go({ ...Object.fromEntries(cleared), seed, upload }, { bytes, source, settings });
  }

  function take(chosen) {
    const refused = (refusal) => {
      $("stage").ariaBusy = null;
      onRefusal(refusal);
    };
    if (chosen) latest((signal) => open(chosen, signal), refused);
  }

  $("open").addEventListener("click", () => $("file").click());
  $("file").addEventListener("change", ({ target }) => {
    take(target.files[0]);
    target.value = "";
  });
  $("close-file").addEventListener("click", () => {
    address.go({ upload: null, restock: null, table: null }, null);
    $("roll").focus();
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    $("drop").hidden = false;
  });
  addEventListener("dragleave", (event) => ($("drop").hidden ||= !event.relatedTarget));
  addEventListener("drop", (event) => {
    $("drop").hidden = true;
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
}
