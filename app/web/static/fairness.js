// The fairness table, and what a chosen entrance shows: its row, and the floor that it reaches first.

import { $, button, capital, counted, element } from "./dom.js";

const UNITS = { in: "Walks are in inches, and a hero moves about 8 a turn.", turns: "Walks are in turns." };

export const figure = (value, { unit }) => (unit === "in" ? value.toFixed(1) : String(Number(value.toFixed(1))));
export const over = (measure) => measure.gap > measure.limit;
export const brief = ({ label }) => capital(label.replace(/^Walk to (the |its )?/, "").replace(/ (that|the|walk)\b/g, ""));

function amount(value, measure) {
  if (measure.unit === "turns") return counted(Number(figure(value, measure)), "turn");
  return figure(value, measure) + (measure.unit === "in" ? " in" : "");
}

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

  showTable({ measures, fair, problems, remarks }) {
    const row = (head, cells, attributes) => element("tr", attributes, element("th", { scope: "row" }, head), cells);
    const cells = (value, marked) => measures.map((m) => element("td", { class: marked?.(m) && "over" }, value(m)));
    const heads = ["Entrance", ...measures.map(brief)];
    const rows = measures[0].values.map((_, n) =>
      row(this.chooser(n + 1), cells((measure) => figure(measure.values[n], measure)), { "data-entrance": n + 1 }),
    );
    const gaps = cells((measure) => figure(measure.gap, measure) + (over(measure) ? " over" : ""), over);
    $("figures").replaceChildren(
      element("thead", {}, element("tr", {}, heads.map((head) => element("th", { scope: "col" }, head)))),
      element("tbody", {}, rows),
      element("tfoot", {}, row("Gap", gaps), row("Limit", cells((measure) => measure.limit))),
    );
    const pointer = (place) => place && button({ onclick: () => this.point(place) }, "Show");
    $("unfair").replaceChildren(
      ...problems.map(({ words, place }) => element("li", {}, words, this.plan.fitting && pointer(place))),
      ...remarks.map((remark) => element("li", {}, remark)),
    );
    const [walk] = measures;
    const widest = Math.max(...measures.filter(({ unit }) => unit === walk.unit).map(({ gap }) => gap));
    const verdict = fair ? ` Walks differ by ${amount(widest, walk)} at most.` : " See where it falls short.";
    $("units").textContent = UNITS[walk.unit] ?? "";
    $("verdict").replaceChildren(element("b", {}, fair ? "Fair." : "Not quite fair."), [verdict, ...remarks].join(" "));
    $("verdict").classList.toggle("over", !fair);
  }

  chooser(number) {
    const attributes = { class: "entrance", "aria-label": `Entrance ${number}`, "data-entrance": number };
    return button({ ...attributes, onclick: () => this.choose(number) }, number);
  }

  /** The stairs on the map, for a pointer. The keyboard has the buttons. */
  spot({ number, bounds }) {
    return this.over(bounds, { title: `Entrance ${number}`, "data-entrance": number, onclick: () => this.choose(number) });
  }

  /** Ring the square where a fault is. */
  point({ x, y, level }) {
    if (String(level) !== (this.address.get("level") ?? "1")) return this.address.go({ level: level > 1 ? String(level) : null });
    $("spots").querySelector(".fault")?.remove();
    $("spots").append(this.over([x, y, x + 1, y + 1], { class: "fault" }));
    $("viewport").scrollIntoView({ block: "center" });
  }

  /** A box that lies over some squares of the map. */
  over([left, top, right, bottom], attributes) {
    const { fitting: { scale, x, y }, width, height } = this.plan;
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
    // On a lower level an entrance still has its row, though it shades nothing.
    const number = Number(this.address.get("entrance"));
    const chosen = entrances.length > 1 ? entrances.find((entrance) => entrance.number === number) : undefined;
    for (const node of document.querySelectorAll("[data-entrance]")) {
      const on = Number(node.dataset.entrance) === number;
      if (node.tagName === "BUTTON") node.ariaPressed = String(on);
      else node.classList.toggle("chosen", on);
    }
    const [shade, cells] = [$("reach").firstElementChild, (fitting && chosen?.reach) || []];
    $("reach").setAttribute("viewBox", `0 0 ${width} ${height}`);
    shade.setAttribute("d", cells.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join(""));
    if (fitting) shade.setAttribute("transform", `translate(${fitting.x} ${fitting.y}) scale(${fitting.scale})`);
    $("reading").replaceChildren(...(chosen || this.measures[0]?.values[number - 1] >= 0 ? [this.reading(number, chosen)] : []));
  }

  reading(number, entrance) {
    const entry = (title, value) => element("div", {}, element("dt", {}, title), element("dd", {}, value));
    const figures = this.measures.map((measure) => entry(brief(measure), amount(measure.values[number - 1], measure)));
    const squares = entrance && entry("Squares it reaches first", entrance.reach.length);
    return element("div", {}, element("h2", {}, `Entrance ${number}`), element("dl", {}, figures, squares));
  }
}
