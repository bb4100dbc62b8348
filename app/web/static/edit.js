// The editor. It knows no rule of editing: it sends the plan's file with an operation, and keeps the file that comes back.

import { randomSeed } from "./address.js";
import { Refusal, askJson, retryBox, saveBlob } from "./api.js";
import { $, alertBox, element, optionsFor, rememberPage, segment } from "./dom.js";
import { acceptFiles } from "./dropping.js";
import { Forms } from "./edit-forms.js";
import { Sheet } from "./edit-sheet.js";
import { TOOLS, locking, same } from "./edit-tools.js";
import { Verdict } from "./edit-verdict.js";
import { keepFile } from "./files.js";
import { bodyWith, ownFilesIn } from "./own-files.js";
import { addStep, keepPlan, keptPlans, newPlan } from "./plans.js";

const menu = await askJson("edit/menu");
const editor = {
  get tool() {
    return $("tools").querySelector(":checked").value;
  },
  get choice() {
    return $("choice").value;
  },
  apply,
  choose,
};
const [sheet, forms, verdict] = [new Sheet(editor), new Forms(editor, menu), new Verdict()];
const choices = {}; // what each tool's list was last set to
let plan; // with its history
let shown; // the server's last answer
let queue = Promise.resolve();
let waiting = 0;

/** One thing at a time, in the order asked, so that a hurried host loses none of them. */
function inTurn(task) {
  waiting++;
  $("stage").ariaBusy = "true";
  const refused = (error) => {
    if (!(error instanceof Refusal)) return reportError(error);
    $("notice").replaceChildren(error.passing ? retryBox(error, () => inTurn(task)) : alertBox(error.words));
    if (shown) showForms();
  };
  queue = queue.then(task).catch(refused).then(() => --waiting || ($("stage").ariaBusy = null));
  return queue;
}

const answerFor = (body, query = {}) => askJson("edit", { query: new URLSearchParams(query), body });

function apply(operation) {
  return inTurn(async () => {
    const answer = await answerFor(plan.steps[plan.at], { operation: JSON.stringify(operation) });
    addStep(plan, answer.file);
    if (operation.do === "MoveMarker") sheet.chosen = answer.board.markers.find(({ cells }) => cells.some((cell) => same(cell, operation.to)));
    await show(answer);
  });
}

function step(by) {
  return inTurn(async () => {
    if (!plan?.steps[plan.at + by]) return;
    const answer = await answerFor(plan.steps[plan.at + by]);
    plan.at += by;
    await show(answer);
  });
}

async function open(kept, answer) {
  answer ??= await answerFor(kept.steps[kept.at]);
  if (plan && plan.id !== kept.id && kept.id !== planInAddress()) history.pushState(null, "");
  plan = kept;
  choose(null);
  $("verdict").parentNode.scrollTo(0, 0);
  await show(answer);
}

const start = (answer) => open(newPlan(answer.name, answer.file, plan?.from), answer);
const planInAddress = () => new URLSearchParams(location.search).get("plan");

async function openAddressed() {
  const [id, plans] = [planInAddress(), await keptPlans()];
  const kept = id ? plans.find((each) => each.id === id) : plans[0];
  plan = null;
  await (kept ? open(kept) : start(await answerFor()));
  if (id && !kept) $("notice").replaceChildren(alertBox("That plan is kept in another browser. Save it as a file there, and open the file here."));
}

async function show(answer) {
  shown = answer;
  plan.name = answer.name;
  document.title = `${answer.name} · Editor · Delvekit`;
  $("name").textContent = answer.name;
  $("undo").disabled = !plan.at;
  $("redo").disabled = plan.at === plan.steps.length - 1;
  const lines = [...answer.moves.map(({ words }) => `${words}.`), ...answer.remarks];
  $("notice").replaceChildren();
  $("news").replaceChildren(...(lines.length ? [element("ul", { class: "remarks" }, lines.map((line) => element("li", {}, line)))] : []));
  sheet.show(answer);
  verdict.show(answer);
  showForms();
  const { id } = plan;
  if (!(await keepPlan(plan))) $("notice").append(alertBox("This browser will not keep the plan. Use “Save as a file” before you leave."));
  if (plan.id !== id) $("notice").append(alertBox("Another tab has changed this plan too, so this one goes on as a copy."));
  history.replaceState(null, "", `?plan=${plan.id}`);
  rememberPage();
  if (![...$("plans").selectedOptions].some(({ value, text }) => value === plan.id && text.startsWith(`${plan.name},`))) await listPlans();
}

