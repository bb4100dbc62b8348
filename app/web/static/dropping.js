// Taking a file, by the page's button or by a drop anywhere on it.

import { Refusal, latestOnly } from "./api.js";
import { $, alertBox, button, element } from "./dom.js";

/** `open` gets the file's name and bytes. What it refuses is shown until the host dismisses it or opens another. */
export function acceptFiles(largest, open) {
  const latest = latestOnly();

  async function read(chosen, signal) {
    if (chosen.size > largest) {
      throw new Refusal({ error: `${chosen.name} is too large: the limit is ${largest / 1_000_000} MB. ${$("open").title}` });
    }
    const bytes = await chosen.arrayBuffer().catch(() => {
      throw new Refusal({ error: `${chosen.name} cannot be read. If it is a folder, open the file inside it.` });
    });
    await open(chosen.name.slice(-120), bytes, signal);
    $("file-notice").replaceChildren();
  }

  function refused({ message }) {
    const dismiss = button({ onclick: () => $("file-notice").replaceChildren() }, "Dismiss");
    $("file-notice").replaceChildren(alertBox(element("p", {}, message), dismiss));
    $("file-notice").scrollIntoView({ block: "nearest" });
  }

  const take = (chosen) => chosen && latest((signal) => read(chosen, signal), refused);

  $("open").disabled = false;
  $("open").addEventListener("click", () => $("file").click());
  $("file").addEventListener("change", ({ target }) => {
    take(target.files[0]);
    target.value = "";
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
