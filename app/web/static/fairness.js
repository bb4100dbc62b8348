// The fairness table, and what a chosen entrance shows: its row, and the floor that it reaches first.

import { $, button, capital, element } from "./dom.js";

const figure = (value) => value.toFixed(1);
const over = (measure) => measure.gap > measure.limit;
const brief = (measure) => capital(measure.label.replace(/^Walk to (the |its )?|that |(?<=of )the |walk to the /g, (cut) => (cut === "walk to the " ? "to " : "")));

export class Fairness {
  constructor(address) {
    this.address = address;
  }

  show({ plan, report }) {
    const { measures } = report;
    Object.assign(this, { plan, measures });
    const numbers = plan.entrances.length > 1 ? plan.entrances.map(({ number }) => number) : [];
    $("entrances").replaceChildren(
      ...(numbers.length ? [element("span", { "aria-hidden": "true" }, "Entrance")] : []),
      ...numbers.map((number) => this.chooser(number)),
    );
    $("spots").replaceChildren(...(plan.fitting && numbers.length ? plan.entrances : []).map((each) => this.spot(each)));
    $("fairness").hidden = $("verdict").hidden = !measures.length;
    if (measures.length) this.showTable(report);
    this.showChosen();
  }

  showTable({ measures, fair, fairness_faults: faults }) {
    const row = (head, cells, attributes) => element("tr", attributes, element("th", { scope: "row" }, head), cells);
    const cells = (value, marked) => measures.map((m) => element("td", { class: marked?.(m) && "over" }, value(m)));
    const heads = ["Entrance", ...measures.map((measure) => measure.label)];
    const rows = measures[0].values.map((_, n) =>
      row(this.chooser(n + 1), cells((measure) => figure(measure.values[n])), { "data-entrance": n + 1 }),
    );
    const gaps = cells((measure) => figure(measure.gap) + (over(measure) ? " over" : ""), over);
    $("figures").replaceChildren(
      element("thead", {}, element("tr", {}, heads.map((head) => element("th", { scope: "col" }, head)))),
      element("tbody", {}, rows),
      element("tfoot", {}, row("Gap", gaps), row("Limit", cells((measure) => measure.limit))),
    );
    $("unfair").replaceChildren(...faults.map((fault) => element("li", {}, fault)));
    const widest = Math.max(0, ...measures.filter(({ unit }) => unit === "in").map(({ gap }) => gap));
    const verdict = fair ? ` No walk differs by over ${figure(widest)} in.` : " See where it falls short.";
    $("verdict").replaceChildren(element("b", {}, fair ? "Fair." : "Not quite fair."), verdict);
    $("verdict").classList.toggle("over", !fair);
  }

  chooser(number) {
    const attributes = { class: "entrance", "aria-label": `Entrance ${number}`, "data-entrance": number };
    return button({ ...attributes, onclick: () => this.choose(number) }, number);
  }

  /** The stairs on the map, for a pointer. The keyboard has the buttons. */
  spot({ number, bounds: [left, top, right, bottom] }) {
    const { fitting: { scale, x, y }, width, height } = this.plan;
    const attributes = { title: `Entrance ${number}`, "data-entrance": number, onclick: () => this.choose(number) };
    const node = element("div", attributes);
    const shares = {
      left: (x + left * scale) / width,
      top: (y + top * scale) / height,
      width: ((right - left) * scale) / width,
      height: ((bottom - top) * scale) / height,
    };
    for (const [side, share] of Object.entries(shares)) node.style[side] = `${100 * share}%`;
    return node;
  }

  choose(number) {
    this.address.amend({ entrance: this.address.get("entrance") === String(number) ? null : String(number) });
    this.showChosen();
  }

  showChosen() {
    const { fitting, width, height, entrances } = this.plan;
    const chosen = entrances.find(({ number }) => String(number) === this.address.get("entrance"));
    for (const node of document.querySelectorAll("[data-entrance]")) {
      const on = Number(node.dataset.entrance) === chosen?.number;
      if (node.tagName === "BUTTON") node.ariaPressed = String(on);
      else node.classList.toggle("chosen", on);
    }
    const [shade, cells] = [$("reach").firstElementChild, (fitting && chosen?.reach) || []];
    $("reach").setAttribute("viewBox", `0 0 ${width} ${height}`);
    shade.setAttribute("d", cells.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join(""));
    if (fitting) shade.setAttribute("transform", `translate(${fitting.x} ${fitting.y}) scale(${fitting.scale})`);
    $("reading").replaceChildren(...(chosen ? [this.reading(chosen)] : []));
  }

  reading({ number, reach }) {
    const entry = (title, value) => element("div", {}, element("dt", {}, title), element("dd", {}, value));
    const figures = this.measures.map((measure) => {
      const value = measure.values[entranceIndex(number, this.plan)];
      return entry(brief(measure), measure.unit === "in" ? `${figure(value)} in` : Number(figure(value)));
    });
    return element("dl", { "aria-label": `Entrance ${number}` }, entry("Squares it reaches first", reach.length), figures);
  }
}

const entranceIndex = (number, plan) => plan.entrances.findIndex((entrance) => entrance.number === number);
