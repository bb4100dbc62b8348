// The files that the host has opened, kept in the browser by a digest of their content. An address names one of them.

const KEPT = 20;

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function store(mode) {
  const opening = indexedDB.open("delvekit");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "id" });
  return (await done(opening)).transaction("files", mode).objectStore("files");
}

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
    const newestFirst = (await done(files.getAll())).sort((a, b) => b.opened - a.opened);
    for (const { id } of newestFirst.slice(KEPT)) files.delete(id);
  } catch {
    // It is still in hand.
  }
}
