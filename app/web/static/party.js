// The party form. The server counts the points and judges the party, by the rules that the commands use.

import { randomSeed } from "./address.js";
import { askJson, download, latestOnly } from "./api.js";
import { $, alertBox, counted, optionsFor } from "./dom.js";
import { Draft } from "./draft.js";
import { acceptFiles } from "./dropping.js";
import { heroCard } from "./heroes.js";

const [rules, menu] = await Promise.all([askJson("party/options"), askJson("options")]);
const latest = latestOnly();
const draft = new Draft(rules, build);
let cards = [];

async function rolled(build, level) {
  const seed = randomSeed();
  const party = await askJson("party/random", { query: new URLSearchParams({ seed, build, level }) });
  // With the seed and no goodies, the server rolls them afresh for whichever level is chosen.
  return { ...party, seed, members: party.members.map(({ goodies, ...hero }) => hero) };
}

function build() {
  const { party, look } = draft;
  [$("party-name").value, $("build").value, $("level").value] = [party.name, party.build, party.level];
  [$("colour").value, $("paper").value] = [look.colour, look.paper];
  cards = party.members.map((hero, index) =>
    heroCard(hero, index + 1, party, rules, () => {
      party.members.splice(index, 1);
      step();
      $("undo").focus();
    }),
  );
  $("members").replaceChildren(...cards.map(({ node }) => node));
  count();
}

/** For a change that is large enough for Back to undo it, as Undo does. */
function step() {
  draft.keep({ entry: true });
  build();
}

function count() {
  [$("undo").disabled, $("redo").disabled] = [!draft.past.length, !draft.future.length];
  latest(async (signal) => show(await askJson("party", { body: draft.asFile() }, signal)), refuse);
}

function refuse({ message }) {
  $("faults").replaceChildren(alertBox(message));
}

function show({ cost, budget, problems, unprintable, members }) {
  const { party } = draft;
  const level = rules.levels[party.level];
  const used = JSON.parse(draft.asFile()).members.flatMap((hero) => hero.improvements).length;
  $("points").textContent = budget ? `${cost} of ${budget} points` : "A standard party";
  Object.assign($("meter"), { hidden: !budget, max: Math.max(cost, rules.budget), high: rules.budget, optimum: 0 });
  $("meter").value = cost;
  $("allowance").textContent = level.points ? `${used} of ${counted(level.points, "improvement")} chosen.` : "";

  const wordsFor = (index) => problems.filter(({ member }) => member === index).map(({ words }) => words);
  cards.forEach((card, index) => card.show(members[index], wordsFor(index)));
  const boxes = unprintable.map((text) => `The typeface lacks letters of “${text}”. They will print as boxes.`);
  $("faults").replaceChildren(...[...wordsFor(null), ...boxes].map((words) => alertBox(words[0].toUpperCase() + words.slice(1))));

  const heroes = [...new Set(problems.map(({ member }) => member))].filter((index) => index !== null);
  const where = [...(wordsFor(null).length ? ["what is shown above"] : []), ...heroes.map((index) => `hero ${index + 1}`)];
  $("sheet").disabled = $("party-file").disabled = problems.length > 0;
  $("why-not").textContent = problems.length ? `To download, first mend ${new Intl.ListFormat("en-GB").format(where)}.` : "";
}

function save(route, query, pressed) {
  download(route, { query: new URLSearchParams(query), body: draft.asFile() }, pressed, $("faults"));
}

$("level").append(...optionsFor(Object.entries(rules.levels).map(([value, { title }]) => ({ value, title }))));
$("colour").append(...optionsFor(rules.colours.map((title, index) => ({ value: index + 1, title }))));
$("paper").append(...optionsFor(menu.options.find(({ flag }) => flag === "paper").choices));

$("party").addEventListener("submit", (event) => event.preventDefault());
$("party").addEventListener("input", ({ target }) => {
  Object.assign(draft.party, { name: $("party-name").value, build: $("build").value, level: $("level").value });
  if (target === $("build") || target === $("level")) return step();
  draft.keep({ typedInto: target.matches("input:not([type=checkbox])") ? target : null });
  count();
});
for (const key of ["colour", "paper"]) {
  $(key).addEventListener("input", () => {
    draft.look[key] = $(key).value;
    draft.keep();
    count();
  });
}
$("add").addEventListener("click", () => {
  const { members } = draft.party;
  const classes = Object.keys(rules.classes);
  const lacking = classes.find((each) => members.every((hero) => hero.class !== each)) ?? classes[0];
  members.push({ name: "", class: lacking, race: Object.keys(rules.races)[0], equipment: [], improvements: [] });
  step();
  cards.at(-1).node.querySelector("input").focus();
});
$("random").addEventListener("click", () =>
  rolled(draft.party.build, draft.party.level).then((party) => {
    draft.take(party);
    step();
  }, refuse),
);
$("undo").addEventListener("click", () => draft.undo());
$("redo").addEventListener("click", () => draft.redo());
$("sheet").addEventListener("click", ({ target }) => save("party.pdf", draft.look, target));
$("party-file").addEventListener("click", ({ target }) => save("party.toml", {}, target));
acceptFiles(menu.largest_upload, async (upload, body, signal) => {
  draft.take(await askJson("party/open", { query: new URLSearchParams({ upload }), body }, signal));
  step();
});

if (!draft.party) draft.take(await rolled("points", "basic"));
draft.keep();
build();
// Until now, anything typed would have been lost.
$("muster").hidden = false;