async function listPlans() {
  const when = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const titles = (await keptPlans()).map(({ id, name, changed }) => ({ value: id, title: `${name}, ${when(changed)}` }));
  $("plans").replaceChildren(...optionsFor(titles));
  $("plans").value = plan.id;
}

/** The chosen thing stays chosen, if it is still there. */
function showForms() {
  const [{ chosen }, { spaces, markers }] = [sheet, shown.board];
  const again = chosen?.id ? spaces.find(({ id }) => id === chosen.id) : chosen?.cells && markers.find(({ cells }) => same(cells[0], chosen.cells[0]));
  choose(again ?? null);
  forms.showGame(shown);
}

function choose(thing) {
  sheet.chosen = thing;
  forms.showChosen(thing);
  if (sheet.plan) sheet.showHand();
}

function showTool() {
  const { tool } = editor;
  $("sheet").dataset.tool = tool;
  $("how").textContent = TOOLS[tool].how;
  $("choice-field").hidden = !menu[tool];
  $("choice-title").textContent = TOOLS[tool].choice ?? "";
  $("choice").replaceChildren(...optionsFor(menu[tool] ?? []));
  if (choices[tool]) $("choice").value = choices[tool];
  sheet.letGo();
  if (tool !== "move") choose(null);
}

/** The dungeon page prints it, as it would any file that was opened there. */
async function makeKit() {
  if (!shown.report.sound) return;
  const [upload, bytes] = [shown.file_name, new TextEncoder().encode(shown.file).buffer];
  const { id, source, settings } = await askJson("open", { query: new URLSearchParams({ upload }), body: bytes });
  await keepFile({ id, source, settings, bytes });
  location.href = `/?${new URLSearchParams([...new URLSearchParams(plan.from), ["upload", upload], ["file", id]])}`;
}

function shortcut(event) {
  const [key, command] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  if (event.target.matches("textarea, input:not([type=radio], [type=checkbox])") || event.altKey) return;
  const onPlan = event.target === $("sheet") && !command;
  if (command && ["z", "y"].includes(key)) step(key === "y" || event.shiftKey ? 1 : -1);
  else if (onPlan && /^\d$/.test(key)) {
    $("tools").elements[(Number(key) + 9) % 10].checked = true;
    showTool();
  } else if (onPlan && key === "n" && sheet.chosen?.kind === "chamber") $("room-name").focus();
  else if (onPlan && sheet.chosen && ["delete", "backspace", "l"].includes(key)) {
    if (key !== "l") $("remove").click();
    else if (!sheet.chosen.ends) apply(locking(sheet.chosen));
    sheet.letGo();
  } else return;
  event.preventDefault();
}

$("tools").append(...Object.entries(TOOLS).map(([name, { title }]) => segment("tool", name, title)));
$("tools").elements[0].checked = true;
$("tools").addEventListener("change", showTool);
$("choice").addEventListener("change", () => (choices[editor.tool] = editor.choice));
$("plans").addEventListener("change", ({ target: { value } }) => inTurn(async () => open((await keptPlans()).find(({ id }) => id === value))));
const presses = {
  undo: () => step(-1),
  redo: () => step(1),
  "make-fair": () => apply({ do: "MakeFair" }),
  "roll-tokens": () => apply({ do: "RollTokens", seed: Number(randomSeed()) }),
  "roll-rest": () => apply({ do: "RollRest", seed: Number(randomSeed()) }),
  play: () => inTurn(async () => verdict.play(bodyWith(shown.file, await ownFilesIn(new URLSearchParams(plan.from))))),
  print: () => inTurn(makeKit),
  blank: () => inTurn(async () => start(await answerFor())),
  save: () => inTurn(() => saveBlob(new Blob([shown.file], { type: "application/json" }), shown.file_name)),
};
for (const [id, press] of Object.entries(presses)) $(id).addEventListener("click", press);
addEventListener("keydown", shortcut);
addEventListener("popstate", () => plan && planInAddress() !== plan.id && inTurn(openAddressed));
// A field that is still being typed in would be lost.
addEventListener("beforeunload", (event) => document.querySelector("[data-typing]") && event.preventDefault());
acceptFiles(menu.largest_upload, async (upload, bytes) => {
  const answer = await answerFor(bytes, { upload });
  await inTurn(() => start(answer));
});
showTool();
inTurn(openAddressed);
