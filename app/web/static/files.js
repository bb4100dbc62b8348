// The files that the host has opened, kept in the browser by a digest of their content. An address names one of them.

const KEPT = 20;

export const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function objectStore(database, name, mode) {
  const opening = indexedDB.open(database);
  opening.onupgradeneeded = () => opening.result.createObjectStore(name, { keyPath: "id" });
  return (await done(opening)).transaction(name, mode).objectStore(name);
}

const store = (mode) => objectStore("delvekit", "files", mode);

// A private window may refuse to store anything. The files then last as long as the page.
const inHand = new Map();

export async function fileNamed(id) {
  if (id && !inHand.has(id)) {
    const found = await store("readonly").then((files) => done(files.get(id))).catch(() => null);
    if (found) inHand.set(id, found);
  }
  return inHand.get(id) ?? null;
}

export async function keepFile(file) {
  inHand.set(file.id, file);
  try {
    const files = await store("readwrite");
    await done(files.put({ ...file, opened: Date.now() }));
    // A theme or the like has a `kind`. Those are small, and are used night after night.
    const newestFirst = (await done(files.getAll())).sort((a, b) => b.opened - a.opened);
    for (const { id } of newestFirst.filter(({ kind }) => !kind).slice(KEPT)) files.delete(id);
  } catch {
    // It is still in hand.
  }
}
