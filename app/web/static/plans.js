// The editor's plans, kept in the browser. Each has every step of its history as a dungeon file, and its place among them.

import { done, objectStore } from "./files.js";

const MOST_STEPS = 200;

const store = (mode) => objectStore("delvekit plans", "plans", mode);
const freshId = () => crypto.getRandomValues(new Uint32Array(2)).join("");

export async function keptPlans() {
  const plans = await store("readonly").then((all) => done(all.getAll())).catch(() => []);
  return plans.sort((a, b) => b.changed - a.changed);
}

/** `from` has the dungeon page's settings for printing, to go back with. */
export const newPlan = (name, file, from = "") => ({ id: freshId(), name, steps: [file], at: 0, from, changed: 0 });

/** The plan that stands at this very file, so that going to the kit and back keeps its history. */
export const planAt = async (file) => (await keptPlans()).find(({ steps, at }) => steps[at] === file);

export function addStep(plan, file) {
  if (file === plan.steps[plan.at]) return;
  plan.steps = [...plan.steps.slice(0, plan.at + 1), file].slice(-MOST_STEPS);
  plan.at = plan.steps.length - 1;
}

/** Whether it could be kept. If another tab has changed it meanwhile, this one goes on as a plan of its own. */
export async function keepPlan(plan) {
  try {
    const plans = await store("readwrite");
    const stored = await done(plans.get(plan.id));
    const state = ({ changed, at, steps, from }) => JSON.stringify([changed, at, steps[at], from]);
    if (stored && state(stored) === state(plan)) return true;
    if (stored && stored.changed !== plan.changed) plan.id = freshId();
    plan.changed = Math.max(Date.now(), plan.changed + 1);
    plans.put(plan);
    await new Promise((resolve, reject) => Object.assign(plans.transaction, { oncomplete: resolve, onabort: reject }));
    return true;
  } catch {
    return false;
  }
}
