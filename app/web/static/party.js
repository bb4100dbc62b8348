// The party form. The server counts the points and judges the party, by the rules that the commands use.

import { askJson, download, latestOnly } from "./api.js";
import { $, alertBox, counted, optionsFor, rememberPage } from "./dom.js";
import { heroCard } from "./heroes.js";

const [rules, menu] = await Promise.all([askJson("party/options"), askJson("options")]);
const latest = latestOnly();
let party;
let cards = [];

/** Only what the form can show. Goodies are rolled from the party's name, as they are for a file that lists none. */
function formed({ name, build, level, members }) {
  return {
    name: String(name),
    build: build === "standard" ? build : "points",
    level: Object.hasOwn(rules.levels, level) ? level : "basic",
    members: members.map(({ name, class: kind, race, equipment = [], improvements = [] }) => ({
      name: String(name ?? ""),
      class: kind,
      race,
      equipment: [...equipment],
      improvements: [...improvements],
    })),
  };
}

function fromAddress() {
  try {
    return formed(JSON.parse(decodeURIComponent(location.hash.slice(1))));
  } catch {
    return null;
  }
}

const rolled = async (build, level) => formed(await askJson("party/random", { query: `build=${build}&level=${level}` }));

function build() {
  [$("party-name").value, $("build").value, $("level").value] = [party.name, party.build, party.level];
  cards = party.members.map((hero, index) => {
    if (party.build === "standard") hero.equipment = [];
    hero.improvements = hero.improvements.slice(0, rules.levels[party.level].points_each);
    return heroCard(hero, index + 1, party, rules, () => {
      party.members.splice(index, 1);
      build();
      $("add").focus();
    });
  });
  $("members").replaceChildren(...cards.map(({ node }) => node));
  count();
}

function count() {
  history.replaceState(null, "", `#${encodeURIComponent(JSON.stringify(party))}`);
  rememberPage();
  latest(async (signal) => show(await askJson("party", { body: JSON.stringify(party) }, signal)), refuse);
}

function refuse({ message }) {
  $("faults").replaceChildren(alertBox(message));
}

function show({ cost, budget, faults, unprintable, members }) {
  const level = rules.levels[party.level];
  const used = party.members.flatMap((hero) => hero.improvements).filter(Boolean).length;
  $("points").textContent = budget ? `${cost} of ${budget} points` : "A standard party";
  Object.assign($("meter"), { hidden: !budget, max: Math.max(cost, rules.budget), high: rules.budget, optimum: 0 });
  $("meter").value = cost;
  $("allowance").textContent = level.points ? `${used} of ${counted(level.points, "improvement")} chosen.` : "";

  // A fault of one hero begins with their name, and goes on their card.
  const left = new Set(faults.map(reworded));
  for (const [index, card] of cards.entries()) {
    const start = `${party.members[index].name.trim() || `Member ${index + 1}`}: `;
    const own = faults.map(reworded).filter((fault) => fault.startsWith(start));
    own.forEach((fault) => left.delete(fault));
    card.show(members[index], own.map((fault) => fault.slice(start.length)));
  }
  const boxes = unprintable.map((text) => `The typeface lacks letters of “${text}”. They will print as boxes.`);
  $("faults").replaceChildren(...[...left, ...boxes].map((fault) => alertBox(fault)));
  $("sheet").disabled = $("party-file").disabled = faults.length > 0;
}

/** The server words its mends for a file. */
function reworded(fault) {
  return fault
    .replace(/^name is missing.*/, "The party needs a name.")
    .replace(/name is missing.*/, "this hero needs a name.")
    .replace('set build = "points"', "build on points");
}

function save(route, query, pressed) {
  download(route, { query: new URLSearchParams(query), body: JSON.stringify(party) }, pressed, $("faults"));
}

$("level").append(...optionsFor(Object.entries(rules.levels).map(([value, { title }]) => ({ value, title }))));
$("colour").append(...optionsFor(rules.colours.map((title, index) => ({ value: index + 1, title }))));
$("paper").append(...optionsFor(menu.options.find(({ flag }) => flag === "paper").choices));

$("party").addEventListener("submit", (event) => event.preventDefault());
$("party").addEventListener("input", ({ target }) => {
  Object.assign(party, { name: $("party-name").value, build: $("build").value, level: $("level").value });
  if (target === $("build") || target === $("level")) build();
  else count();
});
$("add").addEventListener("click", () => {
  const classes = Object.keys(rules.classes);
  const lacking = classes.find((each) => party.members.every((hero) => hero.class !== each)) ?? classes[0];
  party.members.push({ name: "", class: lacking, race: Object.keys(rules.races)[0], equipment: [], improvements: [] });
  build();
  cards.at(-1).node.querySelector("input").focus();
});
$("random").addEventListener("click", async () => {
  try {
    party = await rolled(party.build, party.level);
  } catch (refusal) {
    return refuse(refusal);
  }
  // A step of its own, so that Back returns to the party that this replaces.
  history.pushState(null, "");
  build();
});
$("sheet").addEventListener("click", ({ target }) =>
  save("party.pdf", { colour: $("colour").value, paper: $("paper").value }, target),
);
$("party-file").addEventListener("click", ({ target }) => save("party.toml", {}, target));
addEventListener("popstate", () => {
  party = fromAddress() ?? party;
  build();
});

party = fromAddress() ?? (await rolled("points", "basic"));
build();
