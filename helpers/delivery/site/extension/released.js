// Migrates work that release 7a7fabc stored. It kept a notebook's version beside it, in
// localStorage, as a hash of the cells' text.
import { STAMP, published, publishedAt, sourceOf, stampOf } from "./notebook.js";
import { page } from "./page.js";

const keyOf = (path) => `logit-lessons ${publishedAt(path)}`;

function hashOf({ cells }) {
  const text = cells.map(sourceOf).join("\n");
  return String([...text].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) | 0, 0));
}

export const wasPublished = (path) => keyOf(path) in localStorage;
export const forgetVersion = (path) => localStorage.removeItem(keyOf(path));

// Stamps a notebook that started from the version which is still published.
export async function addVersion(path, notebook) {
  const lesson = !stampOf(notebook).version && (await published(path));
  if (!lesson) return;
  // The stored hash is wrong for a backup that was restored, so the text must agree as well.
  const sources = new Set(notebook.cells.map(sourceOf));
  const hasAllText = lesson.cells.every((cell) => cell.cell_type !== "markdown" || sources.has(sourceOf(cell)));
  if (hasAllText && [localStorage[keyOf(path)], hashOf(notebook)].includes(hashOf(lesson))) notebook.metadata[STAMP] = stampOf(lesson);
}

// The version that the student started from, if it is still among the file's checkpoints.
// JupyterLab made the first of them as it opened the lesson.
export async function startingVersion(path) {
  const done = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));
  const database = await done(indexedDB.open(`JupyterLite Storage - ${page.base}`));
  try {
    const checkpoints = await done(database.transaction("checkpoints").objectStore("checkpoints").get(path));
    return checkpoints?.map((file) => file?.content).find((notebook) => notebook?.cells && hashOf(notebook) === localStorage[keyOf(path)]);
  } finally {
    database.close();
  }
}
