// The host's own theme, tile set, house rules and parties. The browser keeps them, and sends them with each request.

import { askJson } from "./api.js";
import { $, button, element } from "./dom.js";
import { fileNamed, keepFile } from "./files.js";

const TITLES = { theme: "Theme", "tile-set": "Tile set", rules: "House rules", party: "Party" };
const ONE_AT_A_TIME = ["theme", "rules"];

/** Those that an address names, and that this browser has. */
export const ownFilesIn = async (params) => (await Promise.all(params.getAll("own").map(fileNamed))).filter(Boolean);

export function bodyWith(dungeon, own) {
  if (!own.length) return dungeon;
  const form = new FormData();
  if (dungeon) form.append("dungeon", new Blob([dungeon]));
  for (const { name, bytes } of own) form.append("own", new Blob([bytes]), name);
  return form;
}

export async function addOwnFile(address, name, bytes, signal) {
  const query = new URLSearchParams({ upload: name });
  const { id, kind } = await askJson("own", { query, body: bodyWith(bytes, address.own.filter((file) => file.kind === "rules")) }, signal);
  const file = { id, kind, name, bytes };
  await keepFile(file);
  // A file that was changed and is opened again takes the place of its old self.
  const replaced = (other) => other.id === id || (other.kind === kind && (ONE_AT_A_TIME.includes(kind) || other.name === name));
  address.useOwn([...address.own.filter((other) => !replaced(other)), file]);
}

export function showOwnFiles(address) {
  const entry = (file) => {
    const onclick = () => {
      address.useOwn(address.own.filter((other) => other !== file));
      $("add-own").focus();
    };
    const remove = button({ "aria-label": `Stop using ${file.name}`, onclick }, "Remove");
    return element("p", { class: "opened" }, element("span", {}, `${TITLES[file.kind]}: `, element("b", {}, file.name)), remove);
  };
  const lost = address.params.getAll("own").length - address.own.length;
  const missing = element("p", { class: "hint" }, "This link names a file of its sender’s, which this browser lacks. It is shown without.");
  $("own").replaceChildren(...address.own.map(entry), ...(lost ? [missing] : []));
}
