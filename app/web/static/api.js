// Talking to the server.

import { alertBox, button, element } from "./dom.js";

const BUSY_TRIES = 3;

export class Refusal extends Error {
  /** A `passing` one is no fault of the request, which may well work if it is sent again. */
  constructor({ error, words = error, advice = [], reasons = [], options = [], mends = [], offers = [] }, passing = false) {
    super(error);
    Object.assign(this, { words, advice, reasons, options, mends, offers, passing });
  }
}

/** The response to a request of `{ query, body }`. Throws a Refusal, or the signal's reason once that is aborted. */
export async function ask(route, { query = "", body } = {}, signal) {
  for (let tries = 1; ; tries++) {
    let response;
    try {
      response = await fetch(`/api/${route}?${query}`, { method: body ? "POST" : "GET", body, signal });
    } catch {
      signal?.throwIfAborted();
      throw new Refusal({ error: "Delvekit is not answering. It may have been stopped, in the window where it was started." }, true);
    }
    if (response.ok) return response;
    if (response.status !== 503 || tries === BUSY_TRIES) {
      const record = await response.json().catch(() => ({ error: response.statusText }));
      signal?.throwIfAborted();
      throw new Refusal(record, response.status >= 500);
    }
    await pause(1000 * response.headers.get("Retry-After"), signal);
  }
}

/** For a passing failure: its words, and a button that tries again. */
export const retryBox = ({ message }, onclick) => alertBox(element("p", {}, message), button({ onclick }, "Try again"));

export const askJson = async (...request) => (await ask(...request)).json();

export const askBlob = async (...request) => (await ask(...request)).blob();

/** Each line of an answer that comes a line of JSON at a time. */
export async function* askLines(route, request, signal) {
  const reader = (await ask(route, request, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    signal.throwIfAborted();
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}

/** A runner of tasks, each of which aborts the one before it, so that a late answer never covers a newer one. */
export function latestOnly() {
  let controller;
  return async (task = () => {}, onRefusal = () => {}) => {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      onRefusal(error);
    }
  };
}

export function saveBlob(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Save a route's file. It is fetched first, so that a refusal appears in `notice` and not in a broken download.
 * `request` may be a promise. If that gives nothing, nothing is saved.
 */
export async function download(route, request, pressed, notice) {
  if (pressed.ariaBusy) return;
  pressed.ariaBusy = "true";
  notice.replaceChildren();
  try {
    const asked = await request;
    if (!asked) return;
    const response = await ask(route, asked);
    const header = response.headers.get("Content-Disposition");
    const [, name] = header.match(/filename\*=UTF-8''(.+)/) ?? header.match(/filename="?([^";]+)/);
    saveBlob(await response.blob(), decodeURIComponent(name));
  } catch (error) {
    notice.replaceChildren(alertBox(error.message));
  } finally {
    pressed.ariaBusy = null;
  }
}
