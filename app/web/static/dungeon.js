// The dungeon page. Every control changes the address, and everything shown is drawn from the address.

import { Address, randomSeed } from "./address.js";
import { Refusal, ask, askJson, latestOnly, retryBox } from "./api.js";
import { $, alertBox } from "./dom.js";
import { acceptFiles, isToml } from "./dropping.js";
import { Fairness } from "./fairness.js";
import { keepFile } from "./files.js";
import { Games } from "./games.js";
import { Kit } from "./kit.js";
import { MapView } from "./map.js";
import { addOwnFile, showOwnFiles } from "./own-files.js";
import { keepPlan, newPlan, planAt } from "./plans.js";
import { Playtest } from "./playtest.js";
import { Rolling } from "./rolling.js";
import { Settings } from "./settings.js";
import { Strip } from "./strip.js";

const menu = await askJson("options");
const address = new Address(menu, redraw);
await address.read();
const settings = new Settings(address);
const map = new MapView(address);
const fairness = new Fairness(address);
const rolling = new Rolling(address);
const strip = new Strip(address);
const kit = new Kit(address, menu.exports, (refusal) => settings.refuse(refusal, changed, $("kit-notice")));
const playtest = new Playtest(address);
const games = new Games(address);
const [latest, opening] = [latestOnly(), latestOnly()];
let changed; // the flag that was last changed
let drawnFrom; // the file of the dungeon on the screen, or null for a rolled one

function redraw(flag) {
  changed = flag;
  settings.show();
  showOwnFiles(address);
  map.showSwitches();
  $("roll").hidden = address.source === "saved" || Boolean(address.lostFile);
  $("edit").hidden = $("restock").hidden = !address.restockable || Boolean(address.lostFile);
  $("stage").ariaBusy = "true";
  kit.wait();
  playtest.wait();
  games.wait();
  if (address.lostFile) {
    latest();
    return refuse(new Refusal({ error: `This link is for the file ${address.lostFile}. Open that file, or drop it here.` }));
  }
  latest(async (signal) => show(await rolling.dungeon(signal)), refuse);
}

function show(dungeon) {
  settle(false);
  document.title = `${dungeon.name} · Delvekit`;
  $("name").textContent = dungeon.name;
  $("story").textContent = dungeon.story;
  $("length").textContent = dungeon.minutes ? `An estimated ${dungeon.minutes} minutes of play` : "";
  $("command").textContent = dungeon.commands.join("\n");
  $("copy").textContent = "Copy";
  $("status").textContent = `Showing ${dungeon.name}`;
  for (const part of [settings, map, fairness, strip, kit, playtest, games]) part.show(dungeon);
  drawnFrom = address.file;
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
  if (drawnFrom !== address.file) {
    $("name").textContent = address.get("upload") ?? "No dungeon yet";
    $("story").textContent = $("length").textContent = "";
    $("map").removeAttribute("src");
  }
  strip.stop();
  playtest.clear();
  kit.arrive(false);
  kit.clear(refusal.passing ? "Delvekit answers again" : address.lostFile ? "the file is open" : "what is shown in red is mended");
  $("verdict").hidden = true;
  if (refusal.passing) $("notice").append(retryBox(refusal, () => redraw(changed)));
  else settings.refuse(refusal, changed, $("notice"));
}

/** A saved file goes as it is, since the editor takes one that is unsound. */
async function toEditor(signal) {
  const asSaved = address.source === "saved" && !address.get("restock");
  const body = asSaved ? address.file.bytes : await (await ask("dungeon", address.request(), signal)).text();
  const { name, file } = await askJson("edit", { body }, signal);
  const printing = [...address.params].filter((pair) => address.isPrinting(pair) && pair[0] !== "scale");
  const plan = { ...((await planAt(file)) ?? newPlan(name, file)), from: String(new URLSearchParams(printing)) };
  if (!(await keepPlan(plan))) throw new Refusal({ error: "This browser keeps nothing. Export the dungeon file, and open it in the editor." });
  location.href = `/edit?plan=${plan.id}`;
}

function settle(refused) {
  $("stage").ariaBusy = null;
  $("stage").classList.toggle("stale", refused);
  $("notice").replaceChildren();
  settings.clearRefusal();
}

$("roll").addEventListener("click", () => rolling.roll());
$("restock").addEventListener("click", () => address.go({ restock: randomSeed() }));
$("add-own").addEventListener("click", () => $("file").click());
$("edit").addEventListener("click", () => opening(toEditor, ({ message }) => $("file-notice").replaceChildren(alertBox(message))));
$("copy").addEventListener("click", async () => {
  getSelection().selectAllChildren($("command"));
  // There is no clipboard on a page that another machine serves over plain HTTP.
  await navigator.clipboard?.writeText($("command").textContent).then(() => ($("copy").textContent = "Copied"));
});
// The file is tried first, so that a bad one leaves the dungeon on the page as it was.
acceptFiles(menu.largest_upload, async (upload, bytes, signal) => {
  if (isToml({ name: upload })) return addOwnFile(address, upload, bytes, signal);
  const { id, source, settings } = await askJson("open", { query: new URLSearchParams({ upload }), body: bytes }, signal);
  const file = { id, source, settings, bytes };
  await keepFile(file);
  address.open(file, upload);
});
// Until now, a press would have been lost.
$("roll").disabled = $("restock").disabled = $("edit").disabled = $("add-own").disabled = false;
redraw();
