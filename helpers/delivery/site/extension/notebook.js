// Reading notebooks: the stored ones, and the published ones.
import { page } from "./page.js";

// In a notebook's metadata: the version that it started from, as carry.py writes it, and where that was published.
export const STAMP = "logit_lessons", ORIGIN = "logit_lessons_path";

export const isNotebook = (path) => /\.ipynb$/i.test(path);
export const nameOf = (path) => path.split("/").at(-1);
export const sourceOf = (cell) => [cell.source].flat().join("");
export const stampOf = (notebook) => notebook?.metadata[STAMP] ?? {};
export const asFile = (content) => ({ type: "notebook", format: "json", content });

// What a student can have written. Outputs do not count, since running makes them again.
export const writingOf = (notebook) => JSON.stringify(notebook?.cells.map((cell) => [sourceOf(cell), cell.attachments ?? {}]));

export const bytesOf = ({ format, content }) =>
  format === "base64"
    ? Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))
    : new TextEncoder().encode(format === "json" ? JSON.stringify(content) : content);

// The notebook in one of Jupyter's file models, or null if it is not one.
export function notebookIn(file) {
  try {
    const notebook = file.format === "json" ? file.content : JSON.parse(new TextDecoder().decode(bytesOf(file)));
    const isCell = (cell) => cell.cell_type && [cell.source].flat().every((line) => typeof line === "string");
    return notebook.metadata && notebook.cells.every(isCell) ? notebook : null;
  } catch {
    return null;
  }
}

export const publishedAt = (path) => `${page.base}files/${path.split("/").map(encodeURIComponent).join("/")}`;

// The site's own copy, which JupyterLite hides for good once the browser has stored one.
export async function published(path) {
  const response = await fetch(publishedAt(path), { cache: "no-cache" });
  return response.ok ? notebookIn({ format: "text", content: await response.text() }) : null;
}
