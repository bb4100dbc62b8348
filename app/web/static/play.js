// The companion. It draws what the host sends and sends back taps: no rule is known here.

import { $, button, element } from "./dom.js";
import { mentionRow } from "./play-grids.js";
import { Link, kept } from "./play-link.js";
import { partiesView } from "./play-parties.js";
import { coloured, game, icon } from "./play-parts.js";
import { markIfCut, stepCard } from "./play-steps.js";
import { tableView } from "./play-table.js";
import { banner, dock, turnView } from "./play-turn.js";

const DOUBLE_TAP = { milliseconds: 350, pixels: 30 };
const NOTICE_LASTS = 6000;
const TABS = {
  turn: { title: "Play", icon: "mdi:dice-multiple", draw: turnView },
  parties: { title: "Parties", icon: "mdi:account-group", draw: partiesView },
  log: { title: "Log", icon: "mdi:script-text", draw: logView },
  invite: { title: "Table", icon: "mdi:qrcode", draw: tableView },
};

let tab = location.hash.slice(1) in TABS ? location.hash.slice(1) : "turn";
let noticeTimer;
let lastTap = {};
let drawnStep;

const link = new Link({
  view(view, mine) {
    const fresh = view.seen !== game.view?.seen;
    const wasAsking = Boolean(game.view?.asking); // so every phone has scrolled down to the question
    const wasPinned = document.querySelector(".pinned");
    game.view = view;
    // What a tap sets off is shown where it can be answered. A tally that was set by hand is in sight already.
    if (mine && tab !== "turn" && (view.asking || view.ended || tab === "invite")) tab = "turn";
    redraw();
    if (!fresh) return;
    $("spoken").textContent = view.steps.at(-1).told.map(({ words }) => words ?? "").join(" ");
    if (tab !== "turn") return;
    document.querySelector(".step")?.classList.add("fresh");
    if (view.asking) $("asking").scrollIntoView({ block: "nearest" });
    // Within a fight the result is pinned in sight, so the page stays where the thumb is.
    else if (wasAsking || (mine && !(wasPinned && view.steps.at(-1).targets && document.querySelector(".pinned")))) scrollTo(0, 0);
  },
  notice,
  offline: (lost) => ($("offline").hidden = !lost),
  gone: (words) => (game.view ? notice(words) : $("banner").replaceChildren(element("h1", {}, words))),
});
Object.assign(game, { send: (...tap) => link.send(...tap), redraw });

function notice(words) {
  Object.assign($("notice"), { textContent: words, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($("notice").hidden = true), NOTICE_LASTS);
}

function logView() {
  const { steps, earlier } = game.view;
  return [...steps.map((step) => stepCard(step, mentionRow(step))).reverse(), earlier > 0 && button({ onclick: () => link.showEarlier() }, "Show earlier steps")];
}

function tabButton([name, { title, icon: picture }]) {
  const onclick = () => {
    tab = name;
    redraw();
    scrollTo(0, 0);
  };
  return button({ "aria-current": name === tab && "page", onclick }, icon(picture), title);
}

function redraw() {
  const [{ view }, mine] = [game, kept.get("party")];
  const nameOf = (node) => node && (node.getAttribute("aria-label") ?? node.textContent);
  const focused = nameOf(document.activeElement.closest("main button, footer button"));
  const slid = document.querySelector(".latest .mentions .cells")?.scrollLeft;
  const fill = (id, parts) => $(id).replaceChildren(...parts.filter(Boolean));
  document.title = `${view.dungeon} · Delvekit`;
  if (location.hash.slice(1) !== tab) history.replaceState(null, "", `#${tab}`);
  coloured(view.ended ? view.ended.winner : view.active, $("banner"));
  fill("banner", banner(mine));
  fill("main", TABS[tab].draw(mine));
  fill("dock", tab === "turn" ? dock() : []);
  markIfCut();
  if (slid && drawnStep === view.steps.at(-1).number) document.querySelector(".latest .mentions .cells")?.scrollTo(slid, 0);
  drawnStep = view.steps.at(-1).number;
  document.body.style.setProperty("--banner", `${$("banner").offsetHeight}px`);
  fill("tabs", Object.entries(TABS).map(tabButton));
  [...document.querySelectorAll("main button, footer button")].find((node) => nameOf(node) === focused)?.focus({ preventScroll: true });
}

// The first tap is often answered before the second comes down, which would then land on whatever took its place.
addEventListener(
  "click",
  (event) => {
    if (!event.detail || !event.target.closest("button")) return;
    const { timeStamp, clientX, clientY } = event;
    const near = Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < DOUBLE_TAP.pixels;
    if (near && timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds) {
      event.stopPropagation();
      event.preventDefault();
    } else lastTap = { timeStamp, clientX, clientY };
  },
  true,
);
$("sheet").addEventListener("click", ({ target }) => target === $("sheet") && $("sheet").close());
link.run();
