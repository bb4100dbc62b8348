// The editor's verdict on the plan: its faults, its fairness table, and a playtest.

import { Refusal, askLines, latestOnly } from "./api.js";
import { $, alertBox, element } from "./dom.js";
import { brief, figure, over } from "./fairness.js";
import { findings } from "./findings.js";

const GAMES = 100;

export class Verdict {
  latest = latestOnly();

  show({ file, report: { sound, fair, problems, measures, remarks } }) {
    $("verdict").replaceChildren(element("b", {}, fair ? "Sound and fair." : sound ? "Playable, but not fair." : "Not playable yet."));
    $("in-short").textContent = fair ? "Fair" : sound ? "Not fair" : "Unsound";
    $("in-short").className = fair ? "verdict" : "verdict over";
    $("verdict").className = `finding ${fair ? "even" : "uneven"}`;
    $("faults").replaceChildren(...problems.map(({ words }) => element("li", {}, words)));
    $("print").disabled = $("play").disabled = $("make-fair").disabled = !sound;
    $("why-not").textContent = sound ? remarks.join(" ") : "The plan is kept, but has no kit or playtest until these faults are mended.";
    $("scores").hidden = !measures.length;
    if (measures.length) this.showTable(measures);
    if (file !== this.file) this.stop();
    this.file = file;
  }

  /** A row for each measure, since the panel is narrow. */
  showTable(measures) {
    const heads = ["Entrance", ...measures[0].values.map((_, n) => n + 1), "Gap", "Limit"];
    const row = (measure) => {
      const values = measure.values.map((value) => element("td", {}, figure(value, measure)));
      const gap = element("td", { class: over(measure) && "over" }, figure(measure.gap, measure), over(measure) ? "!" : "");
      return element("tr", {}, element("th", { scope: "row" }, brief(measure)), values, gap, element("td", {}, measure.limit));
    };
    const head = element("tr", {}, heads.map((each) => element("th", { scope: "col" }, each)));
    $("figures").replaceChildren(element("thead", {}, head), element("tbody", {}, measures.map(row)));
  }

  stop() {
    this.latest();
    $("play").ariaBusy = null;
    $("findings").replaceChildren();
  }

  play(body) {
    if ($("play").ariaBusy) return;
    $("play").ariaBusy = "true";
    const progress = element("progress", { max: GAMES, "aria-label": "Games played" });
    const finish = (...parts) => {
      $("play").ariaBusy = null;
      $("findings").replaceChildren(...parts);
      $("findings").scrollIntoView({ block: "nearest" });
    };
    $("findings").replaceChildren(progress);
    const task = async (signal) => {
      for await (const { played, report, error } of askLines("playtest/progress", { query: `games=${GAMES}`, body }, signal)) {
        if (error) throw new Refusal({ error });
        if (report) return finish(...findings(report));
        progress.value = played;
      }
      throw new Refusal({ error: "Delvekit stopped answering before the games were over." });
    };
    this.latest(task, ({ message }) => finish(alertBox(message)));
  }
}
