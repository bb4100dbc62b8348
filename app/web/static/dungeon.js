// The dungeon page. Every control changes the address, and everything shown is drawn from the address.

import { Address, randomSeed } from "./address.js";
import { askJson, latestOnly } from "./api.js";
import { $, alertBox } from "./dom.js";
import { Fairness } from "./fairness.js";
import { Kit } from "./kit.js";
import { MapView } from "./map.js";
import { acceptFiles } from "./opening.js";
import { Rolling } from "./rolling.js";
import { Settings } from "./settings.js";
import { Strip } from "./strip.js";

const menu = await askJson("options");
const address = new Address(menu, redraw);
const settings = new Settings(address);
const map = new MapView(address);
const fairness = new Fairness(address);
const rolling = new Rolling(address);
const strip = new Strip(address);
const kit = new Kit(address, menu.exports, (refusal) => settings.refuse(refusal, changed, $("kit-notice")));
const latest = latestOnly();
let changed; // the flag that was last changed
let drawn = false;

function redraw(flag) {
  changed = flag;
  settings.show();
  map.showSwitches();
  $("roll").hidden = address.source === "saved";
  $("restock").hidden = !address.restockable;
  $("stage").ariaBusy = "true";
  latest(async (signal) => show(await rolling.dungeon(signal)), refuse);
}

function show(dungeon) {
  settle(false);
  if (address.lostFile) {
    $("notice").append(alertBox(`This link was for the file ${address.lostFile}. Open that to see its dungeon.`));
  }
  document.title = `${dungeon.name} · Delvekit`;
  $("name").textContent = dungeon.name;
  $("story").textContent = dungeon.story;
  $("command").textContent = dungeon.commands.join("\n");
  $("copy").textContent = "Copy";
  $("status").textContent = `Showing ${dungeon.name}`;
  for (const part of [settings, map, fairness, strip, kit]) part.show(dungeon);
  drawn = true;
  // Once the map is on the screen, so that the two do not compete.
  $("map").decode().then(() => $("stage").ariaBusy || rolling.prepare(dungeon), () => {});
}

function refuse(refusal) {
  // A link may name a view or a level that is not there. The dungeon is still worth showing.
  const absent = ["view", "level"].find((key) => refusal.options.includes(key) && address.get(key));
  if (absent) {
    address.amend({ [absent]: null });
    return redraw();
  }
  settle(true);
  if (!drawn) $("name").textContent = "No dungeon yet";
  strip.stop();
  kit.clear();
  $("verdict").hidden = true;
  settings.refuse(refusal, changed, $("notice"));
}

function settle(refused) {
  $("stage").ariaBusy = null;
  $("stage").classList.toggle("stale", refused);
  $("save-export").disabled = refused;
  $("notice").replaceChildren();
  settings.clearRefusal();
}

$("roll").addEventListener("click", () => rolling.roll());
$("restock").addEventListener("click", () => address.go({ restock: randomSeed() }));
$("copy").addEventListener("click", async () => {
  getSelection().selectAllChildren($("command"));
  // There is no clipboard on a page that another machine serves over plain HTTP.
  await navigator.clipboard?.writeText($("command").textContent).then(() => ($("copy").textContent = "Copied"));
});
acceptFiles(address, menu.largest_upload, (refusal) => {
  $("notice").replaceChildren(alertBox(settings.reworded(refusal.message)));
  $("notice").scrollIntoView({ block: "nearest" });
});
redraw();
