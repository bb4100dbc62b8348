// Inviting the others, this phone's own choices, and ending the game.

import { button, capital, element } from "./dom.js";
import { kept, route } from "./play-link.js";
import { numberForm } from "./play-parties.js";
import { choice, coloured, confirming, game, heading, hint, openSheet } from "./play-parts.js";
import { callIn } from "./play-turn.js";

const card = (title, ...children) => element("section", { class: "card" }, heading(title), ...children);

function invitation({ link }) {
  if (!link) {
    const command = element("code", {}, "delvekit serve --phones");
    return card("Only on this machine", element("p", {}, "To let phones join, stop Delvekit and start it with ", command, ". This game is saved, and will be waiting."));
  }
  const code = element("img", { class: "qr", src: `${route}/qr.svg?at=${encodeURIComponent(link)}`, alt: "The QR code of this game’s link" });
  return card("Scan to join", code, element("a", { href: link, id: "link" }, link), hint("On the same network. Whoever has this link can see and change the game."));
}

function keeping(name, value) {
  kept.set(name, value);
  game.redraw();
}

export function tableView(mine) {
  const { view } = game;
  const seat = (entrance, name, small, picture) =>
    coloured(entrance, choice({ "aria-pressed": String(entrance === (mine ?? null)), onclick: () => keeping("party", entrance) }, name, small, picture));
  const ownDice = element("input", { type: "checkbox", checked: Boolean(kept.get("own dice")), onchange: ({ target }) => keeping("own dice", target.checked) });
  const tokens = (send) => [numberForm("Tokens on the table", view.tokens, (count) => send({ do: "SetTokens", count }))];
  const tiers = (send) => view.tiers.map((tier) => choice({ onclick: () => send({ do: "Summon", tier }) }, `${capital(tier)} critters`));
  const end = callIn("game");
  const ending = () => confirming("End the game?", `${view.alone ? "The goal is not met, so it is lost" : "The best score wins"}, and each party’s file is handed out. To finish another day, just stop: every step is saved.`, "End it now", end.tap);
  return [
    invitation(view),
    card(
      "This phone",
      element("div", { class: "grid" }, view.parties.map((party) => seat(party.entrance, party.name, `Entrance ${party.entrance}`, party.icon)), seat(null, "Shared", "By everyone", "mdi:cellphone")),
      element("label", { class: "tick" }, ownDice, "We roll our own dice"),
    ),
    card(
      view.dungeon,
      element("p", {}, element("b", {}, `${view.scenario.name}. `), view.scenario.goal),
      !view.ended && element(
        "div",
        { class: "grid" },
        choice({ onclick: () => openSheet("Encounter tokens", tokens) }, "Count the tokens", `${view.tokens} left`, "encounter"),
        choice({ onclick: () => openSheet("Bring on critters", tiers) }, "Bring on critters", "By hand", "critter"),
      ),
      end && button({ onclick: ending }, end.label),
    ),
    hint("DungeonCrawl is by Steven Daggs. Icons from RPG Awesome and Material Design Icons."),
  ];
}
