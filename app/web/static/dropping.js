// Taking a file, by the page's button or by a drop anywhere on it.

import { Refusal, latestOnly } from "./api.js";
import { $, alertBox, button, element } from "./dom.js";

export const isToml = ({ name }) => /\.toml(\.txt)?$/i.test(name);

/** `open` gets the file's name and bytes. What it refuses is shown until the host dismisses it or opens another. */
export function acceptFiles(largest, open) {
  const latest = latestOnly();

  async function read(chosen, signal) {
    // Nearly all of a Universal VTT file is its picture, which is not needed.
    if (chosen.size > largest && chosen.size < 10 * largest && /vtt$/i.test(chosen.name)) {
      chosen = new File([(await chosen.text()).replace(/"image"\s*:\s*"[^"]*"/, '"image": ""')], chosen.name);
    }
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

  const readAll = async (files, signal) => {
    // A host's own files add up. Of dungeons, one is open at a time.
    for (const chosen of files.every(isToml) ? files : files.slice(0, 1)) await read(chosen, signal);
  };
  const take = ([...files]) => files.length && latest((signal) => readAll(files, signal), refused);

  $("open").disabled = false;
  $("open").addEventListener("click", () => $("file").click());
  $("file").addEventListener("change", ({ target }) => {
    take(target.files);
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
    take(event.dataTransfer.files);
  });
}
